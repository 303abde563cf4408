"""What data rules add to the board, in the single file, which has the same parts as the page."""

import pytest
from playwright.sync_api import expect

from engine.kernel.replay import outcome_of
from events.store import Store
from tests.engine.effects.support import Yard
from turnwright.web.viewer.replay_frames import FrameReader
from turnwright.web.viewer.standalone import write_standalone

RULES = """
board.ground."<i>mud" = { area = [0, 6, 1, 7], cost = 2 }
creature.Imp = { hp = 1 }
status.raw = { stacks = 5 }
trait.flinch = { says = "<b>Ow</b>", on = "damaged", reaction = true, do = { heal = 1, on = "me" } }
character.Ann.abilities = ["blast", "call", "blink"]
character.Ann.actions = 9
character.Tor = { size = 2, traits = ["flinch"] }
ability.call.do = [{ summon = "Imp", until = "end of this turn" }]
ability.blink = { range = 9, do = [{ teleport = "spot" }, { zone = "slow", radius = 0 }] }

[ability.blast]
area = { radius = 1 }
range = 9
do = [{ apply = "raw", stacks = 3, until = "2 rounds" }, { push = 1 }, { damage = 1 }]
"""
ROWS = ("Ann,use,,blink,5 3", "Ann,use,,blast,8 3", "Tor,decline", "Ann,use,,call", "Ann,end")


@pytest.fixture
def scene():
    played = Yard(RULES)
    played.play(*ROWS)
    return played


def test_an_opponent_is_not_shown_what_someone_may_answer_with(scene):
    def options(viewer):
        reader = FrameReader(scene.game.rules, scene.game.events, lambda state: viewer)
        asked = [step.changes.get("asked") for step in reader.read(500).steps]
        return [each["options"] for each in asked if each and each["options"]]

    assert options("Rex") == [["flinch"]]
    assert options("Ann") == []


def test_the_board_shows_each_effect(scene, page, tmp_path):
    store, kinds = Store(tmp_path / "store"), [event.kind for event in scene.game.events]
    session = store.add_session("audit", "yard", scene.game.log(), outcome_of(scene.state))
    address = write_standalone(store, session, tmp_path / "yard.html").as_uri()
    tor, imp = (page.locator(f'.token[data-name="{name}"]') for name in ("Tor", "Imp 1"))

    page.goto(f"{address}#seq={kinds.index('displace')}")
    expect(page.locator(".outcome")).to_have_text(["teleports"])
    expect(page.locator(".difficult text")).to_have_text("<i>mud ×2")
    expect(imp).to_be_hidden()

    page.goto(f"{address}#seq={kinds.index('offer')}")
    expect(page.locator("#to-act")).to_contain_text("Tor is asked to react (flinch).")
    expect(page.locator(".token.asked")).to_have_attribute("data-name", "Tor")
    assert page.locator(".areas path").get_attribute("d").count("M") == 9
    expect(page.locator(".effects .push")).to_have_count(1)
    assert "translate(10px, 3px) scale(2)" in tor.get_attribute("style")
    expect(page.locator("#roster")).to_contain_text("raw ×3")
    expect(page.locator("#roster")).to_contain_text("raw until the start of Ann's turn in round 3")

    page.goto(f"{address}#seq={kinds.index('join')}")
    expect(page.locator(".outcome")).to_have_text(["summoned"])
    expect(page.locator(".areas *, .token.asked")).to_have_count(0)
    expect(imp).to_be_visible()
    expect(page.locator(".zones path")).to_have_attribute("d", "M5 3h1v1h-1z")

    page.goto(f"{address}#seq={kinds.index('exit')}")
    expect(page.locator(".outcome")).to_have_text(["leaves"])
    expect(page.locator("#caption")).to_contain_text("Imp 1 leaves the board.")
    expect(imp).to_be_hidden()
