import re
import subprocess
import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from engine.kernel.replay import outcome_of
from engine.scenario.load import load_text
from events.store import Store
from tests.support import play_session
from tests.turnwright.web.live.clients import ORC, duel

SHEET = f"""who,action,target,using,to,dice
Asha,attack,{ORC},sword,,6 6 6 6 1 1 1 1
Asha,move,,,2 2
Asha,attack,{ORC},sword,,6 6 6 6 1 1 1 1
GM,undo
"""
CROWD = """
rules = "rings"
board.size = [12, 8]
team.red.policy = "greedy"
team.blue.policy = "greedy"
options.core.disabled = ["examine", "move", "flee", "surrender", "threaten", "convince"]
ability.spear = { kind = "attack", roll = ["might"], damage = 3 }
"""


def playtest_of(service, game):
    """With its scenario, which the dashboards of later runs of that name read."""
    rules, outcome = game.rules, outcome_of(game.state)
    return Store(service.store).add_session(
        "playtest", rules.name, game.log(), outcome, details={"scenario": rules.resolved}
    )


@pytest.fixture(scope="module")
def session(service):
    game = play_session(load_text(duel(orc_hp=30), "duel", ["options.core.disabled=['examine']"]))
    return playtest_of(service, game)


def look_around(page):
    """What works alike with a server and without one."""
    expect(page.locator("#roster")).to_contain_text("30 / 30")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#explanation h2")).to_have_text("Turn 1, round 1: Asha.")
    page.locator("#story li").filter(has_text=f"Asha attacks {ORC}").first.click()
    expect(page.locator("#explanation")).to_contain_text("The pool is 8 dice")
    page.get_by_label("See it as").select_option(ORC)
    expect(page.locator("#roster")).to_contain_text("Asha HP hidden")
    expect(page.locator("#explanation")).not_to_contain_text("8 dice")
    page.get_by_label("Speed").select_option("Fast")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#moment")).to_have_text("Team heroes wins")
    expect(page.locator(".token.down")).to_have_count(1)


def test_the_viewer_steps_explains_and_links_to_an_event(service, session, page):
    page.goto(f"{service.url}/sessions/{session}")
    look_around(page)
    page.get_by_role("slider").fill("9")
    expect(page).to_have_url(re.compile(r"seq=9&as="))
    page.reload()
    expect(page.locator("#permalink")).to_contain_text("Event 9 of")
    expect(page.locator("#roster")).to_contain_text("Asha HP hidden")
    with page.expect_download() as saving:
        page.get_by_text("Save as a page").click()
    assert "A Turnwright replay" in saving.value.path().read_text(encoding="utf-8")


def test_the_html_file_opens_with_no_server(service, session, page, tmp_path):
    file = tmp_path / "replay.html"
    arguments = ["replay", session, "--html", file, "--store", service.store]
    subprocess.run([sys.executable, "-m", "turnwright", *arguments], check=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    look_around(page)
    assert requests == [file.as_uri()]


def test_a_what_if_branches_from_the_action_on_show(service, session, page):
    page.goto(f"{service.url}/sessions/{session}")
    page.locator("#story li").filter(has_text="Asha attacks").first.click()
    page.get_by_text("What if…").click()
    page.get_by_role("button", name="End turn").click()
    page.get_by_label("Play each line").select_option("0")
    page.get_by_role("button", name="Play it out").click()
    expect(page.locator("#whatif-result")).to_contain_text("As played: heroes wins")
    page.get_by_text("Watch the branch").click()
    expect(page.locator("#session")).to_contain_text(f"branched from {session}")
    expect(page.locator("#explanation h2")).to_contain_text("Asha's turn ends")


def test_an_uploaded_sheet_shows_its_violations_on_the_timeline(service, page):
    def upload(text):
        sheet = {"name": "friday.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.get_by_label("Table log").set_input_files(sheet)
        page.get_by_role("button", name="Audit").click()

    page.goto(f"{service.url}/audit")
    page.get_by_label("Scenario").first.select_option("")
    page.get_by_label("Paste the scenario").fill(duel(orc_hp=30))
    upload(SHEET.replace("Asha,move", "Ashe,move"))
    expect(page.get_by_role("alert")).to_contain_text("line 3")
    assert "400" in page.problems.pop()
    upload(SHEET)
    expect(page.locator("#violations")).to_contain_text("1 violation")
    page.keyboard.press("End")
    expect(page.locator("#story .undone").first).to_contain_text(f"Asha attacks {ORC}")
    page.get_by_role("button", name="Line 2 breaks core.range").click()
    expect(page.locator("#explanation .fails")).to_contain_text("2 squares away")


def test_a_saved_page_remembers_its_moment(service, session, page, tmp_path):
    page.goto(f"{service.url}/sessions/{session}")
    page.get_by_role("slider").fill("9")
    with page.expect_download() as saving:
        page.get_by_text("Save as a page").click()
    saving.value.save_as(file := tmp_path / "saved.html")
    page.goto(file.as_uri())
    expect(page.locator("#permalink")).to_contain_text("Event 9 of")
    page.get_by_role("slider").fill("12")
    expect(page).to_have_url(re.compile("#seq=12$"))
    page.reload()
    expect(page.locator("#permalink")).to_contain_text("Event 12 of")


@pytest.mark.parametrize(
    "spots", [[(3, 2)], [(3, 2), (3, 4), (2, 3), (4, 3)]], ids=["from above", "surrounded"]
)
def test_a_laptop_shows_the_damage_and_its_figure_covers_nobody_else(service, page, spots):
    sheets = [("Boar", "red", (3, 3)), *((f"Hunter {x}{y}", "blue", (x, y)) for x, y in spots)]
    text = CROWD + "".join(
        f'character."{name}" = {{ team = "{team}", at = [{x}, {y}], hp = 30, stats.might = 8, '
        'abilities = ["spear"] }\n'
        for name, team, (x, y) in sheets
    )
    game = play_session(load_text(text, "crowd"))
    stored = playtest_of(service, game)
    events = enumerate(game.log().events())
    seq = next(seq for seq, event in events if event.kind == "damage" and event.target == "Boar")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{service.url}/sessions/{stored}?seq={seq}")
    expect(page.locator(".outcomes li", has_text="Boar loses")).to_be_in_viewport(ratio=1)
    assert page.locator("#explanation").evaluate("card => card.scrollHeight <= card.clientHeight")
    figure = page.locator(".outcome.ill").bounding_box()
    # A line of text is taller than its digits.
    figure |= {"y": figure["y"] + figure["height"] / 5, "height": figure["height"] * 3 / 5}
    for token in page.locator(".token:not([data-name=Boar]) .body").all():
        assert not overlap(figure, token.bounding_box())


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_the_console_pivots_and_keeps_every_digit(service, page):
    sql = "PIVOT (SELECT 'big' AS k, 9007199254740993 AS n) ON k USING max(n) AS n, list(n) AS l"
    page.goto(f"{service.url}/sql#{urlencode({'sql': sql})}")
    page.locator("#console [name=run]").click()
    expect(page.locator("#answer td")).to_have_text(["9007199254740993", "[9007199254740993]"])
