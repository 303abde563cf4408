import stat
import zipfile

import pytest

from engine.records import limits
from tests.engine.records.foundry.samples import (
    d20,
    faces_in,
    files_of,
    message,
    read,
    refusal,
    write_db,
    write_leveldb,
    write_zip,
)


@pytest.fixture
def log(tmp_path):
    return write_db(tmp_path / "saved" / "rolls.csv", [message("Asha", d20(7))]).read_bytes()


@pytest.fixture
def world(tmp_path):
    world = tmp_path / "world"
    write_leveldb(world / "data" / "messages", [message("Asha", d20(7))])
    write_leveldb(world / "data" / "actors", [])
    write_db(world / "data" / "messages.db", [message("Asha", d20(1))])
    return world


def test_the_content_decides_the_format(tmp_path, log):
    assert read(tmp_path / "saved" / "rolls.csv").format == "foundry"


@pytest.mark.parametrize("within", ["", "data", "data/messages", "data/messages/CURRENT"])
def test_any_level_of_a_world_gives_its_chat(world, within):
    assert faces_in(read(world / within)) == [7]


def test_an_older_store_that_was_passed_over_is_named(world):
    assert "data/messages.db is an older store" in read(world).notes[0]


@pytest.mark.parametrize(("within", "prefix"), [("", "w/"), ("data", ""), ("data/messages", "")])
def test_a_zip_of_any_level(world, tmp_path, within, prefix):
    files = files_of(world / within, prefix) | {"__MACOSX/messages/._CURRENT": "x"}
    assert faces_in(read(write_zip(tmp_path / "upload", files))) == [7]


@pytest.mark.parametrize(
    ("name", "other"),
    [("a.txt", ".DS_Store"), ("w\\data\\chat.db", "w\\world.json"), ("a.html", "a_files/b.png")],
)
def test_a_zip_of_one_log(tmp_path, log, name, other):
    assert faces_in(read(write_zip(tmp_path / "upload", {name: log, other: "x"}))) == [7]


@pytest.mark.parametrize("name", ["../x", "/x", "a/../../x", "..\\x", "C:x", "a/C:/x", "a/.. /x"])
def test_a_zip_that_names_another_path(tmp_path, log, name):
    assert "outside the zip" in refusal(write_zip(tmp_path / "z", {"chat.db": log, name: "x"}))


def test_a_zip_with_a_link(tmp_path):
    link = zipfile.ZipInfo("chat.db")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "a link" in refusal(write_zip(tmp_path / "z", {link: "elsewhere"}))


def test_a_zip_that_expands_too_far(tmp_path, log, monkeypatch):
    assert "expands too far" in refusal(write_zip(tmp_path / "z", {"chat.db": bytes(2_000_000)}))
    monkeypatch.setattr(limits, "LOG_BYTES", 3 * len(log))
    assert "expands too far" in refusal(write_zip(tmp_path / "z", {"chat.db": 4 * log}))


def test_a_cut_or_locked_zip(tmp_path, log):
    path = write_zip(tmp_path / "z", {"chat.db": log})
    data = bytearray(path.read_bytes())
    path.write_bytes(data[:-30])
    assert "cut short" in refusal(path)
    data[data.index(b"PK\x01\x02") + 8] |= 1
    path.write_bytes(data)
    assert refusal(path).startswith("log, 'chat.db': it has a password")


def test_zips_with_no_one_log(tmp_path, log):
    def refused(files):
        return refusal(write_zip(tmp_path / "z", files))

    assert "no files" in refused({})
    assert "'a/chat.db', 'b/chat.db'" in refused({"a/chat.db": log, "b/chat.db": log})
    inner = write_zip(tmp_path / "inner", {"chat.db": log}).read_bytes()
    assert refused({"a.zip": inner}).startswith("log/a.zip: this is a zip of its own")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b" \r\n", "empty"), (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a log")],
)
def test_a_file_that_is_no_log(tmp_path, content, cause):
    (tmp_path / "chat.db").write_bytes(content)
    assert cause in refusal(tmp_path / "chat.db")


def test_a_missing_file(tmp_path):
    assert refusal(tmp_path / "gone").startswith("log: it cannot be read")
