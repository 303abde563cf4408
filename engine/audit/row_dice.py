"""A table's row in the place of dice, under data rules.

It gives the faces that were written down, and the results that are to stand. It never stops play:
what does not fit is noted for the judge, and a roll that nobody wrote down is left out.
"""

from typing import Literal

import msgspec
from msgspec import Struct, field

from engine.audit.dice import DICE_RULE, DiceAsPlayed
from engine.audit.misses import miss_in_words
from engine.audit.results import TABLES_RESULT
from engine.audit.unwritten import doubts_left_by
from engine.dice import Dice, Faces, KeyedDice, Reading, TypedDice, WrongDiceError
from engine.effects.language import effects
from engine.effects.resolving.carried_dice import NoDiceError, Overseer, Step
from engine.effects.resolving.frames import (
    Act,
    AnyFrame,
    Change,
    Emit,
    Hurt,
    Judge,
    Mend,
    Perform,
    Scope,
    Tidy,
    Typed,
    scope_of,
)
from engine.effects.resolving.stack import Stack
from engine.kernel.resolution import ANSWERS
from engine.mechanics.abilities import ACTION_FOR
from engine.mechanics.rolls import DAMAGE
from events.command import Command, Result
from events.errors import LogError
from events.event import Event, Terms
from events.kinds.combat import Attempted, Recover, Rolled
from events.kinds.disputes import Unchecked

# How a row with no dice is taken to have gone. "foiled": it succeeds until someone reacts.
Assumed = Literal["failure", "foiled", "success"]


class Written(Struct, omit_defaults=True):
    """What is left of one row while it is played. An offer carries it, so it is plain data."""

    actor: str = ""
    action: str = ""
    line: int | None = None
    groups: list[Faces] = field(default_factory=list)
    # The groups for the rolls that its own rolls cause, if they have to be kept apart.
    caused: list[Faces] | None = None
    # What a roll with no group is: a fault, unchecked, or a question for the next row.
    missing: Literal["fault", "unchecked", "asked"] = "unchecked"
    assumed: Assumed | None = None
    # The table's results that stand, each with its name.
    results: list[Result] = field(default_factory=list)
    # The resource that its `gain` is of.
    regains: str = "hp"
    # Whom its area catches, where the table's word stands.
    catches: tuple[str, ...] | None = None
    # The rules whose damage depends on a spot that is only a guess.
    left_out: tuple[str, ...] = ()
    # It is a reaction that the rules did not offer.
    is_forced: bool = False
    # Its line in the audit's findings already says that its dice are not the rules'.
    is_excused: bool = False
    # It says what came of its roll, so dice to spare need not stand for a hit.
    is_scored: bool = False

    # Those who are taken to roll no save, and those among them whom a rule makes fail it.
    unrolled: tuple[str, ...] = ()
    doomed: list[str] = field(default_factory=list)
    # How many rules led to its first roll. Those that more rules lead to are caused.
    depth: int | None = None
    own_rolls: int = 0
    caused_rolls: int = 0
    # Whether a roll of its own came after one that was caused.
    is_interleaved: bool = False
    was_reacted_to: bool = False
    # How its roll went against it, if it did.
    miss: str | None = None
    # The first thing wrong with its dice, and whether not even the GM can let them stand.
    fault: str | None = None
    is_senseless: bool = False
    # The amounts among `results` that have been played, as NAME.FIELD.
    played: list[str] = field(default_factory=list)

    def amount(self, name: str | None, of: str) -> int | None:
        found = (each.value for each in self.results if (each.name, each.field) == (name, of))
        return next((value for value in found if type(value) is int), None)


class _UnwrittenError(Exception):
    def __init__(self, roller: str, rule: str) -> None:
        self.roller, self.rule = roller, rule


class _MiddlingDice(Dice):
    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        return ((sides + 1) // 2,) * count


class RowDice(TypedDice, Overseer):
    """For one command. An answer goes on with the rows that its offer broke into."""

    def __init__(self, row: Written) -> None:
        super().__init__(())
        self.row = row
        # Those that have been played to their end.
        self.finished: list[Written] = []
        self._depth, self._is_put_off = 0, False

    def finish(self) -> list[Written]:
        """Once the command is resolved."""
        if not self._is_put_off:
            self._go_on_with(Written())
        return self.finished

    def take_rest(self) -> list[Faces]:
        return [*self.row.groups, *(self.row.caused or ())]

    def put_off(self) -> str:
        self._is_put_off = True
        return msgspec.json.encode(self.row).decode()

    def caught(self, in_area: tuple[str, ...]) -> tuple[str, ...]:
        named, self.row.catches = self.row.catches, None
        return in_area if named is None else named

    def oversee(self, stack: Stack, frame: AnyFrame, step: Step) -> list[Event]:
        if isinstance(frame, Typed):
            self._take_up(frame)
            return []
        if self.row.action == ANSWERS["choice"] and not (self.row.groups or self.row.own_rolls):
            self._take_up_early(stack)
        row, scope, height = self.row, scope_of(frame), len(stack.frames)
        self._depth = len(scope.chain) if scope else 0
        if not self._amend(stack, frame):
            return []
        had_fault = row.fault is not None
        try:
            events = step(stack, frame)
        except _UnwrittenError as error:
            del stack.frames[height:]
            return [Unchecked(error.roller, "roll", error.rule), *doubts_left_by(stack, frame)]
        if isinstance(frame, Judge) and events and type(attempt := events[-1]) is Attempted:
            row.miss = row.miss or miss_in_words(row.actor, attempt, frame.kind)
        if row.assumed:
            events = [each for each in events if not isinstance(each, Rolled | Attempted)]
        if row.unrolled:
            events = _without_needless_saves(row, frame, events)
        # After an undo, or in a branch, dice that fitted when the row was judged may not.
        if row.fault and not (had_fault or row.is_excused):
            events = [Unchecked(row.actor, "earlier roll", DICE_RULE), *events]
        return events

    def _take_up(self, frame: Typed) -> None:
        try:
            earlier = msgspec.json.decode(frame.row, type=Written) if frame.row else None
        except msgspec.DecodeError as error:
            raise LogError(f"an offer's stack cannot be read: {error}") from None
        answer, row = self.row, earlier or Written(groups=frame.groups or [], missing="asked")
        is_handed_on = answer.action == ANSWERS["choice"]
        if answer.action == ANSWERS["reaction"]:
            row.was_reacted_to = True
            # Dice that a reaction adds to a roll, or throws again, are rolled as that is settled.
            is_handed_on = not (answer.own_rolls or answer.was_reacted_to)
        if is_handed_on:
            row.groups, answer.groups = answer.groups + row.groups, []
        self._go_on_with(row)

    def _take_up_early(self, stack: Stack) -> None:
        """A choice with no dice of its own uses those of the row that led to it."""
        for place in reversed(range(len(stack.frames))):
            if isinstance(waiting := stack.frames[place], Typed):
                # Other frames are known by their places, so it cannot simply be taken out.
                stack.frames[place] = Tidy()
                self._take_up(waiting)
                return

    def _go_on_with(self, row: Written) -> None:
        done, spare = self.row, sum(map(bool, self.take_rest()))
        # Many tables throw the damage along with the attack.
        is_harmless = done.was_reacted_to or (done.miss and done.is_scored)
        if spare and not (is_harmless or done.fault):
            due = done.own_rolls + done.caused_rolls
            done.fault = (
                f"The rules call for {due or 'no'} roll{'' if due == 1 else 's'} here, "
                f"and the dice typed make {due + spare}."
            )
            if done.miss:
                done.fault = f"{done.miss} {done.fault} If the table played it so, write hit=no."
        self.finished.append(done)
        self.row = row

    def _is_own(self) -> bool:
        return self.row.depth is None or self._depth <= self.row.depth

    def _amend(self, stack: Stack, frame: AnyFrame) -> bool:
        """Puts the table's word into what is about to happen. False if that is left out."""
        row = self.row
        if row.assumed:
            _settle_attempts(row, [*stack.frames, frame])
        if isinstance(frame, Hurt):
            return frame.rule not in row.left_out and self._fix_amount(frame, "damage")
        if isinstance(frame, Mend):
            return self._fix_amount(frame, "gain")
        if isinstance(frame, Emit) and type(frame.event) is Recover and not frame.scope.ability:
            return row.amount(frame.event.target, "gain") is None and not self._rests_on_dice()
        if row.is_forced and isinstance(frame, Perform):
            row.is_forced = False
            return not _use_regardless(stack, frame)
        return True

    def _rests_on_dice(self) -> bool:
        return bool(self.row.assumed and self.row.own_rolls and self._is_own())

    def _fix_amount(self, frame: Hurt | Mend, of: str) -> bool:
        """The first blow on someone takes all that the table wrote."""
        row, name = self.row, frame.scope.target
        if (amount := row.amount(name, of)) is None:
            return not self._rests_on_dice()
        if f"{name}.{of}" in row.played:
            return False
        row.played.append(f"{name}.{of}")
        frame.changes = [
            each for each in frame.changes if each.how not in ("cancel", "at_most")
        ] + [Change(how, TABLES_RESULT, frame.rule, str(amount)) for how in ("at_least", "at_most")]
        return True

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        row, asked = self.row, (roller, purpose, pool, reading, rule, sides)
        if purpose == "save" and roller in row.unrolled and self._is_own():
            return _MiddlingDice().roll(*asked)
        is_own = self._is_own() or (purpose == DAMAGE and roller == row.actor)
        groups = row.groups if is_own or row.caused is None else row.caused
        if not groups and row.missing == "asked":
            raise NoDiceError(roller, purpose)
        row.depth = self._depth if row.depth is None else row.depth
        row.is_interleaved |= is_own and row.caused_rolls > 0
        row.own_rolls, row.caused_rolls = row.own_rolls + is_own, row.caused_rolls + (not is_own)
        if row.assumed and is_own:
            return _MiddlingDice().roll(*asked)
        # A reaction may have made needless any number of those that come first.
        for place in range(len(groups) if row.was_reacted_to else 0):
            if isinstance(rolled := _thrown(TypedDice, groups[place], *asked), Rolled):
                del groups[: place + 1]
                return rolled
        faces = groups.pop(0) if groups else ()
        if isinstance(rolled := _thrown(TypedDice, faces, *asked), Rolled):
            return rolled
        if faces or (row.missing == "fault" and not row.assumed):
            row.fault = row.fault or rolled
            if isinstance(as_played := _thrown(DiceAsPlayed, faces, *asked), Rolled):
                return as_played
            row.is_senseless = True
        raise _UnwrittenError(roller, rule)


class LotsOnly(KeyedDice, Overseer):
    """An audit's own. They draw its lots, and leave out any roll that a data rule asks of them."""

    def oversee(self, stack: Stack, frame: AnyFrame, step: Step) -> list[Event]:
        stack.dice = nothing_written = RowDice(Written())
        try:
            return nothing_written.oversee(stack, frame, step)
        finally:
            stack.dice = self


def _thrown(
    kind: type[TypedDice],
    faces: Faces,
    roller: str,
    purpose: str,
    pool: Terms,
    reading: Reading,
    rule: str,
    sides: int,
) -> Rolled | str:
    """The roll, or else what is wrong with it."""
    try:
        return kind([faces]).roll(roller, purpose, pool, reading, rule, sides)
    except WrongDiceError as error:
        return str(error)


def _without_needless_saves(row: Written, frame: AnyFrame, events: list[Event]) -> list[Event]:
    """No die is made up for a save that fails whatever is rolled."""
    if isinstance(frame, Judge) and frame.kind == "save" and frame.roller in row.unrolled:
        row.unrolled = tuple(name for name in row.unrolled if name != frame.roller)
        if any((each.how, each.value) == ("force", "failure") for each in frame.changes):
            row.doomed.append(frame.roller)
        return [each for each in events if type(each) is not Attempted]
    return [
        e
        for e in events
        if not (type(e) is Rolled and e.actor in row.unrolled and e.purpose == "save")
    ]


def _settle_attempts(row: Written, frames: list[AnyFrame]) -> None:
    """With no dice, the row's attempts go as it is assumed to have, and saves the other way."""
    succeeds = row.assumed == "success" or (row.assumed == "foiled" and not row.was_reacted_to)
    for judge in (each for each in frames if isinstance(each, Judge)):
        if len(judge.scope.chain) == row.depth:
            word = "success" if succeeds == (judge.roller == row.actor) else "failure"
            kept = [each for each in judge.changes if each.how != "force"]
            judge.changes = [*kept, Change("force", TABLES_RESULT, judge.rule, word)]


def _use_regardless(stack: Stack, frame: Perform) -> bool:
    """A forced reaction's attack is made, whether or not it reaches. False for other effects."""
    effect, [scope, *_] = stack.program.effects[frame.effect], frame.scopes
    if not isinstance(effect, effects.Use) or scope.ability is None:
        return False
    action = ACTION_FOR[stack.state.rules.abilities[scope.ability].kind]
    command = Command(scope.me, action, (scope.whom,), (scope.ability,))
    stack.push(Act(command, Scope(scope.me, chain=scope.chain)))
    return True
