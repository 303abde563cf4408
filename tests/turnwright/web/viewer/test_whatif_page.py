"""What-ifs over HTTP and on the session's page."""

import pytest
from playwright.sync_api import expect

from events.store import Store
from tests.support import rulebook
from tests.tables import sheet
from tests.turnwright.disputes.fights import DUEL, HIT, MISS
from turnwright.operations.audit import audit

ROWS = (MISS, "Boar,attack,Ila,axe,,1 1 1", MISS, MISS, f"{HIT},damage=4")


@pytest.fixture(scope="module")
def session(service):
    rules = rulebook("squares", *DUEL)
    return audit(Store(service.store), rules, sheet(*ROWS), "log.csv")["session"]


@pytest.fixture(scope="module")
def boars_attack(service, session):
    events = Store(service.store).load(session).log.events()
    return next(s for s, e in enumerate(events) if e.kind == "command" and e.actor == "Boar")


def test_an_opponents_alternatives_are_hidden(service, session, boars_attack):
    def alternatives(**query):
        address = f"/api/sessions/{session}/alternatives"
        return service.http.get(address, params={"seq": boars_attack, **query})

    assert "whirl" in alternatives().text and "whirl" in alternatives(**{"as": "boar"}).text
    for viewer in ("Ila", "spectator"):
        found = alternatives(**{"as": viewer}).json()
        assert (found["commands"], found["hidden"]) == ([], True)


@pytest.mark.parametrize("query", ["as=", "as=Nobody", "as=Ila&as=GM"])
def test_a_doubtful_viewer_gets_nothing(service, session, query):
    address = f"/api/sessions/{session}"
    assert service.http.get(f"{address}/alternatives?seq=9&{query}").status_code == 400
    assert service.http.post(f"{address}/whatif?{query}", json={"seq": 9}).status_code == 400


def test_one_click_at_a_violation_says_whether_it_mattered(service, session, page):
    page.goto(f"{service.url}/sessions/{session}")
    page.get_by_role("button", name="Did it matter?").click()
    result = page.locator("#whatif-result")
    expect(result).to_contain_text("It mattered: by the rules")
    expect(result).to_contain_text("As played: wardens wins")
    page.get_by_role("button", name="To the start").click()
    expect(result).to_be_empty()


def test_a_players_view_reaches_the_answer_and_the_branch(service, session, page):
    page.goto(f"{service.url}/sessions/{session}?as=Ila")
    page.get_by_role("button", name="Did it matter?").click()
    result = page.locator("#whatif-result")
    expect(result).to_contain_text("Boar loses 3 HP.")
    expect(result).not_to_contain_text("leaving 1")
    page.get_by_text("Watch the branch").click()
    expect(page.locator("#session")).to_contain_text(f"branched from {session}")
    expect(page.locator("#roster")).to_contain_text("Boar HP hidden")


def test_an_option_is_picked_from_a_list_and_its_verdict_stays_with_its_action(
    service, session, boars_attack, page
):
    page.goto(f"{service.url}/sessions/{session}?seq={boars_attack}")
    page.get_by_text("What if…").click()
    typed = page.get_by_label("Other options")
    page.get_by_label("Pick an option").select_option("aubaine.agonie = yes")
    expect(typed).to_have_value("aubaine.agonie = yes")
    typed.fill("core.round_cap = 1")
    page.get_by_label("Play each line").select_option("0")
    page.get_by_role("button", name="Play it out").click()
    expect(page.locator("#whatif-result")).to_contain_text("a draw after 1 round")
    page.get_by_role("button", name="Previous action").click()
    expect(page.locator("#whatif-result")).to_be_empty()
