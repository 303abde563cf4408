"""Which way each of a row's open rolls is taken to have gone, in one trial of it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, NoReturn, TypeVar

from msgspec import Struct, field

from engine.dice import Reading
from engine.dice.expression import DiceTerm
from engine.dice.noted import Fall, Questions
from engine.kernel.rulebook import Rulebook
from events.event import Event, Terms
from events.kinds.combat import Rolled

Option = TypeVar("Option")


class Asked(NamedTuple):
    """A roll that the rules call for, as `Dice.roll` takes it."""

    roller: str
    purpose: str
    pool: Terms
    reading: Reading
    rule: str
    sides: int

    @property
    def term(self) -> DiceTerm:
        return DiceTerm(self.pool, self.sides, self.reading)

    def rolled(self, fall: Fall, term: DiceTerm | None = None) -> Rolled:
        pool, sides, name = (term := term or self.term).pool, term.sides, term.reading.name
        return Rolled(
            self.roller, self.purpose, pool, sides, fall.faces, name, fall.amount, self.rule
        )


class OpenRoll(NamedTuple):
    """One that could have gone in several `ways`. A gap is one that the row says nothing of."""

    roller: str
    purpose: str
    ways: int
    is_gap: bool


class Picks(Struct, omit_defaults=True):
    """How one row's open rolls are taken to go. An offer carries it, so it is plain data."""

    # For each in turn, a place among its ways. Those after them go as low as they can, or as high.
    chosen: tuple[int, ...] = ()
    rest_high: bool = False
    fills_gaps: bool = False
    # After a total, the dice that were added to it have groups of their own.
    is_itemised: bool = False
    questions: Questions = Questions()
    # What a game's own code adds to a roll afterwards, by roller and purpose.
    bonuses: dict[str, int] = field(default_factory=dict)
    # It is played only to find out those two.
    is_probe: bool = False

    # The rest is filled in as the row is played.
    opened: list[OpenRoll] = field(default_factory=list)
    # Some dice can fall in too many ways to be tried.
    is_beyond: bool = False
    # Rolls that are partly or wholly made up, each with what the log is to have for it.
    stand_ins: list[tuple[Rolled, Rolled | None]] = field(default_factory=list)

    def one_of(self, options: Sequence[Option], asked: Asked, *, is_gap: bool) -> Option:
        if len(options) == 1 and not is_gap:
            return options[0]
        place, last = len(self.opened), len(options) - 1
        self.opened.append(OpenRoll(asked.roller, asked.purpose, len(options), is_gap))
        chosen = self.chosen[place] if place < len(self.chosen) else last * self.rest_high
        return options[min(chosen, last)]

    def as_logged(self, events: Iterable[Event]) -> list[Event]:
        logged: list[Event | None] = []
        for event in events:
            pair = next((each for each in self.stand_ins if each[0] == event), None)
            if pair:
                self.stand_ins.remove(pair)
            logged.append(pair[1] if pair else event)
        return [event for event in logged if event]


class FacesReadError(Exception):
    """A rule has looked at the faces of a probe."""


class WatchedFaces(tuple[int, ...]):
    def _refuse(self, *arguments: object) -> NoReturn:
        raise FacesReadError

    __iter__ = __len__ = __getitem__ = __contains__ = count = index = _refuse


@lru_cache(maxsize=8)
def questions_of(rules: Rulebook) -> Questions:
    """Those that its data rules ask."""
    calls = re.findall(r"\b(dice_showing|alike) *\(([^()]*)", rules.resolved_json.decode())
    if not all(face.strip().isdecimal() for _, face in calls):
        return Questions(anything=True)
    showing = {int(face) for name, face in calls if name != "alike"}
    alike = {int(face) for name, face in calls if name == "alike"}
    return Questions(tuple(sorted(showing)), tuple(sorted(alike)))
