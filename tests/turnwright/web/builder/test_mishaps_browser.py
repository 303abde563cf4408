"""The builder when answers are slow, requests fail, or a file is not what it should be."""

from playwright.sync_api import expect

from events.store import Store
from tests.running import DUEL


def choose_file(page, content):
    file = {"name": "gate.toml", "mimeType": "text/plain", "buffer": content}
    page.locator("#own-files").set_input_files(file)


def open_builder(page, service):
    # Nothing here needs an estimate, whose sessions would take most of the time.
    unplayed = {"status": "done", "figures": {"sessions": 0, "chances": []}}
    page.context.route("**/api/estimates/*", lambda route: route.fulfill(json=unplayed))
    page.goto(f"{service.url}/build?new")
    choose_file(page, DUEL.encode())
    page.get_by_role("tab", name="TOML").click()
    settle(page)


def settle(page):
    page.evaluate("draft.settled().then(() => saving.keeper.flush())")


def forgive_failed_requests(page):
    page.problems[:] = [each for each in page.problems if "Failed to load" not in each]


def test_what_is_typed_during_a_slow_edit_stays_in_the_box(service, page):
    open_builder(page, service)
    with page.expect_request("**/api/builder/edit"):
        held = []
        page.route("**/api/builder/edit", lambda route: held.append(route), times=1)
        page.evaluate("void draft.set('description', 'Slow')")
    page.locator("#toml").fill(typed := f"{DUEL}# Typed meanwhile")
    page.locator("#toml").blur()
    held[0].continue_()
    settle(page)
    assert page.locator("#toml").input_value() == page.evaluate("draft.text") == typed


def test_another_scenario_does_not_get_the_last_ones_report(service, page):
    open_builder(page, service)
    page.get_by_label("Sessions to keep").fill("1")
    page.get_by_role("button", name="Play and keep").click()
    expect(page.locator("#keep-job")).to_contain_text("Playtest of gate")
    page.get_by_role("button", name="Start another").click()
    page.get_by_role("button", name="New rings fight").click()
    settle(page)
    assert page.locator("#keep-job").inner_text() == ""


def test_two_tabs_on_one_draft_both_keep_what_the_service_missed(service, page):
    open_builder(page, service)
    tabs = [page, page.context.new_page()]
    tabs[1].goto(page.url)
    tabs[1].get_by_role("tab", name="TOML").click()
    for number, tab in enumerate(tabs):
        tab.route("**/api/saved/draft", lambda route: route.abort())
        tab.locator("#toml").fill(f"# Tab {number}")
        expect(tab.locator("#kept")).to_contain_text("Not kept yet")
    later = page.context.new_page()
    later.goto(f"{service.url}/new")
    later.evaluate("new DraftKeeper('new', () => {}).restore()")
    assert {"# Tab 0", "# Tab 1"} <= {each.text for each in Store(service.store).saved.all("draft")}
    forgive_failed_requests(page)


def test_a_draft_that_is_refused_does_not_hold_up_the_next(service, page):
    open_builder(page, service)
    page.evaluate("""async () => {
      for (const text of ["#".repeat(10_000_001), "# The next"]) {
        saving.keeper.begin();
        saving.keeper.keep({ text, files: {} }, true);
      }
      await saving.keeper.flush();
    }""")
    assert Store(service.store).saved.all("draft")[0].text == "# The next"
    expect(page.locator("#kept")).to_contain_text("Not kept yet. The body is larger")
    forgive_failed_requests(page)


def test_names_that_differ_in_case_or_spaces_can_be_kept_again(service, page):
    open_builder(page, service)
    others = Store(service.store).saved.all("party")
    names = ["Our lot", "Our lot", "our lot", "Our lot", " Our  lot"]
    page.evaluate(
        """async (names) => {
          const list = new SavedList("party");
          for (const [place, name] of names.entries()) await list.keep(name, () => `# ${place}`);
        }""",
        names,
    )
    kept = [each for each in Store(service.store).saved.all("party") if each not in others]
    assert {each.name: each.version for each in kept} == {"Our lot": 4, "our lot": 1}


def test_a_file_that_is_not_utf_8_is_refused_and_not_garbled(service, page):
    page.goto(f"{service.url}/build?new")
    choose_file(page, DUEL.replace("Ash", '"Zoé"').encode("cp1252"))
    expect(page.locator("#problem")).to_contain_text("gate.toml is not UTF-8")
    assert not page.evaluate("draft.isOpen")
