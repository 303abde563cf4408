"""What a table notes of a roll in place of its faces, and the throws that such a note leaves."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb
from typing import NamedTuple

from engine.dice.counting import MOST_THROWS, Faces
from engine.dice.distribution import UnknownOddsError, limit_work
from engine.dice.expression import DiceTerm, dice_in
from engine.dice.readings import MINUS, Reading, best_double
from engine.dice.typed import WrongDiceError
from engine.words import counted, spaced

# Any roll has these: all that it came to, bonus included; and what its first dice alone gave.
TOTAL, NATURAL = "total", "natural"
HITS, DOUBLE = "hits", "double"
_STORED = re.compile(
    r"(?:([0-9 ]{1,999}) = )?(?:(-?[0-9]{1,9}) hits?|(\D{1,60}?) (-?[0-9]{1,9}))", re.ASCII
)
# Up to so many, throws are told apart by the order of their faces too.
_FEW_THROWS = 250


class Note(NamedTuple):
    """A reading such as "3 hits". With `faces`, it is what the table made of them."""

    name: str
    amount: int
    faces: Faces = ()

    def __str__(self) -> str:
        """As a command holds it."""
        words = counted(self.amount, "hit") if self.name == HITS else f"{self.name} {self.amount}"
        return f"{' '.join(map(str, self.faces))} = {words}" if self.faces else words

    @classmethod
    def stored_as(cls, text: str) -> "Note":
        if not (match := _STORED.fullmatch(text)):
            raise WrongDiceError(f"'{text[:40]}' is no reading of a roll.")
        faces = tuple(map(int, (match[1] or "").split()))
        return cls(match[3] or HITS, int(match[2] or match[4]), faces)

    def is_result_of(self, reading: Reading) -> bool:
        """Whether it gives the very number that the rules read from such dice."""
        name = spaced(reading.name).casefold()
        if self.name == HITS:
            return HITS in name or "success" in name
        return self.name in (TOTAL, NATURAL, name) or (self.name == DOUBLE and DOUBLE in name)


class Questions(NamedTuple):
    """What the rules ask of a roll's faces. Throws that answer alike need not all be tried."""

    # How many dice show each of these; and the most that are alike, from each of those up.
    showing: Faces = ()
    alike: Faces = ()
    # A game's own code reads them, so it could be anything.
    anything: bool = False

    def answers(self, faces: Faces) -> tuple[int, ...]:
        if self.anything:
            return faces
        alike = (max((faces.count(f) for f in faces if f >= n), default=0) for n in self.alike)
        return (*map(faces.count, self.showing), *alike)


class Fall(NamedTuple):
    """One way for a term's dice to fall. It has faces only if the rules ask about them."""

    amount: int
    faces: Faces = ()


def falls_of(term: DiceTerm, questions: Questions) -> Sequence[Fall]:
    """From the lowest result up. Raises `UnknownOddsError` if there are too many."""
    if not any(questions):
        return [Fall(amount) for amount in term.odds().ways]
    return _distinct_falls(term.reading, dice_in(term.pool), term.sides, questions)


@lru_cache(maxsize=64)
def _distinct_falls(reading: Reading, count: int, sides: int, questions: Questions) -> list[Fall]:
    falls: dict[tuple[int, ...], Fall] = {}
    for faces in _throws(reading, count, sides):
        amount = reading.read(faces)
        falls.setdefault((amount, *questions.answers(faces)), Fall(amount, faces))
    return [falls[key] for key in sorted(falls)]


def _throws(reading: Reading, count: int, sides: int) -> Iterator[Faces]:
    if reading.rethrows or comb(count + sides - 1, count) * max(count, 10) > MOST_THROWS * 10:
        raise UnknownOddsError(f"{count}d{sides} can fall in too many ways to try each one.")
    if sides**count <= _FEW_THROWS:
        return product(range(1, sides + 1), repeat=count)
    return combinations_with_replacement(range(1, sides + 1), count)


def fitting(
    note: Note, terms: Sequence[DiceTerm], bonus: int, questions: Questions
) -> list[tuple[Fall, ...]]:
    """Each fall of the first term that the note allows, with one of the others' to go with it."""
    first, *others = terms
    if not note.is_result_of(first.reading):
        return [(fall,) for fall in _with_double(first, note.amount, questions)]
    wanted, rests = amount_meant(note, first, bonus), _sums_of(others)
    falls = falls_of(first, questions)
    return [(fall, *rests[wanted - fall.amount]) for fall in falls if wanted - fall.amount in rests]


def amount_meant(note: Note, first: DiceTerm, bonus: int) -> int:
    """Of the dice alone. Nobody writes a minus before a die that is taken off."""
    if first.reading.name.startswith(MINUS) and not bonus:
        return -abs(note.amount)
    return note.amount - bonus


def _with_double(term: DiceTerm, face: int, questions: Questions) -> list[Fall]:
    falls: dict[tuple[int, ...], Fall] = {}
    for faces in _throws(term.reading, dice_in(term.pool), term.sides):
        if best_double(faces) == face:
            fall = Fall(term.reading.read(faces), faces if any(questions) else ())
            falls.setdefault((fall.amount, *questions.answers(faces)), fall)
    return [falls[key] for key in sorted(falls)]


def _sums_of(terms: Sequence[DiceTerm]) -> dict[int, tuple[Fall, ...]]:
    sums: dict[int, tuple[Fall, ...]] = {0: ()}
    for amounts in (term.odds().ways for term in terms):
        limit_work(len(sums) * len(amounts), 0)
        sums = {total + n: (*falls, Fall(n)) for total, falls in sums.items() for n in amounts}
    return sums
