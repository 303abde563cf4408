from playwright.sync_api import expect

from events.store import Store
from tests.turnwright.disputes.fights import BOARDLESS


def upload(page, text):
    sheet = {"name": "friday.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("Table log").set_input_files(sheet)
    page.get_by_role("button", name="Audit").click()


def paste(page, service):
    page.goto(f"{service.url}/audit")
    page.get_by_label("Scenario").first.select_option("")
    page.get_by_label("Paste the scenario").fill(BOARDLESS)
    expect(page.get_by_role("combobox", name="Who")).to_have_value("Wren")


def test_one_action_is_settled_from_the_keyboard_and_kept_once(service, page):
    before = Store(service.store).runs()
    paste(page, service)
    page.get_by_label("Did what").focus()
    for key in ("Tab", "Tab", "Space", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("lots")
    for key in ("Tab", "4", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("not a list of faces")
    expect(page.get_by_label("The roll")).to_be_focused()
    assert "400" in page.problems.pop()

    page.get_by_label("The roll").fill("2 hits")
    page.keyboard.press("Enter")
    expect(page.locator("#ruling")).to_be_focused()
    expect(page.locator("#ruling .notice")).to_contain_text("table has 4, and the rules give 2")
    page.get_by_label("The roll").fill("")
    expect(page.locator("#ruling")).to_be_hidden()
    page.get_by_role("button", name="Settle it").dblclick()
    expect(page.locator("#ruling strong")).to_have_text("That is possible, but unchecked.")

    page.get_by_role("button", name="Keep it").dblclick()
    expect(page.locator("#violations")).to_contain_text("in what could be checked")
    expect(page.locator("#board")).to_be_hidden()
    assert [run.scenario for run in Store(service.store).runs()[len(before) :]] == ["pasted"]


def test_the_sample_passes_with_the_scenario_that_is_chosen_at_first(service, page):
    page.goto(f"{service.url}/audit")
    expect(page.locator("#names")).to_contain_text("sword, sweep")
    with page.expect_download() as saving:
        page.get_by_role("link", name="CSV").click()
    assert saving.value.path().read_text(encoding="utf-8").startswith("round,who,action")
    upload(page, page.locator("#sample").inner_text())
    expect(page.locator("#violations")).to_contain_text("no violations")


def test_an_upload_takes_options_and_needs_no_board(service, page):
    paste(page, service)
    page.get_by_label("Options").fill("rings.hit_face = 6")
    page.get_by_label("without a map").check()
    upload(
        page,
        "who,action,target,using,dice,result,mood\nWren,attack,Toad,pike,6 5 5 5,damage=1,grim",
    )
    expect(page.locator("#violations")).to_contain_text("no violations in what could be checked")
    expect(page.locator("#violations")).to_contain_text("The column 'mood' was ignored")
