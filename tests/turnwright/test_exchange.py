"""Whatever `export` writes, `import` and `verify` read."""

from events import loglines


def test_the_list_that_json_prints_is_imported_and_verified(desk):
    desk.play(1)
    receipt = desk.json("export")[0]["receipt"]
    (desk.folder / "list.json").write_text(desk.run("export", "--json")[0], encoding="utf-16")
    assert "was read as UTF-16" in desk.run("import", "list.json", "--store", "other")[0]
    assert desk.json("export", "--store", "other")[0]["receipt"] == receipt
    assert desk.json("verify", "list.json")["receipt"] == receipt


def test_a_view_is_turned_away_as_a_view_in_either_form(desk):
    desk.play(1)
    for form in [], ["--json"]:
        view = desk.run("export", "--as", "Ash", *form)[0]
        (desk.folder / "view.json").write_text(view, encoding="utf-8")
        assert "one character's view" in desk.run("import", "view.json", status=2)[1]


def test_export_keeps_to_the_limits_of_import(desk, monkeypatch):
    desk.play(1)
    desk.run("export", "-o", "log.jsonl")
    data = (desk.folder / "log.jsonl").read_bytes()
    longest = max(map(len, data.splitlines()))
    sizes = {"FILE_BYTES": len(data), "LINES": data.count(b"\n"), "LINE_BYTES": longest}
    for limit, size in sizes.items():
        monkeypatch.setattr(loglines, f"MAX_{limit}", size - 1)
        assert "cannot be exported" in desk.run("export", "-o", "log.jsonl", status=2)[1]
        desk.run("import", "log.jsonl", status=2)
        monkeypatch.setattr(loglines, f"MAX_{limit}", size)
        desk.run("import", "log.jsonl")
        desk.run("export", "-o", "log.jsonl")


def test_in_a_folder_a_file_is_named_for_whose_view_it_is(desk):
    session = desk.play(1) + "-0"
    assert "GM's secrets" in desk.run("export", "-o", ".")[0]
    desk.run("export", "-o", ".", "--as", "Ash")
    names = {path.name for path in desk.folder.glob("*.jsonl")}
    assert names == {f"{session}-GM-secrets.jsonl", f"{session}-as-Ash.jsonl"}
