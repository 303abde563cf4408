"""What the rolls of one command meant: their odds, and what other throws would have made of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple, NoReturn

from attrs import evolve

from engine.dice import Distribution, Reading, Roll, dice_in
from engine.dice.readings import MOST_SIDES
from engine.dice.words import reading_named
from engine.effects.resolving.resolver import program_of
from engine.explain.reruns.logged_dice import OverseeingDice, attempts_like
from engine.explain.reruns.playing import play_again
from engine.kernel.state import State
from engine.mechanics.rolls import DAMAGE
from events.event import Event
from events.kinds.combat import Attempted, Rolled
from events.kinds.effects import Offered


class _NoFaces(tuple[int, ...]):
    """Stands for the faces where only a result is tried, so that a rule which reads them fails."""

    def _refuse(self, *arguments: object) -> NoReturn:
        raise TypeError("The faces are not known.")

    __iter__ = __len__ = __getitem__ = __contains__ = count = index = _refuse


_NO_FACES = _NoFaces()
_MOST_TRIALS = 2_000
_AS_A_ROLL_IS_SETTLED = ("after roll", "after attack roll", "after save roll", "about to be hit")
# Rolls put in the place of logged ones, by their place among a step's events.
Changes = tuple[tuple[int, Rolled], ...]
# A roll as it could have been, and how many throws give it.
Variant = tuple[Rolled, int]


class Alternative(NamedTuple):
    """One way that an attempt could have gone: the dice's sum, and how many throws give it."""

    rolled: int
    ways: int
    attempt: Attempted


class Rerun:
    """Of the events of one step, given the state `before` them. `at` is a place among those.

    Where offers break into a command, the events go on through all their answers.

    A ruleset's code is run on throws that it may never have met, so whatever it raises only means
    that the answer is not known.
    """

    def __init__(self, before: State, events: Sequence[Event], first: int) -> None:
        """`first` is the seq of the first event."""
        self._before, self.events, self.first = before, events, first
        self.rolls = {at: event for at, event in enumerate(events) if type(event) is Rolled}
        self._dice, made = play_again(before, events, dict(self.rolls))
        self._played: dict[Changes, list[Event]] = {(): made}

    def rests_on_answers(self, at: int) -> bool:
        """Whether, on any throw that has been tried, someone could react before an attempt."""
        logged = self.events[at]
        earlier = len(attempts_like(logged, self.events[:at]))
        return any(
            type(event) is Offered
            and event.trigger in _AS_A_ROLL_IS_SETTLED
            and len(attempts_like(logged, made[:place])) == earlier
            for made in self._played.values()
            for place, event in enumerate(made)
        )

    def reading(self, at: int) -> Reading | None:
        """None unless it gives the logged result from the logged faces."""
        roll = self.rolls[at]
        with suppress(Exception):
            reading = self._dice.readings.get(at) or reading_named(roll.reading, roll.sides)
            if reading and _could_give(reading, roll):
                return reading
        return None

    def odds(self, at: int) -> Distribution | None:
        return odds_of(self.reading(at), dice_in(self.rolls[at].pool), self.rolls[at].sides)

    def expression(self, at: int) -> Roll | None:
        """The roll of which it is one term."""
        logged = self.rolls[at]
        return next((r for r in self._dice.expressions if any(e is logged for e in r.events)), None)

    def point_for_a_tie(self, at: int) -> int | None:
        """What a contest needs beyond the other side's total. None for any other attempt."""
        dice, logged = self._dice, self.events[at]
        if not isinstance(dice, OverseeingDice):
            return None
        places = [place for place, made in enumerate(dice.made) if made == logged]
        return next(map(dice.ties.get, places[list(self.events[:at]).count(logged) :]), None)

    def basis(self, at: int) -> list[int]:
        """The rolls that the amount of an attempt depends on."""
        earlier = [place for place in self.rolls if place < at]
        return [place for place in earlier if self._ends(at, place) or self._may_bear(at, place)]

    def _may_bear(self, at: int, place: int) -> bool:
        """For a roll just before an attempt, some result of which leads where the log cannot."""
        roll, attempt, odds = self.rolls[place], self.events[at], self.odds(place)
        assert type(attempt) is Attempted
        if self._before.rules.resolver is None or not odds or roll.actor != attempt.actor:
            return False
        between = (e for e in self.events[place:at] if type(e) is Attempted)
        ends = (((place, evolve(roll, amount=end(odds.ways))),) for end in (min, max))
        is_latest = roll.purpose != DAMAGE and all(each.actor != roll.actor for each in between)
        return is_latest and not all(self._attempt(at, each) for each in ends)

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
        for variants in (self._each_result, self._each_throw)[_settles_by_faces(self._before) :]:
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
            rolls = self.rolls | dict(changes)
            _, self._played[changes] = play_again(self._before, self.events, rolls)
        logged = self.events[at]
        earlier = len(attempts_like(logged, self.events[:at]))
        return next(iter(attempts_like(logged, self._played[changes])[earlier:]), None)


def _could_give(reading: Reading, roll: Rolled) -> bool:
    """A table may have noted only the result."""
    if roll.faces or not (count := dice_in(roll.pool)):
        return reading.read(roll.faces) == roll.amount
    return roll.amount in reading.odds(count, roll.sides).ways


def _settles_by_faces(state: State) -> bool:
    """Whether a data rule reads the faces as a roll is settled. An offer loses `_NO_FACES`."""
    on = program_of(state).on if state.rules.resolver else {}
    heard = (each for name in _AS_A_ROLL_IS_SETTLED for each in on.get(name, ()))
    return any(word in repr(each.clause) for each in heard for word in ("dice_showing", "alike"))


def odds_of(reading: Reading | None, count: int, sides: int) -> Distribution | None:
    """None if they are past the limits, or if the reading fails on some throw."""
    with suppress(Exception):
        if reading and 1 <= sides <= MOST_SIDES:
            return reading.odds(count, sides)
    return None
