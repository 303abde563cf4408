import warnings
from datetime import date, datetime, time

import pytest

from engine.records import roll_sheets
from events.errors import TurnwrightError
from events.kinds.records import DamageSeen, OutcomeSeen, RoundSeen
from tests.engine.records.log_files import (
    d20s_in,
    dice_of,
    read_with,
    rolls_in,
    seen_in,
    sheet_csv,
    sheet_workbook,
)

ROWS = [["Player", "Nat", "Total"], ["Zoë", 17, 20], ["Bram", 4, 3]]
CLEAN = sheet_csv(ROWS)


@pytest.fixture
def read(tmp_path):
    return lambda content: read_with(roll_sheets, tmp_path, content)


@pytest.mark.parametrize(
    "content",
    [
        sheet_csv(ROWS, ";").encode("utf-8-sig"),
        sheet_csv(ROWS, "\t").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\r\n", "\r").rstrip(),
        "Our rolls, so far\n\n" + CLEAN.replace("\nBram", "\n,,\nPlayer,Nat,Total\nBram"),
        CLEAN + "Average,10,12\n",
        CLEAN.replace("17", " 17.0 "),
        sheet_workbook(Notes=[["Bring crisps"]], Rolls=[["Our rolls"], [], *ROWS]),
    ],
    ids=range(8),
)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(read, content):
    saved, clean = ([(m.id, m.seen) for m in read(c).messages if m.seen] for c in (content, CLEAN))
    assert saved == clean
    assert d20s_in(read(content)) == [("Zoë", 17), ("Bram", 4)]


@pytest.mark.parametrize(
    ("header", "row", "dice", "amount", "modifier"),
    [
        ("who,d20", "A,12", [(20, 12, True)], None, None),
        ("RESULT,NAME", "12,A", [(20, 12, True)], None, None),
        ("player_name,naturalRoll,Total (with mods)", "A,12,15", [(20, 12, True)], 15, None),
        ("name,result,roll,mod", "A,11,12,(1)", [(20, 12, True)], 11, -1),
        ("name,die,result", "A,13,15", [(20, 13, True)], 15, None),
        ("name,die,result", "A,d8,5", [(8, 5, True)], None, None),
        ("name,die,roll", "A,8,5", [(8, 5, True)], None, None),
        ("name,Roll (d6)", "A,5", [(6, 5, True)], None, None),
        ("name,dice,roll", "A,2d6,7", [(6, None, True)] * 2, 7, None),
        ("name,roll,result", "A,1d20+5,17", [(20, None, True)], 17, 5),
        ("name,roll,result", "A,Stealth,17", [(20, 17, True)], None, None),
        ("name,modifier,total", "A,3,15", [(20, None, True)], 15, 3),
        ("name,type,roll", "A,Damage,7", [], 7, None),
        ("name,type,roll,total", "A,Damage,7,9", [], 9, None),
        ("player,character,roll", "P,A,Nat20", [(20, 20, True)], None, None),
        ("name,total", "A,nat 1", [(20, 1, True)], None, None),
        ("name,total,natural", "A,Nat20,20", [(20, 20, True)], None, None),
        ("name,type,total,natural", "A,Attack,Nat20,Unknown", [(20, None, True)], None, None),
    ],
)
def test_columns_are_known_by_heading_and_cells(read, header, row, dice, amount, modifier):
    (roll,) = rolls_in(read(f"{header}\n{row}\n"))
    assert (roll.actor, dice_of(roll), roll.amount, roll.modifier) == ("A", dice, amount, modifier)


@pytest.mark.parametrize("natural", ["0", "21", "-2", "12.5", "twelve", "Nat1"])
def test_a_natural_that_is_no_face_is_unknown_with_a_reason(read, natural):
    (message,) = read(f"name,natural,total\nA,{natural},9\n").messages
    assert (dice_of(message.seen[0]), message.seen[0].amount) == ([(20, None, True)], 9)
    assert message.skipped.startswith("the face")


def test_a_lone_column_that_often_passes_20_holds_totals(read):
    record = read("name,roll,snack\nA,22,\nA,9,\nA,25,\nA,21,\n")
    assert (d20s_in(record), [roll.amount for roll in rolls_in(record)]) == ([], [22, 9, 25, 21])
    assert "'roll' as the total" in record.notes[0]
    assert "Columns ignored: 'snack'." in record.notes
    assert any(note.startswith("To have one read, call it") for note in record.notes)
    assert "taken for a d20" in record.notes[-1]


def test_notes_mark_a_dropped_die_and_are_not_kept(read):
    record = read(
        "name,type,roll,secret,notes\n"
        "Asha,Percepton ,3,,Disregarded: the butler\n"
        "ASHA,Wisdom save,9,yes,dropped the butler\n"
    )
    assert [(r.actor, r.purpose, dice_of(r)) for r in rolls_in(record)] == [
        ("Asha", "check", [(20, 3, False)]),
        ("Asha", "save", [(20, 9, True)]),
    ]
    assert [message.secret for message in record.messages] == [False, True]
    assert "butler" not in repr(record)


@pytest.mark.parametrize(
    ("cell", "dealt"),
    [
        ("9", [(None, 9)]),
        ("9 fire to Ogre 2, 4 to Wolf", [("Ogre 2", 9), ("Wolf", 4)]),
        ("9 to Ogres 2-4", []),
        ("9 to whoever stood near", []),
    ],
)
def test_damage_is_read_only_where_it_is_plain(read, cell, dealt):
    (message,) = read(f'name,type,total,damage\nA,Damage,9,"{cell}"\n').messages
    assert list(message.seen[1:]) == [
        DamageSeen(actor="A", target=target, amount=amount, rolled=9) for target, amount in dealt
    ]
    assert bool(message.skipped) == (not dealt)


def test_a_row_may_give_its_round_and_its_outcome(read):
    seen = seen_in(read("round,name,type,roll,total,target,AC,result\n2,A,Attack,9,13,Ogre,11,hit"))
    assert seen[0] == RoundSeen(round=2)
    assert seen[2] == OutcomeSeen(
        actor="A", target="Ogre", label="Attack", amount=13, natural=9, needs=11, result="success"
    )


@pytest.mark.parametrize(
    ("heading", "cells", "evenings"),
    [
        ("session", ["1", "", "2"], ["Session 1", "Session 1", "Session 2"]),
        ("date", ["2.3.2024", '"Mar 2, 2024"', "45353"], ["2024-03-02"] * 3),
        ("date", ["2/3/2024", "16/3/2024"], ["2024-03-02", "2024-03-16"]),
        ("date", ["Sat 2/3/2024", "Sat 16/3/2024"], ["2024-03-02", "2024-03-16"]),
        ("date", ["2/3/2024"], ["2/3/2024"]),
    ],
)
def test_sessions_or_dates_name_the_evenings(read, heading, cells, evenings):
    record = read(f"{heading},name,roll\n" + "".join(f"{cell},A,5\n" for cell in cells))
    assert [message.evening for message in record.messages] == evenings
    assert not record.has_unique_ids


def test_a_date_and_a_time_give_a_time_in_a_workbook_too(read):
    rows = [["date", "time", "name", "roll"], [date(2024, 3, 2), time(19, 5), "A", 5]]
    (typed,), (saved,) = read(sheet_csv(rows)).messages, read(sheet_workbook(Rolls=rows)).messages
    assert typed == saved
    assert typed.time == datetime(2024, 3, 2, 19, 5)


def test_a_workbook_s_sheets_with_the_same_columns_are_evenings(read):
    record = read(sheet_workbook(Sums=[["Player", "Total"], ["Zoë", 40]], One=ROWS, Two=ROWS))
    assert [message.evening for message in record.messages] == ["One", "One", "Two", "Two"]
    assert "Sheets with other columns were not read: 'Sums'." in record.notes


def test_a_row_whose_cells_have_slipped_is_skipped(read):
    (message,) = read("name,nat,total\nAsha,2,17,20\n").messages
    assert (message.seen, "more cells" in message.skipped) == ((), True)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("who,action,target,dice\nA,attack,B,4 4\n", "line 1: this is a table log.*audit"),
        ("actor,action,target,dice\nA,attack,B,4 4\n", "line 1: this is a table log.*audit"),
        ("type,total\nAttack,4\n", "log: there is no header"),
        ("name,roll\n", "no roll below it"),
        ("name,roll,Roll\nA,1,2\n", "line 1: two columns are called 'roll'"),
        ("name,roll\nA,Stealth\n", "line 1: no column holds the numbers"),
        (CLEAN + "Asha,1", "line 4: the file is cut off"),
        (CLEAN + 'Asha,1,"2\nBram,1,2\n', "line 4: a cell starts with a quote"),
        (sheet_workbook(Rolls=ROWS)[:-30], "log: this workbook is damaged"),
        (b"\xd0\xcf\x11\xe0", "old Excel file"),
    ],
    ids=range(10),
)
def test_what_is_no_whole_roll_sheet_is_refused(read, content, words):
    assert roll_sheets.recognises(content.encode() if isinstance(content, str) else content)
    with pytest.raises(TurnwrightError, match=words):
        read(content)


@pytest.mark.parametrize("heading", ["date", "session"])
def test_a_remark_on_a_row_of_its_own_names_no_evening(read, heading):
    record = read(f"{heading},name,roll\n2024-03-02,A,5\nwe think it was the butler,,\n,A,6\n")
    assert {message.evening for message in record.messages} == {"2024-03-02"}


def test_an_evening_under_one_date_may_run_past_midnight(read):
    rows = "2024-03-02,23:50,A,5\n,00:10,A,6\n2024-03-02,00:20,A,7\n2024-03-09,01:00,A,8\n"
    record = read(f"date,time,name,roll\n{rows}")
    assert [message.time.day for message in record.messages] == [2, 3, 3, 9]


def test_a_refused_workbook_leaves_the_warning_filters_as_they_were(read):
    before = list(warnings.filters)
    with pytest.raises(TurnwrightError, match="two columns") as kept:
        read(sheet_workbook(Rolls=[["name", "roll", "Roll"], ["A", 1, 2]]))
    assert kept.value and warnings.filters == before


def test_full_width_letters_read_as_plain_ones(read):
    rows = [["Player", "Type", "Nat", "Secret"], ["Zoë", "Attack", 17, "no"]]
    widened = {code: code + 0xFEE0 for code in range(ord("A"), ord("z") + 1)}
    wide = [
        [cell if cell in ("Zoë", 17) else cell.translate(widened) for cell in row] for row in rows
    ]
    [roll], [plain] = (rolls_in(read(sheet_csv(each))) for each in (wide, rows))
    assert (roll.purpose, roll.secret, roll.dice) == ("attack", False, plain.dice)
