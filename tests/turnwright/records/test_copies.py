"""Logs whose messages have no ids of their own, imported again."""

import pytest

from analytics.database import Database
from events.store import Store
from tests.engine.records.log_files import grounds_line, grounds_log
from turnwright.operations.importing import import_file

ROWS = ["1,Ila,12", "1,Odo,3", "1,Ila,7", "1,Ila,12", "1,Odo,15", "1,Ila,15", "1,Odo,9"]
ROWS += [f"1,Orc,{face}" for face in (1, 4, 5, 6, 8)]
MORE = ["1,Ila,2", "1,Odo,20"]


@pytest.fixture
def imported(tmp_path):
    def run(*lines):
        (tmp_path / "log").write_text("\n".join(lines) + "\n")
        return import_file(Store(tmp_path / "store"), tmp_path / "log", "log")

    return run


@pytest.mark.parametrize(
    ("place", "row"),
    [(0, "1,Ila,15"), (2, "1,Ila,17"), (3, "1,Ila,1"), (4, "1,Oddo,15"), (11, "1,Orc,19")],
)
def test_a_corrected_row_is_named_and_is_no_second_roll(imported, tmp_path, place, row):
    imported("Session,Who,Natural", *ROWS)
    corrected = [*ROWS[:place], row, *ROWS[place + 1 :], *MORE]
    first, again = (imported("Session,Who,Natural", *corrected) for _ in range(2))
    assert (first["new"], first["added"], again["added"]) == (False, 2, 0)
    assert ["first version stands" in each["why"] for each in first["skipped"]] == [True]
    with Database(Store(tmp_path / "store")) as database:
        faces = database.query("SELECT face FROM dice ORDER BY face")
    assert [each["face"] for each in faces] == sorted(int(r[6:]) for r in (*ROWS, *MORE))


@pytest.mark.parametrize("kept", [ROWS[:2] + ROWS[3:], ROWS[1:]])
def test_a_deleted_row_does_not_swallow_a_new_one(imported, kept):
    imported("Session,Who,Natural", *ROWS)
    assert imported("Session,Who,Natural", *kept, *MORE)["added"] == 2


def test_a_copy_that_shares_only_one_evening_joins_its_run(imported):
    one, two, three, four, five = ([f"{n}{row[1:]}" for row in ROWS] for n in range(1, 6))
    imported("Session,Who,Natural", *one, *two, *three)
    result = imported("Session,Who,Natural", *three, *four, *five)
    assert (result["new"], result["added"], result["evenings"]) == (False, 24, 5)


@pytest.mark.parametrize("clock", ["", " 19:30"])
def test_a_later_date_that_settles_the_order_of_day_and_month_changes_no_row(imported, clock):
    rows = [f"1/2/2024{clock}{row[1:]}" for row in ROWS]
    imported("Date,Who,Natural", *rows)
    result = imported("Date,Who,Natural", *rows, f"15/2/2024{clock},Ila,4")
    assert (result["new"], result["added"], result["evenings"]) == (False, 1, 2)


def test_totals_that_show_a_column_to_hold_no_faces_change_no_row(imported):
    imported("Session,Who,Roll", *ROWS)
    result = imported("Session,Who,Roll", *ROWS, "1,Ila,22", "1,Ila,23", "1,Ila,24")
    assert (result["new"], result["added"]) == (False, 3)


def test_two_tables_that_played_on_one_day_are_two_logs(imported):
    imported("Date,Who,Natural", "2024-01-05,Ila,3", "2024-01-05,GM,12")
    assert imported("Date,Who,Natural", "2024-01-05,Odo,8", "2024-01-05,GM,12")["new"]


def test_two_logs_that_start_in_the_middle_of_an_evening_are_two(imported):
    for name in ("Ila", "Odo"):
        later = grounds_log((f"{name}: [INIT]", "d20 = 4"))
        assert imported(grounds_line(f"[TURN] {name}"), grounds_line("[ROUND 2]"), later)["new"]
