"""Dice that fall as a log says they did."""

from collections.abc import Sequence

from engine.dice import Expression, KeyedDice, Reading, Roll
from engine.effects.resolving.carried_dice import Overseer, Step
from engine.effects.resolving.frames import AnyFrame, Judge, Typed
from engine.effects.resolving.judging import point_for_a_tie
from engine.effects.resolving.stack import Stack
from engine.mechanics.rolls import DAMAGE
from events.event import Event, Terms
from events.kinds.combat import Attempted, Rolled


class LoggedDice(KeyedDice):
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


class OverseeingDice(LoggedDice, Overseer):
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
        places = [at for at, event in enumerate(self._logged) if attempts_like(attempt, [event])]
        own = places[len(attempts_like(attempt, self.made)) :]
        return bool(own) and any(at > own[0] and at not in self.left for at in self._tests)


def attempts_like(attempt: Event, events: Sequence[Event]) -> list[Attempted]:
    assert type(attempt) is Attempted
    who = attempt.actor, attempt.target, attempt.rule
    return [e for e in events if type(e) is Attempted and (e.actor, e.target, e.rule) == who]
