"""The loop that works a stack off, and what its steps may ask of it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TypeVar

from engine import limits
from engine.dice import Dice, TypedDice
from engine.effects.program import IdleEffect, Program
from engine.effects.resolving.carried_dice import CarriedDice, NoDiceError, Overseer
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import (
    AnyFrame,
    Ask,
    Fire,
    Frame,
    Hear,
    Recount,
    Scope,
    Step,
    Typed,
    copy_of,
    scope_of,
    to_text,
)
from engine.kernel.state import State
from events.command import Group
from events.event import Event
from events.kinds.combat import Changed, Paid, Recover
from events.kinds.effects import LoopStopped, Offered
from events.kinds.table import Ruled

RULE = "core.offer"
Kind = TypeVar("Kind", bound=Frame)
# It may push frames. Its events are applied before the next frame is taken.
Stepper = Callable[["Stack", Kind], list[Event]]
_STEPPERS: dict[type[Frame], Stepper[Any]] = {}


def steps(kind: type[Kind]) -> Callable[[Stepper[Kind]], Stepper[Kind]]:
    def register(stepper: Stepper[Kind]) -> Stepper[Kind]:
        _STEPPERS[kind] = stepper
        return stepper

    return register


class Stack:
    def __init__(self, program: Program, state: State, dice: Dice, *, can_ask: bool) -> None:
        self.program, self.state, self.dice = program, state, dice
        self._first_dice = dice
        self.frames: list[AnyFrame] = []
        self.can_ask = can_ask
        # The questions that came up where none can be asked.
        self.postponed: list[AnyFrame] = []
        # The actor and the action of the command in progress.
        self.during: tuple[str, str] | None = None
        # As a turn is handed on, the round and the turn from which durations count.
        self.counting_from: tuple[int, str | None] | None = None
        self.is_halted = False
        self.steps = 0

    @property
    def session_dice(self) -> Dice | None:
        dice = self._first_dice
        return dice.behind if isinstance(dice, TypedDice) else dice

    def run(self) -> Iterator[Event]:
        """Until it is empty, or has made an offer. The caller applies each event as it comes."""
        frames = self.frames
        while frames:
            frame, height = frames.pop(), len(frames)
            kind = type(frame)
            # In a crowd, many hear of each moment and do nothing, which is no sign of a loop.
            self.steps += kind is not Hear
            try:
                if isinstance(self.dice, Overseer):
                    events = self.dice.oversee(self, frame, _STEPPERS[kind])
                else:
                    events = _STEPPERS[kind](self, frame)
            except NoDiceError as error:
                frames[height:] = [frame]
                events = [self.ask(error.roller, "dice", {}, Scope(error.roller), error.purpose)]
            if not events:
                continue
            if self.program.watches_resources:
                self.push(*_recounts(self.state, frame, events))
            yield from events
            if type(events[-1]) is Offered:
                return

    def copy(self, dice: Dice) -> "Stack":
        """With a copy of the state, to be played on apart from this one."""
        twin = Stack(self.program, self.state.copy(), dice, can_ask=self.can_ask)
        twin.frames, twin.postponed = [*map(copy_of, self.frames)], [*self.postponed]
        twin.during, twin.counting_from = self.during, self.counting_from
        twin.is_halted, twin.steps = self.is_halted, self.steps
        return twin

    def before(self, frame: AnyFrame, height: int, dice: Dice) -> "Stack":
        """A copy from before the step that is under way, which took `frame` from that height.

        A step rolls before it changes any frame that lies below, so it may ask as it rolls.
        """
        twin = self.copy(dice)
        twin.frames[height:] = [copy_of(frame)]
        twin.steps -= type(frame) is not Hear
        return twin

    def begin_afresh(self, dice: Dice, *, can_ask: bool) -> None:
        """For the next thing that the table does, which has limits of its own."""
        self.frames, self.dice, self.can_ask = [], dice, can_ask
        self.is_halted, self.steps = False, 0

    def push(self, *frames: AnyFrame) -> int:
        """They happen in the order given. Returns the place of the last."""
        place = len(self.frames)
        self.frames += frames[::-1]
        return place

    def then(self, block: str, scopes: list[Scope]) -> list[AnyFrame]:
        effects = self.program.blocks.get(block)
        return [Step(effect, scopes) for effect in effects] if effects and scopes else []

    def firing(self, scope: Scope, *heard: tuple[str, str | None]) -> list[AnyFrame]:
        """A frame for each trigger and its subject, if any rule listens for it."""
        frames: list[AnyFrame] = []
        for trigger, name in heard:
            if name and trigger in self.program.on:
                frames.append(Fire(trigger, name, scope))
        return frames

    def wait(self, frame: AnyFrame, scope: Scope, *heard: tuple[str, str | None]) -> None:
        """Put `frame` under the triggers that may modify it."""
        self.push(*self.firing(scope.but(pending=len(self.frames)), *heard), frame)

    def facts(self, scope: Scope) -> Facts:
        return Facts(self.program, self.state, scope)

    def idle(self, scope: Scope, why: str) -> list[Event]:
        """For an effect that does nothing. The log has no word of it, but `explain` tells why."""
        if (noted := self.program.idle_effects) is not None:
            noted.append(IdleEffect(self.state.seq - 1, scope.rule, why))
        return []

    def overruns(self, scope: Scope) -> list[Event] | None:
        """None while rules may go on setting each other off."""
        if self.is_halted:
            return []
        if len(scope.chain) < limits.TRIGGER_DEPTH and self.steps < limits.RESOLUTION_STEPS:
            return None
        self.is_halted = True
        chain = scope.chain or tuple(filter(None, [scope.rule]))
        repeated = [rule for rule in chain if chain.count(rule) > 1] or chain
        return [LoopStopped(tuple(dict.fromkeys(repeated)), "core.trigger_depth")]

    def ask(
        self,
        name: str,
        asks: Literal["reaction", "choice", "dice"],
        options: dict[str, list[AnyFrame]],
        scope: Scope,
        trigger: str,
        rules: Iterable[str] = (),
    ) -> Offered:
        rest: list[Group] | None = None
        if isinstance(self.dice, TypedDice):
            rest = self.dice.take_rest()
        row = self.dice.put_off() if isinstance(self.dice, Overseer) and asks != "dice" else ""
        question = Ask(options, self.steps, self.is_halted)
        waiting = to_text([*self.frames, *[Typed(rest, row)] * (asks != "dice"), question])
        about = trigger, scope.source, scope.target, scope.ability
        return Offered(name, asks, tuple(options), tuple(rules), *about, self.during, waiting, RULE)


def _recounts(state: State, frame: AnyFrame, events: list[Event]) -> Iterator[Recount]:
    for event in events:
        facts: dict[str, int | str]
        if isinstance(event, Paid | Recover) and event.amount:
            step = -event.amount if isinstance(event, Paid) else event.amount
            facts = {"resource": event.resource, "change": step}
        elif isinstance(event, Changed):
            facts = {"resource": event.field, "change": event.amount}
        elif isinstance(event, Ruled) and event.target:
            facts = {"resource": event.field}
        else:
            continue
        if facts["resource"] in state.rules.declared.resources:
            chain = scope.chain if (scope := scope_of(frame)) else ()
            yield Recount(Scope(event.target, chain=chain).knowing(**facts))


@steps(Typed)
def _take_up_typed_dice(stack: Stack, frame: Typed) -> list[Event]:
    # Dice that a reaction adds to a roll, or throws again, are rolled only as that is settled.
    unused = stack.dice.take_if_unused() if type(stack.dice) is TypedDice else []
    if unused or frame.groups is not None:
        stack.dice = CarriedDice([*unused, *(frame.groups or ())], behind=stack.session_dice)
    elif stack.session_dice:
        stack.dice = stack.session_dice
    return []
