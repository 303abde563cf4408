"""Settles a roll, once every rule has had its say, and sets off what it leads to."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.effects.language import effects
from engine.effects.resolving import acting
from engine.effects.resolving.amounts import rolled_out
from engine.effects.resolving.arithmetic import changed
from engine.effects.resolving.frames import (
    AnyFrame,
    Branch,
    Change,
    Judge,
    Scope,
    ShakeOff,
    Step,
)
from engine.effects.resolving.harm import ARMOURED
from engine.effects.resolving.rolling import AGAIN
from engine.effects.resolving.stack import Stack, steps
from events.event import Event
from events.kinds.combat import Attempted, Rolled


def standing_of(judge: Judge, changes: Sequence[Change] | None = None) -> dict[str, int | bool]:
    """The facts of the roll under those changes, or else under all so far that need no dice."""
    changes = judge.changes if changes is None else changes
    total = changed(judge.total, [each for each in changes if each.to != "defence"])
    needs = changed(judge.needs, [each for each in changes if each.to == "defence"])
    margin = needs - total if judge.under else total - needs
    forced = {each.value in ("hit", "success") for each in changes if each.how == "force"}
    success = all(forced) if forced else margin >= 0
    margin = max(margin, 0) if success else min(margin, -1)
    return {"total": total, "needs": needs, "margin": margin, "success": success}


@steps(Judge)
def _judge(stack: Stack, judge: Judge) -> list[Event]:
    events: list[Event] = []
    rerolls = any(each.how == "reroll" for each in judge.changes)
    kept = [each for each in judge.changes if each.how != "reroll"]
    if rerolls and judge.perform:
        again = [scope.knowing(**{AGAIN: True}) for scope in judge.perform.scopes]
        stack.push(replace(judge.perform, scopes=again))
        return []
    facts = standing_of(judge, rolled_out(stack, kept, events))
    attempt = Attempted(
        judge.roller,
        judge.against,
        bool(facts["success"]),
        facts["total"],
        facts["needs"],
        judge.rule,
    )
    if isinstance(judge.attempt, Attempted) and not judge.changes:
        # The game may know a reason for its verdict that the numbers do not show.
        attempt, facts["success"] = judge.attempt, judge.attempt.success
    scope, outcome = judge.scope.knowing(**facts), judge.outcome
    if judge.act and judge.changes and not _is_scripted(judge):
        shift = None if rerolls else facts["margin"] - (judge.total - judge.needs)
        thrown, redone, outcome = acting.again(stack, judge, shift)
        events += thrown
        if rerolls:
            attempt, scope = redone, _as_rolled(scope, redone, thrown)
    frames = acting.frames_for(stack, outcome, scope)
    frames += _consequences(stack, judge, scope, attempt.success)
    stack.push(*frames)
    return [*events, attempt]


def _is_scripted(judge: Judge) -> bool:
    return judge.act is not None and judge.act.command.action == "use"


def _as_rolled(scope: Scope, attempt: Attempted, rolls: list[Rolled]) -> Scope:
    margin = attempt.amount - (attempt.needs or 0)
    facts = {"total": attempt.amount, "margin": margin, "success": attempt.success}
    return scope.but(faces=rolls[0].faces).knowing(natural=rolls[0].amount, **facts)


def _consequences(stack: Stack, judge: Judge, scope: Scope, success: bool) -> list[AnyFrame]:
    # What follows is no longer about this roll's being made again.
    scope = scope.but(facts={name: v for name, v in scope.facts.items() if name != AGAIN})
    if judge.kind == "save":
        assert judge.perform
        if judge.perform.branch is None:
            return [ShakeOff(judge.perform.effect, scope)] if success else []
        branch = stack.frames[judge.perform.branch]
        assert isinstance(branch, Branch)
        (branch.saved if success else branch.failed).append(scope)
        return []
    frames = stack.then(judge.leads_to[not success], [scope])
    if judge.kind != "attack":
        return frames
    if success and (judge.act is None or _is_scripted(judge)):
        _armour_first_damage(stack, frames)
    mine, theirs = ("hits", "hit") if success else ("misses", "missed")
    return frames + stack.firing(scope, (mine, judge.roller), (theirs, judge.against))


def _armour_first_damage(stack: Stack, frames: list[AnyFrame]) -> None:
    for frame in frames:
        assert isinstance(frame, Step)
        effect = stack.program.effects[frame.effect]
        if isinstance(effect, effects.Damage) and effect.on in (None, "target"):
            frame.scopes = [scope.knowing(**{ARMOURED: True}) for scope in frame.scopes]
            return
