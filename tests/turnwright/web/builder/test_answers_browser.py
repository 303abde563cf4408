"""What the builder says before and after it plays, and what it remembers over a reload."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from analytics.statistics.rates import rate_of
from tests.running import DUEL
from tests.turnwright.web.builder.test_saving_and_tuning_browser import FIFTH, button

# Red wins at the first blow or soon after, whatever the dice.
ROUT = """rules = "rings"
board.size = [4, 1]
team = { red = {}, blue = {} }
ability.sword = { kind = "attack", roll = ["might"], damage = 9 }
character.Ila = { team = "red", at = [1, 0], hp = 6, stats.might = 5, abilities = ["sword"] }
character.Foe = { team = "blue", at = [2, 0], hp = 1 }
"""
RULE = 'rule."keen edge" = { on = "attack roll", do = [{ add = 1 }] }\n'


def estimate_as(page, wins=34, sessions=42, pace=1.0, example=None):
    """The estimate is made up, so that a quick fight can pass for a slow one."""
    red = {"what": "win", "team": "red", "label": "Wins for red", "example": example}
    chances = [red | rate_of(wins, sessions)]
    figures = {"sessions": sessions, "seconds": 42, "pace": pace, "rounds": 3, "chances": chances}
    estimate = {"status": "done", "figures": figures}
    page.context.route("**/api/estimates/*", lambda route: route.fulfill(json=estimate))


def build(page, service, text, **figures):
    estimate_as(page, **figures)
    page.goto(f"{service.url}/build?new")
    file = {"name": "gate.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#own-files").set_input_files(file)
    expect(page.locator("#estimating")).to_contain_text("Done")


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(str(value))


def written(page):
    return tomllib.loads(page.evaluate("draft.settled().then(() => draft.text)"))


def test_the_form_says_beforehand_how_little_it_will_play_and_if_it_need_not(service, page):
    build(page, service, DUEL)
    count, standing = page.locator("#balance-count"), page.locator("#balance-standing")
    expect(count).to_contain_text(re.compile("Lowered from 100 to 10.* ±27 points.* may need 80"))
    expect(page.locator("#keep-time")).to_contain_text("Lowered from 200 to 50")
    fill(page, {"Sessions a value": 80, "Target, in %": 80})
    expect(count).to_have_text("With 80 sessions, a rate is known to about ±11 points.")
    expect(standing).to_contain_text("red wins 81% (66% to 91%) of 42 sessions. That is within")
    fill(page, {"Target, in %": 60})
    expect(standing).to_be_hidden()


def test_watch_one_leads_to_a_session_that_was_kept(service, page):
    build(page, service, DUEL, example=1)
    expect(page.locator("#watch")).to_have_attribute("href", re.compile("/1$"))


def test_times_allow_for_a_lucky_step_and_for_new_cases(service, page):
    build(page, service, DUEL, sessions=420, pace=0.08)
    # The mean is 0.1 seconds a session, and an experiment has nine runs at twice the pace.
    expect(page.locator("#keep-time")).to_contain_text(re.compile("200 sessions.* 20 seconds"))
    expect(page.locator("#balance-count")).to_contain_text("Lowered from 100 to 60")
    expect(page.locator("#balance-time")).to_have_text("Roughly 85 seconds.")


def test_a_tune_that_changes_nothing_says_so_and_is_sharpened_after_a_reload(service, page):
    build(page, service, ROUT, wins=42)
    page.get_by_label("Number or rule to change").select_option("character.Foe.hp")
    fill(page, {"Target, in %": 100, "From": 1, "To": 2, "Sessions a value": 2})
    button(page, "Tune").click()
    answer = page.locator("#answer")
    expect(answer).to_contain_text(re.compile("^As it stands, red wins 100%.* too few sessions"))
    expect(page.locator("#apply")).to_have_text("No change: Foe's HP stays at 1")
    expect(page.get_by_role("link", name="Download the tuning report")).to_be_visible()
    page.reload()
    button(page, "Sharpen it, with 100 sessions a value").click()
    expect(answer).to_contain_text(re.compile("nothing needs changing.* is met.*Reused: 8 of"))


def test_a_kept_run_is_set_beside_the_estimate_until_an_edit_outdates_it(service, page):
    build(page, service, ROUT)
    fill(page, {"Sessions to keep": 3})
    button(page, "Play and keep").click()
    kept = page.locator("#kept-answer")
    expect(kept).to_contain_text("In the report, red wins 100% (43% to 100%) of 3 sessions.")
    expect(kept).to_contain_text("81% is from 42 sessions on other dice. Any gap is within chance")
    expect(kept).to_contain_text("together: 82% (68% to 91%) of 45 sessions")
    expect(page.get_by_role("link", name="Download the playtest report")).to_be_visible()
    page.evaluate("draft.set('character.Foe.hp', 2)")
    expect(kept).to_have_text(re.compile(r"3 sessions\.The scenario has been edited since"))
    button(page, "Undo").click()
    expect(kept).not_to_contain_text("edited")
    for wins, sessions in (0, 5), (37, 45), (9, 9):
        found = page.evaluate(f"rateOf({wins}, {sessions})")
        assert found == pytest.approx(rate_of(wins, sessions) | {"sessions": sessions}, abs=1e-6)
    assert not page.evaluate("pooled(rateOf(45, 50), rateOf(25, 42)).isWithinChance")


def test_a_rough_estimate_yields_to_a_tune_and_a_kept_run_is_held_to_the_target(service, page):
    build(page, service, ROUT, wins=34)
    expect(page.locator("#balance-standing")).to_contain_text("too rough to say")
    page.get_by_label("Number or rule to change").select_option("character.Foe.hp")
    fill(page, {"From": 2, "To": 3, "Sessions a value": 2, "Sessions to keep": 60})
    button(page, "Tune").click()
    expect(page.locator("#answer")).to_contain_text(re.compile("^There are too few.* first guess"))
    expect(page.locator("#apply")).to_have_class("primary")
    button(page, "Play and keep").click()
    expect(page.locator("#kept-answer")).to_contain_text("That misses your target of 75%.")
    expect(page.locator("#balance-standing")).to_be_hidden()


def test_an_estimate_beside_a_job_leaves_the_quoted_times_as_they_were(service, page):
    build(page, service, DUEL, sessions=420, pace=0.08)
    fill(page, {"Sessions to keep": 100_000})
    quoted = page.locator("#balance-time").inner_text()
    button(page, "Play and keep").click()
    expect(button(page, "Cancel")).to_be_visible()
    estimate_as(page, wins=1, sessions=2, pace=21)
    page.evaluate("draft.set('character.Ash.hp', 7)")
    expect(page.locator("#played")).to_contain_text("2 sessions")
    expect(page.locator("#balance-time")).to_have_text(quoted)
    button(page, "Cancel").click()
    expect(page.locator("#keep-job")).to_contain_text("Cancelled")


def test_a_house_rule_is_compared_with_its_absence(service, page):
    build(page, service, ROUT + RULE)
    choice = page.get_by_label("Number or rule to change")
    choice.select_option(label="keen edge, switched off")
    fill(page, {"Sessions a value": 2})
    button(page, "Compare").click()
    expect(page.locator("#answer")).to_contain_text("In “keen edge switched off”")
    button(page, "Apply: Without it").click()
    assert written(page)["rule"]["keen edge"]["enabled"] is False
    expect(choice).to_contain_text("keen edge, switched on")


def test_a_reload_keeps_the_settings_and_what_is_being_typed(service, page):
    build(page, service, ROUT)
    page.get_by_label("Number or rule to change").select_option("character.Foe.hp")
    fill(page, settings := {"Target, in %": "80", "To": "9", "Sessions to keep": "7"})
    page.evaluate("panels.reveal('character.Foe')")
    for label, text in ("Name", "Grukk"), ("Someone new for red", "Mira"):
        box = page.get_by_role("textbox", name=label, exact=True)
        box.fill(text)
        page.reload()
        expect(box).to_have_value(text)
        page.keyboard.press("Enter")
        assert text in written(page)["character"]
        for name, value in settings.items():
            expect(page.get_by_label(name, exact=True)).to_have_value(value)
    expect(page.locator("#balance-count")).to_contain_text("Lowered")


def test_a_job_that_is_answered_late_stays_with_its_own_draft(service, page):
    build(page, service, ROUT)
    first, held = page.evaluate("saving.keeper.id"), []
    page.route("**/api/jobs", lambda route: held.append(route))
    fill(page, {"Sessions to keep": 1})
    button(page, "Play and keep").click()
    button(page, "Start another").click()
    button(page, "New rings fight").click()
    expect(page.locator("#standing")).to_contain_text("add someone")
    held[0].continue_()
    page.wait_for_function(
        "() => Object.keys(sessionStorage).some((key) => key.includes('.keep.'))"
    )
    expect(page.locator("#keep-job")).to_be_empty()
    page.evaluate("(id) => saving.openDraft(id)", first)
    expect(page.locator("#keep-job")).to_contain_text("Done: 1 of 1")


def test_a_length_is_typed_in_feet_and_written_in_squares(service, page):
    build(page, service, FIFTH)
    page.evaluate("panels.reveal('character.Foe')")
    speed = page.get_by_role("spinbutton", name="Speed, in ft")
    expect(speed).to_have_value("30")
    speed.fill("42")
    speed.press("Enter")
    assert written(page)["character"]["Foe"]["speed"] == 8
    expect(speed).to_have_value("40")


def test_a_ready_party_shows_its_level_before_it_is_added(service, page):
    page.goto(f"{service.url}/build?new")
    button(page, "New 5e fight").click()
    expect(page.locator("#parties li").first).to_contain_text("level 3")


def test_of_several_files_the_scenario_is_opened_however_it_quotes_the_others(service, page):
    texts = {"house.toml": RULE, "gate.toml": f"use = ['house.toml']\n{ROUT}"}
    files = [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in texts.items()]
    page.goto(f"{service.url}/build?new")
    page.locator("#own-files").set_input_files(files)
    expect(page.get_by_label("Scenario's name")).to_have_value("gate")
