"""Plays a logged command again, to learn from the rules what its rolls meant.

A log holds only the name of a way to read dice, and only the total that an attempt came to. The
rules hand the dice the reading itself, and with other faces they show what else could have come.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple, cast

from attrs import evolve

from engine.audit.conditions import placed
from engine.dice import Distribution, Expression, Faces, KeyedDice, Reading, Roll, dice_in
from engine.dice.readings import MOST_SIDES
from engine.dice.words import reading_named
from engine.kernel.decide import resolve
from engine.kernel.game import Game
from engine.kernel.state import State
from events.command import Details
from events.event import Event, Terms
from events.kinds.combat import Attempted, Rolled
from events.kinds.table import Declared

# Stands for the faces where only a result is tried, so that a rule which looks at them fails.
_NO_FACES = cast(Faces, None)
_MOST_TRIALS = 2_000
# Rolls put in the place of logged ones, by their place among a step's events.
Changes = tuple[tuple[int, Rolled], ...]
# A roll as it could have been, and how many throws give it.
Variant = tuple[Rolled, int]


class Alternative(NamedTuple):
    """One way that an attempt could have gone: the dice's sum, and how many throws give it."""

    rolled: int
    ways: int
    attempt: Attempted


class _LoggedDice(KeyedDice):
    """Gives back the logged rolls, and notes how each is read."""

    def __init__(self, rolls: dict[int, Rolled]) -> None:
        super().__init__(b"rerun")
        self.left = rolls
        self.readings: dict[int, Reading] = {}
        self.expressions: list[Roll] = []

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        asked = roller, purpose, reading.name, sides
        for at, logged in self.left.items():
            if (logged.actor, logged.purpose, logged.reading, logged.sides) == asked:
                self.readings[at] = reading
                return self.left.pop(at)
        return super().roll(roller, purpose, pool, reading, rule, sides)

    def roll_expression(self, roller: str, purpose: str, expression: Expression, rule: str) -> Roll:
        self.expressions.append(super().roll_expression(roller, purpose, expression, rule))
        return self.expressions[-1]


class Rerun:
    """Of the events of one step, given the state `before` them. `at` is a place among those.

    A ruleset's code is run on throws that it may never have met, so whatever it raises only means
    that the answer is not known.
    """

    def __init__(self, before: State, events: Sequence[Event]) -> None:
        self._before, self.events = before, events
        self.rolls = {at: event for at, event in enumerate(events) if type(event) is Rolled}
        self._played: dict[Changes, list[Event]] = {}
        self._dice = _LoggedDice(dict(self.rolls))
        if self.rolls:
            self._played[()] = self._play(self._dice)

    def _play(self, dice: _LoggedDice) -> list[Event]:
        declared, made = self.events[0], []
        if type(declared) is Declared:
            with suppress(Exception):
                command = placed(self._before, declared.command, declared.details or Details())
                made = resolve(self._before, command, dice)
                if dice.left and self._before.rules.actions[declared.action].then:
                    game = Game(self._before.rules, b"", self._before.copy())
                    game.dice = dice
                    game.commit(command, made)
                    return game.events
        return made

    def reading(self, at: int) -> Reading | None:
        """None unless it gives the logged result from the logged faces."""
        roll = self.rolls[at]
        with suppress(Exception):
            reading = self._dice.readings.get(at) or reading_named(roll.reading, roll.sides)
            if reading and reading.read(roll.faces) == roll.amount:
                return reading
        return None

    def odds(self, at: int) -> Distribution | None:
        return odds_of(self.reading(at), dice_in(self.rolls[at].pool), self.rolls[at].sides)

    def expression(self, at: int) -> Roll | None:
        """The roll of which it is one term."""
        logged = self.rolls[at]
        return next((r for r in self._dice.expressions if any(e is logged for e in r.events)), None)

    def basis(self, at: int) -> list[int]:
        """The rolls that the amount of an attempt depends on."""
        return [place for place in self.rolls if place < at and self._ends(at, place)]

    def direction(self, place: int) -> int:
        """1 if the roller's attempt wants a high result, -1 if a low one, and 0 if none shows."""
        for at, event in enumerate(self.events):
            if at > place and type(event) is Attempted and event.actor == self.rolls[place].actor:
                if (ends := self._ends(at, place)) and ends[0].success != ends[1].success:
                    return ends[1].success - ends[0].success
        return 0

    def _ends(self, at: int, place: int) -> tuple[Attempted, Attempted] | None:
        """An attempt with a roll's lowest result and with its highest, if its amounts differ."""
        if not (odds := self.odds(place)):
            return None
        ends = (evolve(self.rolls[place], amount=end(odds.ways)) for end in (min, max))
        low, high = (self._attempt(at, ((place, roll),)) for roll in ends)
        return (low, high) if low and high and low.amount != high.amount else None

    def trials(self, at: int, basis: Sequence[int]) -> list[Alternative] | None:
        """An attempt with each result of those rolls, or each throw if the rules look at faces.

        None if there are too many, or if the rules do not make the attempt as it is logged.
        """
        if self._attempt(at, ()) != self.events[at]:
            return None
        for variants in (self._each_result, self._each_throw):
            choices = [list(variants(place)) for place in basis]
            if trials := self._try(at, basis, choices):
                return trials
        return None

    def _try(
        self, at: int, basis: Sequence[int], choices: list[list[Variant]]
    ) -> list[Alternative]:
        trials = []
        for chosen in product(*choices) if prod(map(len, choices)) <= _MOST_TRIALS else ():
            rolls, ways = zip(*chosen, strict=True)
            if not (attempt := self._attempt(at, tuple(zip(basis, rolls, strict=True)))):
                return []
            trials.append(Alternative(sum(roll.amount for roll in rolls), prod(ways), attempt))
        return trials

    def _each_result(self, at: int) -> Iterator[Variant]:
        if odds := self.odds(at):
            for result, ways in odds.ways.items():
                yield evolve(self.rolls[at], faces=_NO_FACES, amount=result), ways

    def _each_throw(self, at: int) -> Iterator[Variant]:
        roll, reading, odds = self.rolls[at], self.reading(at), self.odds(at)
        if reading and odds and not reading.rethrows and odds.throws <= _MOST_TRIALS:
            for faces in product(range(1, roll.sides + 1), repeat=dice_in(roll.pool)):
                yield evolve(roll, faces=faces, amount=reading.read(faces)), 1

    def _attempt(self, at: int, changes: Changes) -> Attempted | None:
        """What becomes of the logged attempt, which is known by who makes it on whom."""
        if changes not in self._played:
            self._played[changes] = self._play(_LoggedDice(self.rolls | dict(changes)))
        logged = self.events[at]
        earlier = len(_attempts_like(logged, self.events[:at]))
        return next(iter(_attempts_like(logged, self._played[changes])[earlier:]), None)


def _attempts_like(attempt: Event, events: Sequence[Event]) -> list[Attempted]:
    assert type(attempt) is Attempted
    who = attempt.actor, attempt.target, attempt.rule
    return [e for e in events if type(e) is Attempted and (e.actor, e.target, e.rule) == who]


def odds_of(reading: Reading | None, count: int, sides: int) -> Distribution | None:
    """None if they are past the limits, or if the reading fails on some throw."""
    with suppress(Exception):
        if reading and 1 <= sides <= MOST_SIDES:
            return reading.odds(count, sides)
    return None
