from events import fingerprint as module


def test_only_the_source_counts_whatever_its_line_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "ROOT", tmp_path)
    (package := tmp_path / "package").mkdir()

    def after_writing(name, content):
        (package / name).write_bytes(content)
        return module.fingerprint("package")

    first = after_writing("rule.py", b"one\n")
    assert after_writing("rule.py", b"one\r\n") == first
    assert after_writing(".#rule.py", b"an editor's") == first
    assert after_writing("notes.txt", b"words") == first
    assert len({first, after_writing("rule.py", b"two\n"), after_writing("ask.sql", b"")}) == 3
