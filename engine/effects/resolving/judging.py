"""Settles a roll, once every rule has had its say, and sets off what it leads to."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.effects.program import clause_of
from engine.effects.resolving import acting
from engine.effects.resolving.amounts import rolled_out
from engine.effects.resolving.arithmetic import changed
from engine.effects.resolving.frames import (
    AnyFrame,
    Armour,
    Branch,
    Change,
    Judge,
    Scope,
    SecondRoll,
    ShakeOff,
)
from engine.effects.resolving.harm import ARMOUR
from engine.effects.resolving.performing import HALVED, OPPOSING
from engine.effects.resolving.rolling import await_judgement
from engine.effects.resolving.stack import Stack, steps
from events.event import Event
from events.kinds.combat import Attempted


def standing_of(judge: Judge, changes: Sequence[Change] | None = None) -> dict[str, int | bool]:
    """The facts of the roll under those changes, or else under all so far that need no dice."""
    changes = judge.changes if changes is None else changes
    if not changes:
        return _standing(judge, judge.total, judge.needs, None)
    total = changed(judge.total, [each for each in changes if not _is_to_needs(judge, each)])
    tie = point_for_a_tie(judge)
    needs = tie + changed(
        judge.needs - tie, [each for each in changes if _is_to_needs(judge, each)]
    )
    facts = _standing(judge, total, needs, _forced(changes))
    is_critical = facts["success"] and any(each.how == "critical" for each in changes)
    return facts | {"critical": True} if is_critical else facts


def _standing(judge: Judge, total: int, needs: int, forced: bool | None) -> dict[str, int | bool]:
    margin = needs - total if judge.under else total - needs
    success = margin >= 0 if forced is None else forced
    margin = max(margin, 0) if success else min(margin, -1)
    return {"total": total, "needs": needs, "margin": margin, "success": success}


def _forced(changes: Sequence[Change]) -> bool | None:
    """On each side a failure outranks a success. Where both sides succeed, the totals decide."""
    mine, theirs = set[bool](), set[bool]()
    for each in (change for change in changes if change.how == "force"):
        is_theirs = each.scope is not None and OPPOSING in each.scope.facts
        (theirs if is_theirs else mine).add(each.value in ("hit", "success"))
    if False in mine or False in theirs:
        return False not in mine
    return None if mine == theirs else bool(mine)


def _is_to_needs(judge: Judge, change: Change) -> bool:
    """A bonus helps the roller, even where the roll must be low."""
    return change.to == "defence" or (judge.under and change.how == "add" and change.to is None)


def point_for_a_tie(judge: Judge) -> int:
    """A contest's `needs` is 1 over the other side's total, if a tie would be theirs."""
    return judge.needs - int(judge.opposed.facts["total"]) if judge.opposed else 0


def from_the_other_side(judge: Judge, facts: dict[str, int | bool]) -> dict[str, int | bool]:
    """Of a contest."""
    tie = point_for_a_tie(judge)
    total, needs = facts["needs"] - tie, facts["total"] + 1 - tie
    success = not facts["success"]
    return {"total": total, "needs": needs, "margin": -facts["margin"] - 1, "success": success}


def rerollers(judge: Judge) -> set[tuple[str, str]]:
    """The owner and the id of each clause that has had the roll made again."""
    return {_origin(each) for each in judge.changes if each.how == "reroll"}


def _origin(change: Change) -> tuple[str, str]:
    return change.scope.me if change.scope else "", clause_of(change.effect)


@steps(Judge)
def _judge(stack: Stack, judge: Judge) -> list[Event]:
    if judge.is_to_be_rerolled():
        return _reroll(stack, judge)
    events: list[Event] = []
    facts = standing_of(judge, rolled_out(stack, judge.changes, events))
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
    if judge.changes and not _is_scripted(judge):
        thrown, shifted = acting.again(stack, judge, facts["margin"] - (judge.total - judge.needs))
        events, outcome = events + thrown, shifted.outcome
    frames = acting.frames_for(stack, outcome, scope) if outcome else []
    frames += _consequences(stack, judge, scope, attempt.success)
    stack.push(*frames)
    return [*events, attempt]


def _is_scripted(judge: Judge) -> bool:
    """Or else the game's own rules say what comes of it."""
    return judge.act is None or judge.act.command.action == "use"


def _reroll(stack: Stack, judge: Judge) -> list[Event]:
    """Whatever else came with the reroll is for the second roll. Other rules hear of that anew."""
    asked_by = rerollers(judge)
    kept = [each for each in judge.changes if _origin(each) in asked_by]
    if judge.perform:
        stack.push(replace(judge.perform, second=SecondRoll(judge.needs, kept)))
        return []
    thrown, second = acting.again(stack, judge, None)
    await_judgement(stack, replace(second, changes=kept, is_last=True))
    return thrown


def _consequences(stack: Stack, judge: Judge, scope: Scope, success: bool) -> list[AnyFrame]:
    halved = [scope.knowing(**{HALVED: True})] if judge.has_a("glancing") else []
    if judge.kind == "save":
        assert judge.perform
        if judge.perform.branch is None:
            return [ShakeOff(judge.perform.effect, scope)] if success else []
        branch = stack.frames[judge.perform.branch]
        assert isinstance(branch, Branch)
        (branch.saved if success else branch.failed).append(scope)
        branch.failed += halved if success else []
        return []
    frames = stack.then(judge.leads_to[not success], [scope])
    if judge.kind != "attack":
        return frames
    if success and frames and _is_scripted(judge) and stack.program.game.name is None:
        place = stack.push(Armour(judge.against))
        frames = stack.then(judge.leads_to[0], [scope.knowing(**{ARMOUR: place})])
    if halved and not success:
        frames = stack.then(judge.leads_to[0], halved) + frames
    mine, theirs = ("hits", "hit") if success else ("misses", "missed")
    # A blow that a rule struck is a moment of its own, whatever the rule broke into.
    heard = stack.firing(scope.but(pending=None), (mine, judge.roller), (theirs, judge.against))
    return frames + heard
