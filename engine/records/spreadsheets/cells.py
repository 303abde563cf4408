"""Turns the text of one cell into its value."""

import re

from engine.records.spreadsheets.cell_table import Cell, Mangled, UnreadableError
from engine.records.spreadsheets.limits import MAX_CELL_LENGTH, MAX_DICE_IN_ROLL
from engine.records.spreadsheets.names import quoted
from events.command import Result
from events.event import Point

NUMBER = r"[+-]?[0-9]{1,9}"
POINT = rf"[(\[]? ?({NUMBER})(?: ?[,;] ?| )({NUMBER}) ?[)\]]?"
# A whole number, as a column of decimals or of powers of ten shows it: 652.0 or 6.52E+02.
ZERO_DECIMALS = re.compile(r"([+-]?[0-9]+)\.0{1,2}")
SCIENTIFIC = re.compile(r"(-?[0-9])(?:[.,]([0-9]+))?E\+([0-9]{2})", re.IGNORECASE)
# Full-width letters and digits, and the typographer's minus.
PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
DASHES = ("-", "–", "—")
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
    return "" if cell in DASHES else _plain_number(" ".join(cell.translate(PLAIN).split()))


def _plain_number(text: str) -> str:
    """The digits of a whole number that has lost none to its format. Other text is unchanged."""
    if match := ZERO_DECIMALS.fullmatch(text):
        return match[1]
    if match := SCIENTIFIC.fullmatch(text):
        decimals, power = match[2] or "", int(match[3])
        if len(decimals) >= power and not decimals[power:].strip("0"):
            return match[1] + decimals[:power]
    return text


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


def read_dice(cell: Cell, sides: int) -> tuple[tuple[int, ...], ...]:
    text = _unmangled(cell)
    if not re.fullmatch(r"[0-9 ,;/]*", text):
        raise UnreadableError(
            f"{quoted(text)} is not a list of faces. Write them with spaces, "
            "and / between rolls: 6 5 2 / 4 1."
        )
    return tuple(_read_roll(roll, sides) for roll in text.split("/")) if text else ()


def _read_roll(roll: str, sides: int) -> tuple[int, ...]:
    # 12 is two dice when no die has a two-digit face, and one die otherwise.
    faces = re.findall("[0-9]" if sides < 10 else "[0-9]+", roll)
    if len(faces) > MAX_DICE_IN_ROLL:
        raise UnreadableError(f"a roll has at most {MAX_DICE_IN_ROLL} dice.")
    for face in faces:
        if not 1 <= int(face) <= sides:
            hint = " Put a space between dice." if len(face) > 1 else ""
            raise UnreadableError(
                f"{quoted(roll.strip())} has the face {face[:20]}, "
                f"but these dice show 1 to {sides}.{hint}"
            )
    return tuple(map(int, faces))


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


def _unmangled(cell: Cell) -> str:
    text = read_text(cell)
    for what, pattern in MANGLINGS.items():
        if pattern.fullmatch(text):
            raise _mangled(f"{what} ({quoted(text)})")
    return text


def _mangled(what: str) -> UnreadableError:
    return UnreadableError(
        f"the spreadsheet seems to have turned this cell into {what}. Format the column as "
        "Text, or start the cell with an apostrophe, and type it again with spaces between numbers."
    )
