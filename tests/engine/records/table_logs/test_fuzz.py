"""Whatever the file holds, the reader gives rows or a message."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.errors import TurnwrightError
from tests.engine.records.table_logs.samples import CELLS, CLEAN, as_csv, read, saved, workbook_of
from tests.running import SOAK

pytestmark = pytest.mark.soak

seeded = settings(
    derandomize=True, deadline=None, database=None, max_examples=5_000 if SOAK else 200
)
FILES = [CLEAN.encode(), CLEAN.encode("utf-16"), saved(workbook_of(CELLS))]
cells = st.text(max_size=8) | st.text("0126 ,./=+-E:'\"\n٣²at", max_size=10)


def check(content, sides=6):
    try:
        rows = read(content, sides)
    except TurnwrightError as error:
        assert all(line.startswith("log") and line.isprintable() for line in str(error).split("\n"))
    else:
        assert all(row.who and row.action for row in rows)
        rolls = (roll for row in rows for roll in row.dice if not isinstance(roll, str))
        assert all(1 <= face <= sides for roll in rolls for face in roll)


@seeded
@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"who,action,dice\n"]), st.binary())
def test_any_bytes(start, rest):
    check(start + rest)


@seeded
@given(st.sampled_from(FILES), st.floats(0, 1), st.integers(0, 30), st.binary(max_size=6))
def test_a_damaged_file(file, share, lost, added):
    place = int(len(file) * share)
    check(file[:place] + added + file[place + lost :])


@seeded
@given(st.dictionaries(st.integers(0, 11), cells, max_size=2), st.sampled_from([6, 20]))
def test_any_cells(changes, sides):
    row = [changes.get(index, cell) for index, cell in enumerate([*CELLS[2], "", ""])]
    check(as_csv([CELLS[0], row]), sides)


@seeded
@given(
    st.lists(st.lists(st.integers(1, 6), min_size=1, max_size=9), min_size=1, max_size=3),
    st.sampled_from([" ", ",", ", ", ""]),
    st.sampled_from(",;\t"),
)
def test_dice_read_back_as_typed(rolls, between, delimiter):
    typed = " / ".join(between.join(map(str, roll)) for roll in rolls)
    (row,) = read(f"who{delimiter}action{delimiter}dice\nAsha{delimiter}luck{delimiter}{typed}")
    assert row.dice == tuple(map(tuple, rolls))
