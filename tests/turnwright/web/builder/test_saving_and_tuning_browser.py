"""The builder in a browser: no work is lost, and a fight is tuned and reported on."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from events.store import Store
from tests.running import DUEL, duel, start_playtest, wait_for
from tests.turnwright.web.service import running

FIFTH = """# A guard at the gate.
rules = "5e"
board.size = [4, 1]
team = { party = { players = true }, foes = {} }
character.Ila = { like = "guard", team = "party", at = [1, 0] }
character.Foe = { like = "bandit", team = "foes", at = [2, 0] }
"""
BOSS = """# A boss with a temper.
rules = "rings"
board.size = [4, 1]
team = { party = { players = true }, foes = {} }
ability.sword = { kind = "attack", roll = ["might"], damage = 2 }
trait.temper = { on = "attack roll", when = "me.hp_share <= 0.5", do = [{ add = 1 }] }
character.Ila = { team = "party", at = [1, 0], hp = 6, stats.might = 3, abilities = ["sword"] }

[character.Foe]
team = "foes"
at = [2, 0]
hp = 11
stats.might = 3
abilities = ["sword"]
traits = ["temper"]
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def build(page, service, text):
    page.goto(f"{service.url}/build?new")
    file = {"name": "gate.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#own-files").set_input_files(file)
    page.get_by_role("tab", name="TOML").click()
    return page.locator("#toml")


def jobs_when_idle(service):
    """How many there are. An earlier test's may still be under way."""

    def jobs():
        return service.http.get("/api/jobs").json()

    wait_for(lambda: all(job["status"] in ("done", "cancelled") for job in jobs()["items"]))
    return jobs()["total"]


def forgive_the_stop(page):
    page.problems[:] = [each for each in page.problems if "Failed to load" not in each]


@pytest.mark.parametrize("text", [FIFTH, BOSS], ids=["5e", "rings"])
def test_a_fight_is_estimated_tuned_and_reported_on(service, page, text):
    page.set_viewport_size({"width": 1280, "height": 850})
    jobs, runs = jobs_when_idle(service), Store(service.store).runs()
    toml = build(page, service, text)
    expect(page.locator("#chances")).to_contain_text("A total loss for party")
    expect(button(page, "Tune")).to_be_in_viewport(ratio=1)
    assert Store(service.store).runs() == runs
    page.get_by_label("Number or rule to change").select_option("character.Foe.hp")
    for label, value in {"Target, in %": 90, "From": 1, "To": 3, "Sessions a value": 3}.items():
        page.locator("#balance").get_by_label(label, exact=True).fill(str(value))
    page.get_by_text("Saving sessions").click()
    page.get_by_label("Keep the dice").uncheck()
    button(page, "Tune").dblclick()
    expect(page.locator("#answer")).to_contain_text(re.compile(r"With Foe's HP at \d, party wins"))
    page.reload()
    page.locator("#apply").press("Enter")
    expect(page.locator("#apply")).to_contain_text("Applied")
    expect(page.locator("#apply")).to_be_focused()
    tuned = tomllib.loads(toml.input_value())["character"]["Foe"]["hp"]
    assert f"HP at {tuned}," in page.locator("#answer").inner_text()

    page.get_by_label("Sessions to keep").fill("2")
    button(page, "Play and keep").dblclick()
    with page.expect_download() as saving:
        page.locator("#keep-job").get_by_role("link", name="Download the playtest report").click()
    assert "<title>gate" in saving.value.path().read_text(encoding="utf-8")
    assert service.http.get("/api/jobs").json()["total"] == jobs + 2
    page.get_by_role("link", name="Open the playtest dashboard").click()
    expect(page.locator("#changes")).to_contain_text(f"Foe, hp: from 11 to {tuned}")
    page.get_by_role("link", name="Edit the scenario").click()
    expect(toml).to_have_value(re.compile(re.escape(text.splitlines()[0])))


def test_no_work_is_lost_to_a_reload_another_start_another_tab_or_a_restart(tmp_path, page):
    store = Store(tmp_path / "store")
    with running(store.path) as service:
        toml = build(page, service, DUEL)
        with page.expect_popup() as opening:
            page.get_by_role("link", name="Watch one").click()
        expect(opening.value.locator(".token").first).to_be_visible()
        button(page, "Save").dblclick()
        expect(page.locator("#kept")).to_have_text("Saved as version 1")
        store.saved.save("scenario", "gate", "# From another tab.", after=1)
        toml.fill(unfinished := f"{DUEL}[half a thou")
        page.reload()
        expect(toml).to_have_value(unfinished)
        button(page, "Save").click()
        button(page, "Save as version 3").click()
        expect(page.locator("#kept")).to_have_text("Saved as version 3")
        page.get_by_role("tab", name="TOML").click()
        toml.fill(first := f"{DUEL}# One idea")
        button(page, "Start another").click()
        button(page, "New rings fight").click()
        page.get_by_role("tab", name="TOML").click()
        page.evaluate("saving.keeper.flush()")
        shared = store.saved.read("draft", page.url.rpartition("=")[2])
        store.saved.save("draft", shared.name, "# Another tab's.", after=shared.version)
        toml.fill(second := f"{DUEL}# Another")
        toml.blur()
        page.evaluate("draft.settled().then(() => saving.keeper.flush())")
    with running(store.path) as service:
        page.goto(f"{service.url}/build")
        expect(toml).to_have_value(second)
        button(page, "Saved work").click()
        button(page, "Open the draft of gate").first.click()
        expect(toml).to_have_value(first)
        page.goto("about:blank")
    assert len(store.saved.history("scenario", "gate")) == 3
    assert store.saved.read("draft", shared.name).text == "# Another tab's."
    forgive_the_stop(page)


def test_the_plain_form_keeps_its_draft_and_its_card_outlives_the_service(tmp_path, page):
    with running(tmp_path / "store") as service:
        page.goto(f"{service.url}/new")
        scenario = page.get_by_label("The scenario")
        expect(scenario).to_have_value(re.compile("team.red"))
        scenario.fill(DUEL)
        page.reload()
        expect(scenario).to_have_value(DUEL)
        page.get_by_label("Start from").select_option("caravan")
        expect(scenario).to_have_value(re.compile("guards"))
        page.get_by_label("Start from").select_option(
            label=page.locator("#drafts option").inner_text()
        )
        expect(scenario).to_have_value(DUEL)
        page.get_by_label("Sessions", exact=True).fill("100000")
        button(page, "Start").dblclick()
        expect(page.get_by_role("status")).to_contain_text(re.compile("Running: [1-9]"))
    expect(page.get_by_role("status")).to_contain_text("No answer from the service")
    with running(tmp_path / "store", "--port", service.url.rpartition(":")[2]):
        expect(page.get_by_role("status")).to_contain_text("Stopped with the service")
        button(page, "Resume").click()
        button(page, "Cancel").click()
        expect(page.get_by_role("status")).to_contain_text("Cancelled")
    assert len(Store(tmp_path / "store").runs()) == 1
    forgive_the_stop(page)


def test_a_run_is_resumed_named_and_deleted_from_the_list(own_service, page):
    run = start_playtest(Store(own_service.store), duel(), sessions=2).run.id
    page.goto(own_service.url)
    button(page, f"Resume {run}").dblclick()
    expect(page.get_by_role("status")).to_have_text("Done: 2 of 2 sessions")
    button(page, f"Name {run}").press("Enter")
    page.keyboard.type("Friday\n")
    expect(page.get_by_role("link", name="Friday")).to_be_visible()
    button(page, f"Delete {run}").dblclick()
    button(page, "Delete").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing has been played yet")
