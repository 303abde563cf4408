import pytest

from engine.records.spreadsheets.faults import UnreadableError
from engine.records.table_logs import read_table_log
from engine.records.table_logs.cells import read_dice
from tests.engine.records.table_logs.samples import as_csv, read, refusal


def log_with(column, cell):
    return as_csv([["who", "action", column], ["Asha", "attack", cell]])


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        *[("dice", cell, ((6, 5, 2),)) for cell in ["6 5 2", "6,5,2", "6; 5; 2", "652", "652.0"]],
        *[
            ("dice", cell, ((4, 4),))
            for cell in [
                "4+4",
                "[4, 4]",
                "(4, 4)",
                "{4;4}",
                "4 4 = 8",
                "4 + 4 = 8",
                "4 and 4",
                "4-4",
                "[4][4]",
                "2d6: 4, 4",
                "2d6 (4+4) -> 8",
                "rolled 4 & 4",
            ]
        ],
        *[("dice", cell, ("3 hits",)) for cell in ["3 hits", "3HITS", "hits: 3", "3 successes"]],
        *[("dice", cell, ("double 5",)) for cell in ["double 5", "a double 5", "pair of 5s"]],
        *[
            ("dice", cell, ("total 17",))
            for cell in ["Total=17", "17 total", "= 17", "17 to hit", "1d20+5 = 17"]
        ],
        ("dice", "no hits vs 1 hit", ("0 hits", "1 hit")),
        ("dice", "nat20 / [4, 4] + 3", ("natural 20", "4 4 = total 11")),
        ("dice", "4 4 = 9", ("4 4 = total 9",)),
        ("dice", "6 5 2 (2 hits)", ("6 5 2 = 2 hits",)),
        ("dice", "", ()),
        ("dice", "6 5 /", ((6, 5), ())),
        ("dice", "/ 4 1", ((), (4, 1))),
        ("dice", "/", ((), ())),
        ("dice", "6/5", ((6,), (5,))),
        ("dice", "65/41/32", ((6, 5), (4, 1), (3, 2))),
        *[("to", cell, (12, 4)) for cell in ["12 4", "12,4", "(12, 4)", "[12;4]"]],
        ("to", "-1 0", (-1, 0)),
        ("modifier", "+2", 2),
        ("using", "recipe + bronze blade", ("recipe", "bronze blade")),
        ("using", "at=3 4", ("at=3 4",)),
        ("result", "Damage = 7", ((None, "damage", 7),)),
        ("result", "Orc.prone=TRUE", (("Orc", "prone", True),)),
        ("result", "St. Orc 2.hp=-3", (("St. Orc 2", "hp", "-3"),)),
        ("result", "Orc.at=3 4 winner=red", (("Orc", "at", (3, 4)), (None, "winner", "red"))),
        *[
            ("result", f"damage=7{between}Orc 1.hp=3", ((None, "damage", 7), ("Orc 1", "hp", 3)))
            for between in [" ", ", ", ";", "+", " / ", "\n"]
        ],
    ],
)
def test_a_cell_gives(column, cell, value):
    assert getattr(read(log_with(column, cell))[0], column) == value


def test_digits_are_split_only_when_no_face_has_two():
    assert read(log_with("dice", "12 3"), sides=20)[0].dice == ((12, 3),)
    assert read(log_with("dice", "12 3"), sides=6)[0].dice == ((1, 2, 3),)
    assert "Put a space between dice" in refusal(log_with("dice", "652"), sides=20)


@pytest.mark.parametrize("column", ["dice", "to"])
@pytest.mark.parametrize(
    ("cell", "what"),
    [
        *[(cell, "a date") for cell in ["6/5/2002", "6/5/24", "06.05.2002", "05-Jun", "5-févr."]],
        ("Jun-52", "a date"),
        ("2002-06-05 00:00:00", "a date"),
        ("6:05", "a time"),
        ("6.5", "a decimal"),
        ("6.52E+11", "a rounded number"),
        ("6,52E+11", "a rounded number"),
        ("#VALUE!", "an error"),
    ],
)
def test_a_mangled_cell_is_named_with_the_remedy(column, cell, what):
    message = refusal(log_with(column, cell))
    assert message.startswith(f"log, line 2, column '{column}': ")
    assert f"into {what} ('{cell}')" in message
    assert "Format the column as Text" in message


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("dice", "6 0", "show 1 to 6"),
        ("dice", "[6 5] [4 1]", "one roll or several"),
        ("dice", "3d6: 4 4", "one face for each die"),
        ("dice", "4 4 = lots", "not a list of faces"),
        ("hits", "3.5", "a decimal"),
        ("total", "17 or 18", "not a whole number"),
        ("dice", "3d6", "not a list of faces"),
        ("dice", "1" * 201, "at most 200 dice"),
        ("to", "33", "not a position"),
        ("to", "1 2 3", "not a position"),
        ("round", "0", "count from 1"),
        ("modifier", "1.5", "not a whole number"),
        ("result", "7", "not a result"),
        ("result", "damage=7,5", "not a result"),
        ("result", "damage=7.5", "not a whole number"),
    ],
)
def test_an_unreadable_cell_says_why(column, cell, cause):
    assert cause in refusal(log_with(column, cell))


@pytest.mark.parametrize(
    ("columns", "cells", "dice"),
    [
        ("Hits", "3", ("3 hits",)),
        ("hits", "0", ("0 hits",)),
        ("double", "none", ("double 0",)),
        ("total", "17 / 9", ("total 17", "total 9")),
        ("dice,total", "/ 3 4,17", ("total 17", (3, 4))),
        ("dice,hits", "6 5 2,2", ("6 5 2 = 2 hits",)),
        ("dice,hits", "6 5 2,", ((6, 5, 2),)),
        ("dice,result", "[4, 4],damage=3", ((4, 4),)),
    ],
)
def test_a_rows_rolls_are_gathered_from_its_columns(columns, cells, dice):
    log = read_table_log(f"who,action,{columns}\nAsha,attack,{cells}".encode(), "log")
    assert (log.rows[0].dice, log.ignored) == (dice, ())


def test_a_roll_cannot_have_two_readings():
    assert "gives this roll twice" in refusal("who,action,dice,hits\nAsha,attack,2 hits,3")


def test_columns_that_hold_something_and_are_not_read_are_named():
    text = "who,action,Damage,spare,,hits\nAsha,attack,5,,aside,yes"
    assert read_table_log(text.encode(), "log").ignored == ("Damage", "5", "hits")


def test_where_only_faces_will_do_a_wrong_sum_is_pointed_out():
    assert read_dice("14+5 = 19", 20) == ((14, 5),)
    with pytest.raises(UnreadableError, match=r"4 \+ 4 is 8, and not 9"):
        read_dice("4 4 = 9", 6)
