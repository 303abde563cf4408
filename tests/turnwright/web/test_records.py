from playwright.sync_api import expect

from events.store import Store
from tests.engine.records.foundry.samples import campaign, write_leveldb
from tests.records import d20, store_campaign

MARKUP = "<img src=x onerror=alert(1)>"
SHEET = f"Character,Natural,Modifier,Total\nAsha,12,5,19\n{MARKUP},3,5,8\n".encode()


def test_a_sheet_is_uploaded_checked_and_its_names_merged_on_the_page(service, page):
    page.goto(f"{service.url}/import")
    sheet = {"name": "barrow.csv", "mimeType": "text/csv", "buffer": SHEET}
    page.get_by_label("A log, or a zip").set_input_files(sheet)
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#imported")).to_contain_text("Added 2 events.")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#imported")).to_contain_text("Nothing in it is new.")

    page.get_by_role("link", name="Open the dashboard").click()
    page.get_by_role("link", name="Checks", exact=True).click()
    page.get_by_role("link", name="Asha rolls 19").click()
    expect(page.locator("li:target")).to_contain_text("makes 17, and not 19")
    expect(page.locator("#at-1")).to_contain_text(MARKUP)

    page.goto(f"{service.url}/runs/latest/names")
    for name in ("Asha", MARKUP):
        page.get_by_label(name).check()
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody tr")).to_contain_text(MARKUP)


def test_foundrys_folder_is_uploaded_as_its_files_and_bad_uploads_store_nothing(
    own_service, tmp_path
):
    def upload(*files):
        return own_service.http.post("/api/imports", files=[("log", file) for file in files])

    for files, cause in [
        ([("notes.txt", b"Buy more dice.")], "notes.txt: this is not a log"),
        ([("..", SHEET)], "cannot be the name"),
        ([("a/CURRENT", b""), ("b/CURRENT", b"")], "Several files have one name"),
    ]:
        assert cause in upload(*files).json()["error"]["message"]
    assert own_service.http.get("/api/runs").json()["total"] == 0
    folder = write_leveldb(tmp_path / "messages", campaign(20))
    answer = upload(*((f"messages/{path.name}", path.read_bytes()) for path in folder.iterdir()))
    assert (answer.status_code, answer.json()["messages"]) == (201, 20)
    assert "own log" in own_service.http.get("/").text


def test_no_route_shows_a_secret_roll_unless_it_is_asked_for(service):
    secret = d20("MARKED", 3, amount=77, label="MARKED", secret=True)
    run = store_campaign(Store(service.store), [d20("Asha", 3), secret], name="secret roll")
    for address in (
        *(f"/sessions/{run}-0", f"/api/sessions/{run}-0/timeline"),
        *(f"/runs/{run}/checks", f"/api/runs/{run}/disputes"),
        *(f"/runs/{run}/names", f"/api/runs/{run}/names"),
    ):
        plain = service.http.get(address)
        assert (plain.status_code, "MARKED" in plain.text) == (200, False)
        assert "MARKED" in service.http.get(f"{address}?secrets=true").text
    assert "MARKED" not in service.http.get(f"/sessions/{run}-0?as=asha&secrets=true").text
