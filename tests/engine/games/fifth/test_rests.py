"""A day under fifth edition, which borrows its stages and shows nothing of their own game."""

import pytest

from engine.scenario.load import load_text
from events.kinds.campaign import PartyRested
from tests.support import only, play_session

DAY = """
rules = "5e"
board.size = [4, 1]
team = { party = { players = true }, foes = {} }
trait.nap = { on = "rest", do.heal = 1 }
[character]
Ann = { team = "party", like = "guard", at = [0, 0], traits = ["nap"], start.temp_hp = 5 }
Rat = { team = "foes", hp = 1, speed = 0, at = [1, 0] }
[[stage]]
fight = ["Rat"]
[[stage]]
rest = "offer"
[[stage]]
fight = ["Rat"]
"""


def played(*overrides):
    return play_session(load_text(DAY, "day.toml", overrides))


@pytest.mark.parametrize(("hp", "rests"), [(11, 0), (5, 1)])
def test_an_offered_rest_is_taken_by_the_hurt(hp, rests):
    assert len(only(PartyRested, played(f"character.Ann.start.hp={hp}").events)) == rests


@pytest.mark.parametrize(("rest", "kept"), [("short", 5), ("long", 0)])
def test_temporary_hp_lasts_until_a_long_rest(rest, kept):
    game = load_text(DAY.replace("offer", rest), "day.toml")
    assert play_session(game).state.characters["Ann"].temp_hp == kept


def test_nothing_that_is_shown_is_aubaines(desk):
    (desk.folder / "day.toml").write_text(DAY.replace("offer", "short"))
    (desk.folder / "fight.toml").write_text(DAY.partition("[[stage]]")[0])
    shown = ""
    for file in ("fight.toml", "day.toml"):
        shown += desk.run("check", file)[0]
        shown += desk.run("playtest", file, "-n", 1, "--seed", 1, "--workers", 1)[0]
    shown += desk.run("replay", "latest")[0]
    assert "Ann rests." in shown
    assert "Abilities used" in shown
    for word in ("aubaine", "energy", "karma", "options", "did nothing", "rule.zero hp"):
        assert word not in shown.lower()


def test_an_option_of_ones_own_that_does_nothing_is_still_told(desk):
    (desk.folder / "fight.toml").write_text(DAY.partition("[[stage]]")[0])
    found = desk.json("check", "fight.toml", "--set", "options.aubaine.short_rests=1")
    assert found["options"] == {"aubaine.short_rests": 1}
    assert "options.aubaine.short_rests" in [each["key"] for each in found["warnings"]]
