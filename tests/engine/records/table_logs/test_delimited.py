import csv
import unicodedata

import attrs
import pytest

from engine.records.spreadsheets.limits import MAX_COLUMNS
from engine.records.table_logs import Row, limits
from tests.engine.records.table_logs.samples import (
    CELLS,
    CLEAN,
    HEADER,
    ROWS,
    as_csv,
    read,
    refusal,
)


def each_cell(change):
    return as_csv([[change(cell) for cell in row] for row in CELLS])


SAME = {
    "clean": CLEAN,
    "semicolons": as_csv(CELLS, delimiter=";"),
    "tabs": as_csv(CELLS, delimiter="\t"),
    "all quoted": as_csv(CELLS, quoting=csv.QUOTE_ALL),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "short row": CLEAN.replace("undo,,,,,,,,", "undo"),
    "reordered": as_csv(row[::-1] for row in CELLS),
    "extra columns": as_csv(["", "Player", *row, ""] for row in CELLS),
    "capitals": CLEAN.replace(HEADER, "WHO,Action,Targets,Using,To (x y),Dice:"),
    "action in capitals": CLEAN.replace("attack", "ATTACK"),
    "spaces": each_cell(lambda cell: f" {cell.replace(' ', '  ').replace('+', ' + ')}\t"),
    "space before a quote": CLEAN.replace(',"', ', "'),
    "odd spaces": each_cell(lambda cell: cell.replace(" ", "\xa0") + "\u202f\u200b"),
    "apostrophes": each_cell(lambda cell: "'" + cell),
    "text formulas": each_cell(lambda cell: f'="{cell}"'),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "dashes": CLEAN.replace("move,,", "move,-,–"),
    "number formats": CLEAN.replace("6 5 2,1,-1", "6.52E+02,\uff11,−1.0"),
    "remarks": CLEAN + ",,,,,,3,,,we stopped for tea\n# page 2\n" + CLEAN.splitlines()[0],
}


@pytest.mark.parametrize("form", SAME)
def test_every_ordinary_form_reads_as_the_clean_file(form):
    assert read(SAME[form]) == ROWS


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows-1252"]
)
def test_every_encoding_reads_as_the_clean_file(encoding):
    assert read(as_csv(CELLS).encode(encoding)) == ROWS


@pytest.mark.parametrize("title", ["sep=;\n\n", '"Who did what, 3rd night\n;;;\n'])
def test_a_title_moves_only_the_line_numbers(title):
    moved = [attrs.evolve(row, line=row.line + 2) for row in ROWS]
    assert read(title + as_csv(CELLS, delimiter=";")) == moved


def test_lines_are_true_after_empty_rows_and_long_notes():
    rows = read('who,action,note\r\n\r\nA,end,"one\r\n""two""" \r\n,,\r\nB,end\r\n')
    assert rows == [Row(3, "A", "end", note='one\n"two"'), Row(6, "B", "end")]


@pytest.mark.parametrize(
    "rest", ["", "\nB,end,\n", '\nB,end,"another\n', "\nB,end," * 30_000], ids=len
)
def test_a_stray_quote_cannot_swallow_rows(rest):
    message = refusal('who,action,note\nA,end,"so he said' + rest)
    assert message.startswith("log, line 2: ")
    assert "not closed" in message


@pytest.mark.parametrize("padding", ["", ",,,,"])
@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("6,5,2", ((6, 5, 2),)),
        ("6, 5, 2,,", ((6, 5, 2),)),
        ("6,5 / 4,1", ((6, 5), (4, 1))),
        ("6,5,/,4", ((6, 5), (4,))),
    ],
)
def test_unquoted_dice_in_the_last_column_are_gathered(typed, dice, padding):
    assert read(f"{HEADER}{padding}\nA,attack,B,bow,,{typed}")[0].dice == dice


@pytest.mark.parametrize(
    ("more_columns", "row", "cause"),
    [
        (",note", "A,attack,B,bow,,6,5", "belongs to the dice"),
        (",modifier,round,note", "A,attack,B,bow,,6,5,2", "belongs to the dice"),
        (",modifier", "A,attack,B,bow,,6,5,", "belongs to the dice"),
        ("", "A,attack,B,bow,,6 5,2", "belongs to the dice"),
        ("", "A,attack,B,bow,,,6", "belongs to the dice"),
        ("", "A,attack,B,bow,,6,,5", "more cells than the header"),
        ("", "A,attack,B,bow,,6," + "/ " * 50 + "x", "more cells than the header"),
        ("", "A,attack,B,C,bow,,6 5", "more cells than the header"),
        ("", "A,attack,B,bow,6,5,2", "not a position"),
        ("", "A,move,,,3,4", "not a position"),
        (",note", "A,end,,,,,well, then", "more cells than the header"),
        (",result,note", "A,attack,B,bow,,,damage=7,B.hp=3\nA,end", "spilled into the next"),
    ],
)
def test_a_doubtful_spill_is_refused(more_columns, row, cause):
    message = refusal(f"{HEADER}{more_columns}\n{row}")
    assert message.startswith("log, line 2")
    assert cause in message


def test_one_die_beside_a_modifier_is_no_spill_in_a_file_of_full_rows():
    assert read("who,action,dice,modifier\nA,luck,6,2") == [
        Row(2, "A", "luck", dice=((6,),), modifier=2)
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b"Asha,end\n", "no header"),
        (b"who,action,dice,Dice\n", "two columns are called 'dice'"),
        (b"who,action,dcie\n", "Did you mean 'dice'?"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"),
        (b"x" * (limits.MAX_BYTES + 1), "at most 5 MB"),
        (b"who,action" + b"\n" * (limits.MAX_LINES + 1), "at most 100,000 lines"),
        (b"who,action\n" + b"GM,fight\n" * (limits.MAX_ROWS + 1), "at most 20,000 rows"),
        (b"who,action\nA,end" + b",x" * MAX_COLUMNS, "at most 64 columns"),
        (b"who,action,note\nA,end," + b"x" * 2001, "at most 2,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    assert cause in refusal(content)


def test_the_most_rows_allowed_are_all_read():
    assert len(read("who,action\n" + "GM,fight\n" * limits.MAX_ROWS)) == limits.MAX_ROWS


def test_faulty_rows_are_listed_together_up_to_a_bound():
    first, second = refusal(f"{HEADER}\n,end\nA,end\nA,luck,,,,9").splitlines()
    assert first.startswith("log, line 2, column 'who': this cell is empty.")
    assert second.startswith("log, line 4, column 'dice': '9' has the face 9")
    many = refusal(HEADER + "\n,end" * 500).splitlines()
    assert many[20:] == ["log: there are more faults after these 20."]
