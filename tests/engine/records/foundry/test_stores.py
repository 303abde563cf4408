from datetime import UTC, datetime

import pytest

from engine.records import limits
from engine.records.messages import TALK
from tests.engine.records.foundry.samples import (
    campaign,
    d20,
    faces_in,
    files_of,
    message,
    read,
    refusal,
    seen_in,
    write_db,
    write_leveldb,
)

OLD = [message("Asha", d20(face), _id=f"id{face}", second=-face) for face in (1, 2, 3)]
CHANGED = message("Asha", d20(20), _id="id2", second=-2)


def test_the_last_line_for_an_id_stands_and_time_gives_the_order(logged):
    index = {"$$indexCreated": {"fieldName": "timestamp"}}
    record = logged(index, *OLD, CHANGED, {"$$deleted": True, "_id": "id1"})
    assert (record.format, faces_in(record)) == ("foundry", [3, 20])
    assert [(one.id, one.where) for one in record.messages] == [
        ("id3", "line 4"),
        ("id2", "line 5"),
    ]
    assert record.messages[0].time == datetime(2023, 11, 14, 22, 13, 17, tzinfo=UTC)


def test_whispers_and_blind_rolls_are_secret(logged):
    record = logged(message("A", whisper=["gm"]), message("A", d20(1), blind=True), message("A"))
    assert [(one.secret, one.skipped) for one in record.messages] == [
        (True, TALK),
        (True, None),
        (False, TALK),
    ]


def test_names_are_as_written_and_one_actors_are_aliases(logged):
    record = logged(
        message("Asha", d20(1)),
        message("", d20(2), speaker={"alias": "Asha the Bold", "actor": "aAsha"}),
        message("", d20(3), speaker={}, author="Zq81xxxx"),
    )
    actors = [seen.actor for seen in seen_in(record)]
    assert actors == ["Asha", "Asha the Bold", "Unnamed speaker Zq81"]
    assert record.aliases == (("Asha", "Asha the Bold"),)
    assert "Unnamed speaker" in record.notes[0]


def test_a_file_saved_again_reads_the_same(tmp_path):
    path = write_db(tmp_path / "chat.db", OLD)
    clean = read(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert read(path) == clean


def test_a_cut_or_damaged_line_is_named(tmp_path):
    path = write_db(tmp_path / "chat.db", OLD)
    whole = path.read_bytes()
    path.write_bytes(whole[:-20])
    assert refusal(path).startswith("log, line 3: the file is cut short")
    path.write_bytes(whole.replace(b'"id2"', b'"id2'))
    assert refusal(path).startswith("log, line 2: the file is damaged")


def test_another_of_a_worlds_files_is_refused(tmp_path):
    actors = [{"_id": "a", "name": "Asha"}]
    assert "no chat messages" in refusal(write_db(tmp_path / "actors.db", actors))


@pytest.mark.parametrize("write", [write_db, write_leveldb])
@pytest.mark.parametrize(
    ("limit", "most"), [("MESSAGES", 2), ("MESSAGE_BYTES", 99), ("LOG_BYTES", 99)]
)
def test_limits(tmp_path, monkeypatch, write, limit, most):
    path = write(tmp_path / "messages", OLD)
    monkeypatch.setattr(limits, limit, most)
    assert "has at most" in refusal(path)


@pytest.mark.parametrize("write", [write_db, write_leveldb])
def test_a_pasted_picture_does_not_count_toward_a_messages_size(tmp_path, write):
    picture = f'<img src="data:image/png;base64,{"Ab+/" * 3_000_000}==">'
    path = write(tmp_path / "messages", [message("A", d20(7), content=picture)])
    assert faces_in(read(path)) == [7]


@pytest.fixture
def folder(tmp_path):
    return write_leveldb(tmp_path / "messages", OLD, later=[CHANGED, "id1"])


def test_the_journal_overrides_the_tables_and_nothing_is_changed(folder):
    before = files_of(folder)
    assert faces_in(read(folder)) == [3, 20]
    assert files_of(folder) == before


def test_a_folder_of_many_tables_reads_as_its_db_file_does(tmp_path):
    messages = list(campaign(300, padding=2_000))
    folder = write_leveldb(tmp_path / "messages", [one | {"rolls": []} for one in messages])
    for start in range(6):
        write_leveldb(folder, messages[start::6], later=[])
    write_leveldb(folder, [], later=[*messages[:90], *(one["_id"] for one in messages[250:])])
    from_folder, from_file = read(folder), read(write_db(tmp_path / "x.db", messages[:250]))
    assert seen_in(from_folder) == seen_in(from_file)
    assert [one.id for one in from_folder.messages] == [one["_id"] for one in messages[:250]]


def test_a_table_left_over_brings_nothing_back(folder, tmp_path):
    other = write_leveldb(tmp_path / "other", [message("Ghost", d20(9))])
    next(other.glob("*.ldb")).rename(folder / "000099.ldb")
    assert faces_in(read(folder)) == [3, 20]


@pytest.mark.parametrize("pattern", ["*.ldb", "*.log", "MANIFEST-*", "CURRENT"])
@pytest.mark.parametrize("harm", ["cut", "changed", "missing"])
def test_harm_to_any_file_is_an_error_that_names_it(folder, pattern, harm):
    (path,) = folder.glob(pattern)
    data = path.read_bytes()
    path.unlink()
    if harm != "missing":
        path.write_bytes(data[:-3] if harm == "cut" else data[:9] + b"\xee" + data[10:])
    assert refusal(folder).startswith(f"log, {path.name}: ")


def test_a_journal_cut_between_the_pieces_of_a_message(tmp_path):
    folder = write_leveldb(tmp_path / "messages", OLD, [message("A", content="x" * 40_000)])
    assert len(read(folder).messages) == 4
    (journal,) = folder.glob("*.log")
    journal.write_bytes(journal.read_bytes()[:32_768])
    assert "cut short at byte 32,768" in refusal(folder)
