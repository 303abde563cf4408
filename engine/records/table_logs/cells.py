"""Turns the text of one cell into its value."""

import re

from engine.dice.noted import TOTAL, Note
from engine.records.spreadsheets.cell_text import DASHES, plain
from engine.records.spreadsheets.faults import UnreadableError
from engine.records.spreadsheets.limits import MAX_CELL_LENGTH
from engine.records.table_logs.cell_table import Cell, Mangled
from engine.records.table_logs.rolls import readings_in, rolls_in
from engine.typed_text import quoted
from events.command import Group, Result
from events.event import Point

NUMBER = r"[+-]?[0-9]{1,9}"
POINT = rf"[(\[]? ?({NUMBER})(?: ?[,;] ?| )({NUMBER}) ?[)\]]?"
FORMULA_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?]|#+)|Err:[0-9]+")
DAY, MONTH = r"(?:[012]?\d|3[01])", r"(?:0?\d|1[012])"
# What dice and positions look like in a CSV file, once a spreadsheet has reinterpreted them.
MANGLINGS = {
    "a date": re.compile(
        rf"(({DAY}[/.-]{MONTH}|{MONTH}[/.-]{DAY})[/.-](19|20)?\d\d"
        rf"|(19|20)\d\d[/.-]{MONTH}[/.-]{DAY})([ T]\d\d?:.*)?"
        r"|\d\d?[ ./-]+[^\W\d]{3,9}\.?([ /-]\d{2,4})?|[^\W\d]{3,9}\.?[/-]\d{1,4}|0\d/\d\d"
    ),
    "a time": re.compile(r"\d\d?:\d\d(:\d\d)?( ?[AP]M)?", re.IGNORECASE),
    "a rounded number": re.compile(r"\d([.,]\d+)?E\+?\d+", re.IGNORECASE),
    "a decimal": re.compile(r"\d+\.\d+"),
}
# "3 hits" has the shape of "3 June".
READING = re.compile(r".*\b(hits?|success(es)?|doubles?|total|natural|nat)\b.*", re.IGNORECASE)
# A change to a number is hp=+3, hp+=3 or hp=+=3. Autocorrect makes a dash of the minus.
SIGN = "[-+–—]"
RESULT = re.compile(
    rf"(?:(?P<name>[^=,;]+)\. ?)?"
    rf"(?:(?P<place>at) ?= ?{POINT}|(?P<field>\w+) ?"
    rf"(?:(?P<sign>{SIGN} ?=|= ?{SIGN}=?) ?(?=[0-9])|==? ?)(?P<value>[^\s=,;+]+))"
    r"(?:[\s,;+/]+|$)",
    re.IGNORECASE,
)
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def read_text(cell: Cell) -> str:
    """The cell on one line. A lone dash is how people write "nothing"."""
    if isinstance(cell, Mangled):
        raise _mangled(cell.what)
    _check_length(cell)
    if FORMULA_ERROR.fullmatch(cell):
        raise _mangled(f"an error ({quoted(cell)})")
    return "" if cell in DASHES else plain(cell)


def read_note(cell: Cell) -> str:
    """A note decides nothing, so even a mangled one is kept."""
    text = cell.what if isinstance(cell, Mangled) else cell
    _check_length(text)
    return text


def read_required(cell: Cell) -> str:
    if text := read_text(cell):
        return text
    raise UnreadableError("this cell is empty. Every row says who acted, and with which action.")


def read_names(cell: Cell) -> tuple[str, ...]:
    return tuple(name for part in read_text(cell).split("+") if (name := part.strip()))


def read_number(cell: Cell) -> int | None:
    text = read_text(cell)
    if text and not re.fullmatch(NUMBER, text):
        raise UnreadableError(f"{quoted(text)} is not a whole number of at most 9 digits.")
    return int(text) if text else None


def read_round(cell: Cell) -> int | None:
    number = read_number(cell)
    if number is not None and number < 1:
        raise UnreadableError(f"there is no round {number}. Rounds count from 1.")
    return number


def read_point(cell: Cell) -> Point | None:
    text = _unmangled(cell)
    if match := re.fullmatch(POINT, text):
        return int(match[1]), int(match[2])
    if text:
        raise UnreadableError(
            f"{quoted(text)} is not a position. Write x and y with a space between: 3 4."
        )
    return None


def read_rolls(cell: Cell, sides: int) -> tuple[Group, ...]:
    """One group for each roll: its faces, or a reading in words."""
    return rolls_in(_unmangled(cell, but=READING), sides)


def read_dice(cell: Cell, sides: int) -> tuple[tuple[int, ...], ...]:
    """Where only faces will do."""
    return tuple(map(_faces_alone, read_rolls(cell, sides)))


def _faces_alone(group: Group) -> tuple[int, ...]:
    if not isinstance(group, str):
        return group
    name, amount, faces = Note.stored_as(group)
    if not faces or name != TOTAL:
        raise UnreadableError(
            f"{quoted(group)} is not a list of faces, and only faces will do here."
        )
    if amount != sum(faces):
        raise UnreadableError(f"{' + '.join(map(str, faces))} is {sum(faces)}, and not {amount}.")
    return faces


def read_readings(cell: Cell, name: str) -> list[Note | None]:
    """For a column that is named for a reading: one for each roll that it gives."""
    return readings_in(_unmangled(cell, but=READING), name)


def read_results(cell: Cell) -> tuple[Result, ...]:
    text = read_text(cell)
    results, position = [], 0
    while position < len(text):
        match = RESULT.match(text, position)
        if not match:
            raise UnreadableError(
                f"{quoted(text[position:])} is not a result. "
                "Write what the table applied as damage=7, Orc.hp=3, Orc.hp=-7 or Orc.prone=true."
            )
        name = match["name"].strip() if match["name"] else None
        if match["place"]:
            results.append(Result(name, "at", (int(match[3]), int(match[4]))))
        else:
            value = _read_value(match["value"])
            if match["sign"]:
                value = f"{'+' if '+' in match['sign'] else '-'}{value}"
            results.append(Result(name, match["field"].lower(), value))
        position = match.end()
    return tuple(results)


def _read_value(text: str) -> int | bool | str:
    if re.fullmatch(r"[+-]?[0-9.]+", text) and (number := read_number(text)) is not None:
        return number
    return TRUTHS.get(text.lower(), text)


def _check_length(text: str) -> None:
    if len(text) > MAX_CELL_LENGTH:
        raise UnreadableError(f"a cell has at most {MAX_CELL_LENGTH:,} characters.")


def _unmangled(cell: Cell, but: re.Pattern[str] | None = None) -> str:
    text = read_text(cell)
    for what, pattern in MANGLINGS.items():
        if pattern.fullmatch(text) and not (but and but.fullmatch(text)):
            raise _mangled(f"{what} ({quoted(text)})")
    return text


def _mangled(what: str) -> UnreadableError:
    return UnreadableError(
        f"the spreadsheet seems to have turned this cell into {what}. Format the column as "
        "Text, or start the cell with an apostrophe, and type it again with spaces between numbers."
    )
