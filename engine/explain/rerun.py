"""Plays a logged command again, to learn from the rules what its rolls meant.

A log holds only the name of a way to read dice, and only the total that an attempt came to. The
rules hand the dice the reading itself, and with other faces they show what else could have come.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple, NoReturn

from attrs import evolve

from engine.audit.conditions import placed
from engine.dice import Distribution, Expression, KeyedDice, Reading, Roll, dice_in
from engine.dice.readings import MOST_SIDES
from engine.dice.words import reading_named
from engine.effects.resolving.carried_dice import Overseer, Step
from engine.effects.resolving.frames import AnyFrame, Judge, Typed
from engine.effects.resolving.judging import point_for_a_tie
from engine.effects.resolving.resolver import program_of
from engine.effects.resolving.stack import Stack
from engine.kernel.decide import resolve
from engine.kernel.game import Game
from engine.kernel.reproduce import INPUTS
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from engine.mechanics.rolls import DAMAGE
from events.command import Command, Details
from events.event import Event, Terms
from events.kinds.combat import Attempted, Rolled
from events.kinds.effects import Offered
from events.kinds.table import Asked, Declared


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


class _OverseeingDice(_LoggedDice, Overseer):
    """Under data rules they also collect the events, which are then kept if a later rule fails.

    They stop at a test that the log has no dice for by then, since nothing after it is known.
    """

    def __init__(self, rolls: dict[int, Rolled], events: Sequence[Event]) -> None:
        super().__init__(rolls)
        self.made: list[Event] = []
        # For each contest, by its place in `made`: 1 if a tie would be the other side's, or 0.
        self.ties: dict[int, int] = {}
        self._tests = {at for at, roll in rolls.items() if roll.purpose != DAMAGE}
        self._logged, self._is_astray = events, False

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        left = len(self.left)
        rolled = super().roll(roller, purpose, pool, reading, rule, sides)
        self._is_astray |= purpose != DAMAGE and len(self.left) == left
        return rolled

    def oversee(self, stack: Stack, frame: AnyFrame, step: Step) -> list[Event]:
        # The dice that were typed are among the logged ones.
        events = [] if isinstance(frame, Typed) else step(stack, frame)
        for event in events:
            if type(event) is Attempted and (self._is_astray or self._has_read_ahead(event)):
                raise LookupError("The attempt rests on dice that were not thrown for it.")
            if type(event) is Attempted and isinstance(frame, Judge) and frame.opposed:
                self.ties[len(self.made)] = point_for_a_tie(frame)
            self.made.append(event)
        return events

    def _has_read_ahead(self, attempt: Attempted) -> bool:
        """Whether it has taken a roll which, in the log, came only after it."""
        places = [at for at, event in enumerate(self._logged) if _attempts_like(attempt, [event])]
        own = places[len(_attempts_like(attempt, self.made)) :]
        return bool(own) and any(at > own[0] and at not in self.left for at in self._tests)


class Rerun:
    """Of the events of one step, given the state `before` them. `at` is a place among those.

    Where offers break into a command, the events go on through all their answers.

    A ruleset's code is run on throws that it may never have met, so whatever it raises only means
    that the answer is not known.
    """

    def __init__(self, before: State, events: Sequence[Event]) -> None:
        self._before, self.events = before, events
        self.rolls = {at: event for at, event in enumerate(events) if type(event) is Rolled}
        self._played: dict[Changes, list[Event]] = {}
        self._dice = self._dice_showing(dict(self.rolls))
        if self.rolls:
            self._played[()] = self._play(self._dice)

    def _dice_showing(self, rolls: dict[int, Rolled]) -> _LoggedDice:
        has_stack = self._before.rules.resolver is not None
        return _OverseeingDice(rolls, self.events) if has_stack else _LoggedDice(rolls)

    def _play_with_answers(self, declared: Declared, dice: _OverseeingDice) -> None:
        """Each offer gets the answer that it got in the log, and a new one is let pass."""
        game = Game(self._before.rules, b"", self._before.copy())
        game.dice, given = dice, defaultdict(list)
        for offer, answer in _answers_in(self.events):
            given[_question(offer)].append(answer)
        command = placed(self._before, declared.command, declared.details or Details())
        game.commit(command, resolve(game.state, command, dice))
        while asked := game.state.offer:
            command = (given[_question(asked)] or answers_to(asked)).pop(0)
            game.commit(command, resolve(game.state, command, dice))

    def rests_on_answers(self, at: int) -> bool:
        """Whether, on any throw that has been tried, someone could react before an attempt."""
        logged = self.events[at]
        earlier = len(_attempts_like(logged, self.events[:at]))
        return any(
            type(event) is Offered
            and event.trigger in _AS_A_ROLL_IS_SETTLED
            and len(_attempts_like(logged, made[:place])) == earlier
            for made in self._played.values()
            for place, event in enumerate(made)
        )

    def _play(self, dice: _LoggedDice) -> list[Event]:
        declared, made = self.events[0], []
        if type(declared) is Declared and isinstance(dice, _OverseeingDice):
            with suppress(Exception):
                self._play_with_answers(declared, dice)
            return dice.made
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

    def point_for_a_tie(self, at: int) -> int | None:
        """What a contest needs beyond the other side's total. None for any other attempt."""
        dice, logged = self._dice, self.events[at]
        if not isinstance(dice, _OverseeingDice):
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
            self._played[changes] = self._play(self._dice_showing(self.rolls | dict(changes)))
        logged = self.events[at]
        earlier = len(_attempts_like(logged, self.events[:at]))
        return next(iter(_attempts_like(logged, self._played[changes])[earlier:]), None)


class Reruns:
    """Follows a log, to give each step's rolls the command that they go back to."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._command: tuple[int, State] | None = None

    def see(self, seq: int, state: State) -> None:
        """Call it for every event, with the state before it."""
        if state.rules.resolver and isinstance(event := self._events[seq], INPUTS):
            if not (state.offer and self._command and _is_answer(state, event)):
                is_command = type(event) is Declared and event.action != "undo"
                self._command = (seq, state.copy()) if is_command else None

    def of(self, seq: int, stop: int, before: State) -> tuple[Rerun, int]:
        """For the step that has just been seen to start. With it, the seq of its first event."""
        if self._command is None:
            return Rerun(before, self._events[seq:stop]), seq
        first, state = self._command
        while stop < len(self._events) and (
            not isinstance(self._events[stop], INPUTS) or _is_answer(state, self._events[stop])
        ):
            stop += 1
        return Rerun(state, self._events[first:stop]), first


def _is_answer(state: State, event: Event) -> bool:
    action = state.rules.actions.get(event.action) if isinstance(event, Asked) else None
    return bool(action and action.answers)


def _answers_in(events: Sequence[Event]) -> Iterator[tuple[Offered, Command]]:
    offer = None
    for event in events:
        if type(event) is Declared and offer:
            yield offer, event.command
        if isinstance(event, Declared | Offered):
            offer = event if type(event) is Offered else None


def _question(offer: Offered) -> tuple[object, ...]:
    return offer.actor, offer.trigger, offer.options, offer.source, offer.target


def _settles_by_faces(state: State) -> bool:
    """Whether a data rule reads the faces as a roll is settled. An offer loses `_NO_FACES`."""
    on = program_of(state).on if state.rules.resolver else {}
    heard = (each for name in _AS_A_ROLL_IS_SETTLED for each in on.get(name, ()))
    return any(word in repr(each.clause) for each in heard for word in ("dice_showing", "alike"))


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
