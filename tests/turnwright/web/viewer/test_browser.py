import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from engine.kernel.replay import outcome_of
from engine.scenario.load import load_text
from events.store import Store
from tests.support import play_session
from tests.turnwright.web.live.clients import ORC, duel
from tests.turnwright.web.service import running

SHEET = f"""who,action,target,using,to,dice
Asha,attack,{ORC},sword,,6 6 6 6 1 1 1 1
Asha,move,,,2 2
Asha,attack,{ORC},sword,,6 6 6 6 1 1 1 1
GM,undo
"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with running(tmp_path_factory.mktemp("viewer") / "store") as started:
        yield started


@pytest.fixture(scope="module")
def session(service):
    game = play_session(load_text(duel(orc_hp=30), "duel", ["options.core.disabled=['examine']"]))
    return Store(service.store).add_session("playtest", "duel", game.log(), outcome_of(game.state))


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
