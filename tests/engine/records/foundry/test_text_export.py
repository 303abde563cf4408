from datetime import datetime

import pytest

from events.kinds.records import Die
from tests.engine.records.foundry.samples import read, refusal, seen_in, write_export

NOON = "3/4/2024, 12:05:09 PM"
ENTRIES = [
    (NOON, "Asha", "17", "1d20 + 5 = 12 + 5 = 17"),
    (NOON, "Asha", "17", "1d20 + 5 = 12 + 5 = 17"),
    ("3/5/2024, 12:00:01\u202fAM", "Déï", "SECRET", "-" * 27, "one = 1 = 1"),
]


@pytest.mark.parametrize(
    ("line", "dice", "modifier"),
    [
        ("1d20 + 5 = 12 + 5 = 17", [Die(20, 12)], 5),
        ("2d20kh + - 1 = 12 + - 1 = 11", [Die(20, 12), Die(20, None, False)], -1),
        ("2d6[fire] - 1d4 = 7 - 3 = 4", [Die(6, None), Die(6, None), Die(4, 3, True, True)], 0),
        ("1d20min10 = 10 = 10", [Die(20, None, None)], None),
        ("1d6cs>4 = 1 = 1", [], None),
        ("max(0,1d8 + 2) = 9 = 9", [], None),
    ],
)
def test_a_face_is_known_only_where_one_die_counted(tmp_path, line, dice, modifier):
    (seen,) = seen_in(read(write_export(tmp_path / "log", [(NOON, "Asha", line)])))
    assert (list(seen.dice), seen.modifier) == (dice, modifier)
    assert seen.amount == int(line.rpartition("=")[2])


def test_times_places_and_ids(tmp_path):
    record = read(write_export(tmp_path / "log", ENTRIES))
    shorter = read(write_export(tmp_path / "log", ENTRIES[:2]))
    assert record.format == "foundry-txt"
    assert [(one.time, one.where, len(one.seen)) for one in record.messages] == [
        (datetime(2024, 3, 4, 12, 5, 9), "line 1", 1),
        (datetime(2024, 3, 4, 12, 5, 9), "line 5", 1),
        (datetime(2024, 3, 5, 0, 0, 1), "line 9", 0),
    ]
    assert len({one.id for one in record.messages}) == 3
    assert shorter.messages == record.messages[:2]
    assert "SECRET" not in repr(record)
    assert "does not mark whispers" in record.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_saved_again_reads_the_same(tmp_path, encoding):
    path = write_export(tmp_path / "log", ENTRIES)
    clean = read(path)
    path.write_bytes(path.read_bytes().decode().replace("\n", "\r\n").encode(encoding))
    assert read(path).messages == clean.messages


@pytest.mark.parametrize("end", ["1d20 + 5 = 12 +", "[3/4/20"])
def test_a_cut_export_is_refused(tmp_path, end):
    path = write_export(tmp_path / "log", ENTRIES[:2])
    text = path.read_text()
    path.write_text(text[: text.rindex(end) + len(end)])
    assert refusal(path).startswith("log, line 5: the file is cut short")
