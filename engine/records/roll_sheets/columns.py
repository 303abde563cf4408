"""Decides which column holds what. If a heading such as "Roll" leaves it open, the cells tell."""

import re
from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from engine.records.dates import is_day_first
from engine.records.formulas import read_formula
from engine.records.roll_sheets import values
from engine.records.roll_sheets.headings import Role, meaning_of, sides_in
from engine.records.roll_sheets.sheets import Row
from engine.records.spreadsheets.faults import UnreadableError
from engine.typed_text import quoted
from engine.words import listed

USUAL_SIDES = 20
_USUAL_SIZES = frozenset({4, 6, 8, 10, 12, 20, 100})
# A column with this many numbers above 20, and this share of them, holds totals and not slips.
_FEWEST_HIGH, _SHARE_HIGH = 3, 0.05
_WORDS: dict[Role, str] = {
    "who": "who rolled",
    "natural": "the die's face",
    "total": "the total",
    "modifier": "the modifier",
    "size": "the dice that were thrown",
    "type": "the kind of roll",
    "label": "the weapon or spell",
    "session": "the evening",
    "date": "the date",
    "time": "the time",
    "round": "the round",
    "target": "the target",
    "needs": "the AC or DC",
    "outcome": "success or failure",
    "damage": "the damage dealt",
    "critical": "whether it was critical",
    "secret": "whether it was secret",
    "dropped": "whether the die was dropped",
    "notes": "table talk, which is searched for a dropped die and not stored",
}
_USUAL: dict[Role, str] = {
    "total": "Total",
    "modifier": "Modifier",
    "type": "Type",
    "session": "Session",
    "secret": "Secret",
}


@frozen
class Columns:
    header: Row
    places: dict[Role, int]
    # Whether a heading such as "Natural" says that its column holds faces, as "Roll" does not.
    names_faces: bool
    day_first: bool | None

    @property
    def sides(self) -> int | None:
        """The die that the heading of the faces names, if it names one."""
        place = self.places.get("natural")
        return None if place is None else sides_in(self.header.cells[place])

    def cells_of(self, row: Row) -> dict[Role, str]:
        return {role: _cell(row, place) for role, place in self.places.items()}

    def notes(self) -> Iterator[str]:
        roles = {place: role for role, place in self.places.items()}
        cells = list(enumerate(self.header.cells))
        read = [f"{quoted(cell)} as {_WORDS[roles[at]]}" for at, cell in cells if at in roles]
        yield f"Columns read: {'; '.join(read)}."
        if ignored := [quoted(cell) for at, cell in cells if cell and at not in roles]:
            yield f"Columns ignored: {', '.join(ignored)}."
            if unused := [_USUAL[role] for role in _USUAL if role not in self.places]:
                yield f"To have one read, call it {listed(map(quoted, unused), 'or')}."
            if "secret" not in self.places:
                yield "No column was read as marking secret rolls, so every roll is an open one."
        if "natural" not in self.places:
            yield (
                "No column was read as the die's own face, so luck cannot be measured. "
                "If one does hold the faces, call it 'Natural'."
            )
        if self.sides is None:
            where = "Where the sheet does not say" if "size" in self.places else "As none is named"
            yield f"{where}, the die was taken for a d{USUAL_SIDES}."


def find_columns(header: Row, sample: Sequence[Row]) -> Columns:
    """`sample` is the sheet's first rows."""
    meanings = [
        (meaning, at) for at, cell in enumerate(header.cells) if (meaning := meaning_of(cell))
    ]
    # Of columns such as "d6" and "d20", the usual die's comes first.
    meanings.sort(key=lambda each: (each[0], sides_in(header.cells[each[1]]) != USUAL_SIDES))
    _refuse_twins(
        header, [at for (role, _), at in meanings if role in ("who", "natural", "total", "unclear")]
    )
    places: dict[Role, int] = {}
    numbers = []
    for (role, _), at in meanings:
        if role != "unclear":
            places.setdefault(role, at)
    names_faces = "natural" in places
    unclear = [at for (role, _), at in meanings if role == "unclear"]
    for at in unclear:
        cells = [cell for row in sample if not values.is_unknown(cell := _cell(row, at))]
        has_rival = len(unclear) > 1 or names_faces
        if told := _told_by(cells, header.cells[at], has_rival=has_rival):
            places.setdefault(told, at)
        elif cells or not has_rival:
            numbers.append(at)
    if numbers and "natural" not in places:
        if (
            len(numbers) > 1
            or "total" in places
            or not _are_totals(header, numbers[0], places, sample)
        ):
            places["natural"] = numbers.pop(0)
    if numbers:
        places.setdefault("total", numbers[0])
    if places.keys().isdisjoint({"natural", "total"}):
        raise UnreadableError(
            "no column holds the numbers that were rolled. Call it 'Natural' or 'Total'.",
            header.line,
        )
    dated = places.get("date", places.get("time"))
    day_first = None if dated is None else is_day_first(_cell(row, dated) for row in sample)
    return Columns(header, places, names_faces, day_first)


def _cell(row: Row, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def _refuse_twins(header: Row, places: list[int]) -> None:
    names = [header.cells[at].casefold() for at in places]
    for name in names:
        if names.count(name) > 1:
            raise UnreadableError(
                f"two columns are called {quoted(name)}. Rename one.", header.line
            )


def _told_by(cells: list[str], heading: str, *, has_rival: bool) -> Role | None:
    """None if the cells are the numbers that were rolled."""

    def mostly(test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)

    if mostly(lambda cell: re.match(r"[0-9]* ?d[0-9%]", cell, re.IGNORECASE)):
        return "size"
    if mostly(values.result_in):
        return "outcome"
    if mostly(lambda cell: cell[0].isalpha() and values.named_face(cell) is None):
        return "type"
    is_die = heading.casefold() in ("die", "dice")
    if is_die and has_rival and cells and all(values.number_in(c) in _USUAL_SIZES for c in cells):
        return "size"
    return None


def _are_totals(header: Row, place: int, places: dict[Role, int], sample: Sequence[Row]) -> bool:
    """Whether a sheet's only column of numbers has the modifiers in it."""
    if "modifier" in places and header.cells[place].casefold() in ("result", "score"):
        return True
    if "size" in places:
        formulas = (read_formula(_cell(row, places["size"])) for row in sample)
        return any(formula and formula.terms and formula.modifier for formula in formulas)
    numbers = [
        number
        for row in sample
        if (number := values.number_in(_cell(row, place))) is not None
        and not ("type" in places and values.is_harm(_cell(row, places["type"])))
    ]
    high = sum(number > (sides_in(header.cells[place]) or USUAL_SIDES) for number in numbers)
    return high >= max(_FEWEST_HIGH, _SHARE_HIGH * len(numbers))
