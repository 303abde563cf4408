"""A table's row in the place of dice, under data rules.

It gives the faces or readings that were written down, and the results that are to stand. It never
stops play: what does not fit is noted for the judge, and a roll that nobody wrote down is left out.
"""

import msgspec

from engine.audit.data_rules.unwritten import doubts_left_by
from engine.audit.data_rules.written import Written
from engine.audit.dice import DICE_RULE, MiddlingDice
from engine.audit.misses import miss_in_words
from engine.audit.open_rolls.picks import Asked, Picks
from engine.audit.open_rolls.table_dice import TableDice
from engine.audit.results import TABLES_RESULT
from engine.dice import KeyedDice, WrongDiceError, dice_in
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
from events.command import Command, Group
from events.errors import LogError
from events.event import Event
from events.kinds.combat import Attempted, Recover, Rolled
from events.kinds.disputes import Unchecked


class _UnwrittenError(Exception):
    def __init__(self, roller: str, rule: str) -> None:
        self.roller, self.rule = roller, rule


class RowDice(TableDice, Overseer):
    """For one command. An answer goes on with the rows that its offer broke into."""

    def __init__(self, row: Written) -> None:
        super().__init__(())
        self.row = row
        # Those that have been played to their end.
        self.finished: list[Written] = []
        self._depth, self._is_put_off = 0, False

    @property
    def picks(self) -> Picks:
        return self.row.picks or self._picks

    def _coming(self) -> list[Group]:
        return self.row.groups

    def _object(self, fault: str) -> None:
        self.row.fault = self.row.fault or fault

    def finish(self) -> list[Written]:
        """Once the command is resolved."""
        if not self._is_put_off:
            self._go_on_with(Written())
        return self.finished

    def take_rest(self) -> list[Group]:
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
        events = self.picks.as_logged(events)
        if row.assumes_tests:
            unknown = Attempted if row.picks else Rolled | Attempted
            events = [each for each in events if not isinstance(each, unknown)]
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
        if row.assumes_tests:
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
        row = self.row
        rolls = row.assumed_rolls if row.picks else row.own_rolls
        return bool(row.assumed and rolls and self._is_own())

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

    def _roll(self, asked: Asked) -> Rolled:
        row, roller, purpose = self.row, asked.roller, asked.purpose
        if purpose == "save" and roller in row.unrolled and self._is_own():
            return MiddlingDice().roll(*asked)
        is_own = self._is_own() or (purpose == DAMAGE and roller == row.actor)
        groups = row.groups if is_own or row.caused is None else row.caused
        if not groups and row.missing == "asked":
            raise NoDiceError(roller, purpose)
        row.depth = self._depth if row.depth is None else row.depth
        row.is_interleaved |= is_own and row.caused_rolls > 0
        row.own_rolls, row.caused_rolls = row.own_rolls + is_own, row.caused_rolls + (not is_own)
        if row.assumed and is_own and not row.picks:
            return MiddlingDice().roll(*asked)
        is_gap = not (groups and groups[0]) and dice_in(asked.pool)
        if is_gap and (self.picks.fills_gaps or (row.assumed and is_own)):
            del groups[:1]
            return self._fill_gap(asked) if self.picks.fills_gaps else self._assume(asked)
        # A reaction may have made needless any number of those that come first.
        for place in range(len(groups) if row.was_reacted_to else 0):
            if isinstance(rolled := self._thrown(groups[place], asked), Rolled):
                del groups[: place + 1]
                return rolled
        faces = groups.pop(0) if groups else ()
        if isinstance(rolled := self._thrown(faces, asked), Rolled):
            return rolled
        if faces or (row.missing == "fault" and not row.assumed):
            row.fault = row.fault or rolled
            if isinstance(rolled := self._thrown(faces, asked, as_played=True), Rolled):
                return rolled
            row.is_senseless = True
        raise _UnwrittenError(roller, asked.rule)

    def _assume(self, asked: Asked) -> Rolled:
        self.row.assumed_rolls.append(asked.purpose)
        self.picks.stand_ins.append((rolled := MiddlingDice().roll(*asked), None))
        return rolled

    def _thrown(self, group: Group, asked: Asked, *, as_played: bool = False) -> Rolled | str:
        """The roll, or else what is wrong with it."""
        try:
            return self._read(group, asked, as_played=as_played)
        except WrongDiceError as error:
            return str(error)


class LotsOnly(KeyedDice, Overseer):
    """An audit's own. They draw its lots, and leave out any roll that a data rule asks of them."""

    def oversee(self, stack: Stack, frame: AnyFrame, step: Step) -> list[Event]:
        stack.dice = nothing_written = RowDice(Written())
        try:
            return nothing_written.oversee(stack, frame, step)
        finally:
            stack.dice = self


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
