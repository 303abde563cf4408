import pytest

from tests.engine.records.spreadsheets.samples import as_csv, read, refusal


def log_with(column, cell):
    return as_csv([["who", "action", column], ["Asha", "attack", cell]])


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        *[("dice", cell, ((6, 5, 2),)) for cell in ["6 5 2", "6,5,2", "6; 5; 2", "652", "652.0"]],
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
