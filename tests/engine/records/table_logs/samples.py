"""One clean table log, the rows that it holds, and ways to save it."""

import csv
import io

import openpyxl
import pytest

from engine.records.table_logs import Row, read_table_log
from events.command import Result
from events.errors import TurnwrightError

HEADER = "who,action,target,using,to,dice"
CLEAN = f"""{HEADER},round,modifier,result,note
Asha,move,,,3 3,,1,,,
Asha,attack,Orc+Imp,sword,,6 5 2,1,-1,damage=7,"hard, and fair"
Déï,surrender,Orc,wits+coerce,,5 4 1 1 / 4 2,2,,,très bien
GM,undo,,,,,,,,
"""
ROWS = [
    Row(2, "Asha", "move", to=(3, 3), round=1),
    Row(
        3,
        "Asha",
        "attack",
        ("Orc", "Imp"),
        ("sword",),
        dice=((6, 5, 2),),
        round=1,
        modifier=-1,
        note="hard, and fair",
        result=(Result(None, "damage", 7),),
    ),
    Row(
        4,
        "Déï",
        "surrender",
        ("Orc",),
        ("wits", "coerce"),
        dice=((5, 4, 1, 1), (4, 2)),
        round=2,
        note="très bien",
    ),
    Row(5, "GM", "undo"),
]
CELLS = list(csv.reader(io.StringIO(CLEAN)))


def as_csv(cells, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(cells)
    return text.getvalue()


def workbook_of(cells):
    workbook = openpyxl.Workbook()
    for row in cells:
        workbook.active.append(row)
    return workbook


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def read(content, sides=6):
    return read_table_log(
        content.encode() if isinstance(content, str) else content, "log", sides
    ).rows


def refusal(content, sides=6):
    with pytest.raises(TurnwrightError) as caught:
        read(content, sides)
    return str(caught.value)
