"""Reads a session's lines in order, and ties each outcome to its roll where that is certain."""

import re
from collections import deque
from typing import NamedTuple

from attrs import define, evolve, field

from engine.records.fantasy_grounds import tags
from engine.records.fantasy_grounds.outcomes import Outcome, read_outcome
from engine.records.fantasy_grounds.rolls import natural_of, read_roll
from engine.records.messages import NO_NAME, TALK
from events.kinds.records import (
    DamageSeen,
    HealingSeen,
    Observation,
    OutcomeSeen,
    RollSeen,
    RoundSeen,
    TurnSeen,
)

_ROUND = re.compile(r"\[ROUND ([0-9]{1,6})\]")
# The effects on whoever has the turn may be listed after their name.
_TURN = re.compile(r"\[TURN\] (.+?)(?: ?-? ?[(\[]?EFFECTS?:.*| - \[.*)?", re.IGNORECASE)
_SPEAKER = re.compile(
    r"(?P<marks>(?:\[(?:w|TOWER|GM)\] ?)*+)(?!\[[A-Z]{4})(?P<name>[^:]*?)"
    r"(?P<whisper> ?-> [^:]*)?:(?: (?P<text>.*))?"
)
_WHISPER = re.compile(r"\[w\]|[^:\[]*-> [^:\[]*:")
# Nothing but talk is longer.
_LONGEST_LINE = 3_000

NO_DICE = "a total that throws no dice, or repeats an earlier roll's"
UNREADABLE = "a roll whose formula and total cannot be read"
NO_AMOUNT = "healing whose amount the log does not give"


class Shown(NamedTuple):
    seen: tuple[Observation, ...] = ()
    skipped: str | None = None
    secret: bool = False


class _Cause(NamedTuple):
    """A roll that outcomes may follow. `actor` is None if it is not known whose total it was."""

    roll: RollSeen
    actor: str | None
    secret: bool


@define
class Table:
    # The rolls of this turn, the latest first.
    _causes: deque[_Cause] = field(factory=lambda: deque(maxlen=20))
    # Whether nothing but outcomes has been written since the latest roll.
    _follows_roll: bool = False

    def read(self, text: str, roll: str | None) -> Shown:
        text = text[:_LONGEST_LINE]
        follows_roll, self._follows_roll = self._follows_roll, False
        if roll and "=" in roll:
            self._follows_roll = True
            return self._roll(text, roll)
        if found := _ROUND.fullmatch(text):
            self._causes.clear()
            return Shown((RoundSeen(round=int(found[1])),))
        if found := _TURN.fullmatch(text):
            self._causes.clear()
            return Shown((TurnSeen(actor=found[1]),))
        if outcome := read_outcome(text.removeprefix("[GM] ")):
            self._follows_roll = follows_roll
            shown = self._outcome(outcome)
            return shown._replace(secret=shown.secret or text.startswith("[GM] "))
        return Shown(skipped=TALK, secret=_WHISPER.match(text) is not None)

    def _roll(self, line: str, written: str) -> Shown:
        said = _SPEAKER.fullmatch(line)
        secret = not tags.SECRET.isdisjoint(tags.tags_in(line)) or bool(said and said["whisper"])
        actor, text = (said["name"].strip(), said["text"] or "") if said else ("", line)
        roll = read_roll(actor, text, written)
        if said and (said["whisper"] or "[w]" in said["marks"]):
            roll = evolve(roll, label=None)
        if re.fullmatch(r"[-+0-9 ]*(?:d0[-+0-9 ]*)?=.*", written):
            self._causes.appendleft(self._repeated(roll, secret))
            return Shown(skipped=NO_DICE, secret=secret)
        self._causes.appendleft(_Cause(roll, actor or None, secret))
        if not actor:
            return Shown(skipped=NO_NAME, secret=secret)
        if roll.amount is None and not roll.dice:
            return Shown(skipped=UNREADABLE, secret=secret)
        return Shown((roll, *_verdict(roll, text)), secret=secret)

    def _repeated(self, roll: RollSeen, secret: bool) -> _Cause:
        """A total that is dragged onto a target is written again, under the dragger's name."""
        same = [
            cause
            for cause in self._causes
            if (cause.roll.purpose, cause.roll.label, cause.roll.amount)
            == (roll.purpose, roll.label, roll.amount)
        ]
        if same and same[0].roll.dice and len({cause.actor for cause in same}) == 1:
            return same[0]._replace(secret=secret or same[0].secret)
        is_own = roll.actor not in ("", "GM") and all(cause.actor == roll.actor for cause in same)
        return _Cause(roll, roll.actor if is_own else None, secret)

    def _outcome(self, outcome: Outcome) -> Shown:
        causes = [cause for cause in self._causes if cause.roll.purpose == outcome.purpose]
        if outcome.purpose in ("damage", "healing"):
            is_next = bool(causes) and self._follows_roll and causes[0] is self._causes[0]
            return _applied(outcome, causes, is_next=is_next)
        is_attack = outcome.purpose == "attack"
        fitting = [
            cause
            for cause in causes
            if cause.roll.amount == outcome.amount
            and (_may_be_named(cause.roll, outcome) if is_attack else cause.actor == outcome.whom)
        ]
        is_certain = len(fitting) == 1 or (fitting and fitting[0] is causes[0])
        cause = fitting[0] if is_certain else None
        seen = OutcomeSeen(
            actor=(cause.actor if cause else None) if is_attack else outcome.whom,
            target=outcome.whom if is_attack else None,
            purpose=outcome.purpose,
            label=cause.roll.label if cause else outcome.label,
            amount=outcome.amount,
            natural=natural_of(cause.roll) if cause else None,
            needs=outcome.needs,
            result=tags.result_in(outcome.marks),
        )
        # What may have come of a secret roll would give it away.
        suspects = [cause] if cause else fitting or causes[:1]
        return Shown((seen,), secret=any(suspect.secret for suspect in suspects))


def _verdict(roll: RollSeen, text: str) -> tuple[OutcomeSeen, ...]:
    """A save or a check may carry its own result. An attack's line shows only the extremes."""
    result, needs = tags.result_in(tags.tags_in(text)), tags.needs_in(text)
    if roll.purpose not in ("save", "death save", "check") or result is None:
        return ()
    return (
        OutcomeSeen(
            actor=roll.actor,
            purpose=roll.purpose,
            label=roll.label,
            amount=roll.amount,
            natural=natural_of(roll),
            needs=needs,
            result=result,
        ),
    )


def _may_be_named(roll: RollSeen, outcome: Outcome) -> bool:
    return outcome.label in (None, roll.label)


def _applied(outcome: Outcome, causes: list[_Cause], *, is_next: bool) -> Shown:
    """`causes` are the turn's rolls of its kind. With `is_next`, it follows the latest at once."""
    marks, amount, latest = outcome.marks, outcome.amount, next(iter(causes), None)
    is_equal = latest is not None and amount == latest.roll.amount
    secret = any(cause.secret for cause in (causes[:1] if is_equal else causes))
    reasons = tags.reasons_in(marks)
    if outcome.purpose == "healing":
        # Some versions write 0 for every hit die, though the target's health changes.
        is_misstated = amount == 0 and any(mark.startswith("STATUS") for mark in marks)
        if is_misstated or any(mark.startswith("INSUFFICIENT") for mark in marks):
            return Shown(skipped=NO_AMOUNT, secret=secret)
        if tags.says_health(marks, "HEALTHY") and latest and amount < (latest.roll.amount or 0):
            reasons = ("at full HP",)
    # An equal amount says whose roll it was, but to check it against that roll would prove nothing.
    is_tied = is_next or bool(outcome.label or reasons)
    may_be_cause = latest is not None and _may_be_named(latest.roll, outcome)
    cause = latest if may_be_cause and (is_tied or is_equal) else None
    kind = HealingSeen if outcome.purpose == "healing" else DamageSeen
    seen = kind(
        actor=cause.actor if cause else None,
        target=outcome.whom,
        # For the unwounded, the log gives what was offered.
        amount=0 if "NOT WOUNDED" in marks else amount,
        rolled=cause.roll.amount if cause and is_tied else None,
        label=cause.roll.label if cause else outcome.label,
        reasons=reasons,
    )
    if isinstance(seen, DamageSeen) and tags.says_health(marks, *tags.FALLS):
        seen = evolve(seen, down=True)
    return Shown((seen,), secret=secret)
