"""Statuses that data rules give: their stacks, how long they last, and what ends them."""

import math
from collections.abc import Iterable

from attrs import evolve
from msgspec import UNSET

from engine.effects.language import effects
from engine.effects.language.phrases import BEARERS, ROUND, duration
from engine.effects.resolving.amounts import amount
from engine.effects.resolving.frames import AnyFrame, Perform, Scope, ShakeOff, Tidy
from engine.effects.resolving.harm import defences
from engine.effects.resolving.performing import passes_over, performs
from engine.effects.resolving.rolling import save
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.values import LAST_GIVER, giver_of, stacks_of
from engine.kernel.evolve import evolves
from engine.kernel.state import Character, State
from engine.mechanics.statuses import ending
from events.event import Event
from events.kinds.combat import StatusSet
from events.kinds.effects import Held, Hold, Prevented
from events.kinds.table import Exited

RULE = "core.lasting"
CONCENTRATING = "concentrating"
# When it ends, its bearer leaves the board.
SUMMONED = "summoned"
# Marks the save that an effect allows as a turn ends.
_SHAKING_OFF = "/shaking off"


@evolves(Held)
def _held(state: State, event: Held) -> None:
    target = state.characters[event.target]
    target.holds = {**target.holds, event.status: event.holds}


def _place(state: State, name: str | None) -> int:
    return state.order.index(name) if name in state.order else -1


def hold_for(stack: Stack, scope: Scope, until: str | None, parent: str | None = None) -> Hold:
    state, script = stack.state, stack.program.scripts.get(scope.ability or "")
    if scope.is_abilitys_own and script and script.concentration:
        parent = parent or CONCENTRATING
    is_traced = stack.program.traces_holds and scope.is_abilitys_own
    ability = scope.ability if is_traced and scope.ability else UNSET
    if until is None:
        return Hold(scope.me, parent=parent, ability=ability)
    edge, who, is_next, rounds = duration(until)
    is_a_turn = state.phase == "fight" and state.active
    round, active = stack.counting_from or ((state.round, state.active) if is_a_turn else (1, None))
    if who == ROUND:
        return Hold(scope.me, 1, round + 1, None, edge, parent, ability=ability)
    person = who and stack.facts(scope.but(target=scope.whom)).person(who)
    whose = person.name if person else active
    ahead = _place(state, whose) - _place(state, active) if active else 1
    later = rounds or (ahead < 0 or (ahead == 0 and is_next))
    return Hold(scope.me, 1, round + later, whose, edge, parent, ability=ability)


def immunity(stack: Stack, target: Character, status: str) -> list[Event]:
    """Nothing, unless they are immune to it."""
    shields = defences(stack.program, stack.state, target)
    rules = [each.rule for each in shields if each.how == "immune" and status in each.words]
    return [Prevented(target.name, status, rule) for rule in rules[:1]]


def noticing(
    stack: Stack, trigger: str, bearer: Character, status: str, scope: Scope
) -> list[AnyFrame]:
    """For a status that is about to start or end, by the doing of the scope's `source`."""
    name, facts = bearer.name, {"status": status, LAST_GIVER: giver_of(bearer, status) or ""}
    about = Scope(name, scope.source, name, chain=scope.chain).knowing(**facts)
    return stack.firing(about, (trigger, name))


def give(stack: Stack, scope: Scope, target: Character, status: str, hold: Hold) -> list[Event]:
    declared = stack.program.scenario.status.get(status)
    most, holds = declared.stacks if declared else 1, target.holds.get(status, ())
    if not holds and target.statuses.get(status, 0) is None:
        # They had it already, with no end, and a shorter helping takes nothing from that.
        holds = (Hold(target.inflicted_by.get(status) or target.name),)
    if most == 1:
        longest = next((each for each in holds if _outlasts(stack.state, each, hold)), hold)
        is_new = status in stack.program.holders and hold.ability
        hold = evolve(longest, ability=hold.ability) if is_new else longest
        holds = (*(each for each in holds if not _outlasts(stack.state, hold, each)), hold)
        # Only the first counts as a stack. The others keep it going if that one ends.
        holds = tuple(evolve(each, stacks=int(each is holds[0])) for each in holds)
    elif declared and not declared.adds_up:
        is_stronger = hold.stacks >= sum(each.stacks for each in holds)
        holds = _less([hold], hold.stacks - most) if is_stronger else holds
    else:
        holds = _less((*holds, hold), sum(each.stacks for each in (*holds, hold)) - most)
    events: list[Event] = []
    if target.statuses.get(status, 0) is not None:
        events.append(StatusSet(scope.me, target.name, status, None, None, scope.rule))
        stack.push(*noticing(stack, "status starts", target, status, scope.but(source=scope.me)))
    elif most > 1 and sum(each.stacks for each in holds) > stacks_of(target, status):
        stack.push(*noticing(stack, "status grows", target, status, scope.but(source=scope.me)))
    return [*events, _holding(target, status, holds, scope.rule)]


def _outlasts(state: State, one: Hold, other: Hold) -> bool:
    """Whether one giver's two holds are such that the `other` adds nothing."""
    return (
        (one.giver, one.is_zones) == (other.giver, other.is_zones)
        and one.parent in (None, other.parent)
        and one.save in (None, other.save)
        and not (one.then or other.then)
        and _end_of(state, one) >= _end_of(state, other)
    )


def _end_of(state: State, hold: Hold) -> tuple[float, int, bool]:
    """Whoever is passed over still has a place, so what hangs on their turn ends in time."""
    round = math.inf if hold.round is None else hold.round
    return round, _place(state, hold.whose), hold.edge == "end"


def _holding(target: Character, status: str, holds: tuple[Hold, ...], rule: str) -> Held:
    return Held(target.name, status, sum(each.stacks for each in holds) or 1, holds, rule)


def _less(holds: Iterable[Hold], stacks: int) -> tuple[Hold, ...]:
    """The oldest stacks go first."""
    kept = []
    for hold in holds:
        if hold.stacks > stacks:
            kept.append(evolve(hold, stacks=hold.stacks - max(stacks, 0)))
        stacks -= hold.stacks
    return tuple(kept)


@performs(effects.Apply)
def _apply(stack: Stack, frame: Perform, effect: effects.Apply) -> list[Event]:
    [scope] = frame.scopes
    if _SHAKING_OFF in scope.facts and effect.save:
        return save(stack, frame, effect.save)
    target, events = stack.state.characters[scope.whom], list[Event]()
    if passes_over(stack, frame, target):
        return []
    if (stacks := amount(stack, effect.stacks, scope, events)) <= 0:
        return events + stack.idle(scope, f"The stacks of {effect.apply} come to {stacks}.")
    hold = hold_for(stack, scope, effect.until, effect.while_)
    if effect.giver == "attacker" and scope.source and not hold.parent:
        scope = scope.but(me=scope.source)
        hold = evolve(hold, giver=scope.me)
    hold = evolve(hold, stacks=stacks, save=frame.effect if effect.save else None)
    if effect.apply in stack.program.holders and scope.ability:
        hold = evolve(hold, ability=scope.ability)
    if prevented := immunity(stack, target, effect.apply):
        return events + prevented
    if effect.then:
        hold = with_sequel(stack, hold, frame, [target])
    return events + give(stack, scope, target, effect.apply, hold)


def with_sequel(stack: Stack, hold: Hold, frame: Perform, bearers: list[Character]) -> Hold:
    """For an effect that has a `then`."""
    waiting = evolve(hold, then=f"{frame.effect}/then")
    if not stack.program.skips_waits:
        return waiting
    stack.push(*sequel(stack, waiting, bearers))
    return hold


def sequel(stack: Stack, hold: Hold, bearers: list[Character]) -> list[AnyFrame]:
    """What follows a hold whose time has run out."""
    if not hold.then:
        return []
    return stack.then(hold.then, [_as_when_given(hold.then, hold.giver, e.name) for e in bearers])


def keep(
    stack: Stack, scope: Scope, target: Character, status: str, holds: tuple[Hold, ...], rule: str
) -> list[Event]:
    """With no hold left, the status ends."""
    if status not in target.statuses:
        return []
    if holds:
        return [_holding(target, status, holds, rule)]
    stack.push(Tidy(), *noticing(stack, "status ends", target, status, scope.but(source=scope.me)))
    gone: list[Event] = [Exited(target.name, rule)] if status == SUMMONED and target.at else []
    return [ending(stack.state, target, status, rule), *gone]


@performs(effects.Remove)
def _remove(stack: Stack, frame: Perform, effect: effects.Remove) -> list[Event]:
    [scope] = frame.scopes
    target, events = stack.state.characters[scope.whom], list[Event]()
    stacks = None if effect.stacks is None else amount(stack, effect.stacks, scope, events)
    if stacks is not None and stacks <= 0:
        return events + stack.idle(scope, f"The stacks to remove come to {stacks}.")
    giver = stack.facts(scope).person(effect.giver) if effect.giver else None
    if effect.giver and not giver:
        return events + stack.idle(scope, f"There is no {effect.giver} to be the `giver`.")
    ended: list[Event] = []
    for status in dict.fromkeys(effect.remove):
        if (left := _left_after_removal(target, status, stacks, giver)) is not None:
            ended += keep(stack, scope, target, status, left, scope.rule)
    if not ended:
        by = f" by {giver.name}'s doing" if giver else ""
        stack.idle(scope, f"{target.name} is not {' or '.join(effect.remove)}{by}.")
    return events + ended


def _left_after_removal(
    bearer: Character, status: str, stacks: int | None, giver: Character | None
) -> tuple[Hold, ...] | None:
    """None if the `giver` has no part in it."""
    holds, others = bearer.holds.get(status, ()), tuple[Hold, ...]()
    if giver:
        if giver.name not in (giver_of(bearer, status), *(each.giver for each in holds)):
            return None
        others = tuple(each for each in holds if each.giver != giver.name)
        holds = tuple(each for each in holds if each.giver == giver.name)
    return others if stacks is None else others + _less(holds, stacks)


def saves_at_turn_end(character: Character) -> list[AnyFrame]:
    if not character.holds:
        return []
    name, holds = character.name, [each for own in character.holds.values() for each in own]
    return [
        Perform(effect, [_as_when_given(effect, by, name).knowing(**{_SHAKING_OFF: True})])
        for effect, by in dict.fromkeys((hold.save, hold.giver) for hold in holds if hold.save)
    ]


def _as_when_given(effect: str, giver: str, bearer: str) -> Scope:
    table, name, *_ = effect.split("/")
    ability = name if table == "ability" else None
    return Scope(giver, giver, bearer, bearer, f"{table}.{name}", ability)


@steps(ShakeOff)
def _shake_off(stack: Stack, frame: ShakeOff) -> list[Event]:
    scope, effect = frame.scope, stack.program.effects[frame.effect]
    assert isinstance(effect, effects.Apply)
    bearer = stack.state.characters[scope.whom]
    holds = bearer.holds.get(effect.apply, ())
    left = tuple(each for each in holds if (each.save, each.giver) != (frame.effect, scope.me))
    return keep(stack, scope, bearer, effect.apply, left, scope.rule)


def is_over(state: State, hold: Hold, now: Tidy, bearer: Character | None = None) -> bool:
    if hold.parent and hold.parent.startswith(BEARERS):
        if not (bearer and hold.parent.removeprefix(BEARERS) in bearer.statuses):
            return True
    elif hold.parent:
        giver = state.characters[hold.giver]
        if giver.down or hold.parent not in giver.statuses:
            return True
    return not hold.is_zones if now.edge == "fight" else has_run_out(state, hold, now)


def has_run_out(state: State, hold: Hold, now: Tidy) -> bool:
    if now.edge in (None, "fight") or hold.round is None:
        return False
    return _end_of(state, hold) <= (now.round, _place(state, now.whose), now.edge == "end")


def _is_from_a_zone(bearer: Character, status: str) -> bool:
    return any(hold.is_zones for hold in bearer.holds.get(status, ()))


def end_a_hold(stack: Stack, frame: Tidy) -> list[Event]:
    """For the first status that has any whose time is up, or whose `ends_when` holds."""
    state, endings = stack.state, stack.program.endings.keys()
    for name in state.order or state.characters:
        bearer = state.characters[name]
        if bearer.holds and (events := _time_is_up(stack, frame, bearer)):
            return events
        if not endings.isdisjoint(bearer.statuses) and (events := _ends(stack, bearer)):
            return events
    return []


def _time_is_up(stack: Stack, now: Tidy, bearer: Character) -> list[Event]:
    state = stack.state
    for status, holds in bearer.holds.items():
        left = [hold for hold in holds if not is_over(state, hold, now, bearer)]
        if len(left) < len(holds) and status in bearer.statuses:
            due = (hold for hold in holds if has_run_out(state, hold, now))
            stack.push(*(each for hold in due for each in sequel(stack, hold, [bearer])))
            return keep(stack, Scope(bearer.name), bearer, status, tuple(left), RULE)
    return []


def _ends(stack: Stack, bearer: Character) -> list[Event]:
    endings = stack.program.endings
    for status in sorted(endings.keys() & bearer.statuses.keys()) if bearer.at else ():
        scope = Scope(bearer.name, rule=f"status.{status}")
        # A zone would give it straight back.
        if not _is_from_a_zone(bearer, status) and stack.facts(scope).holds(endings[status]):
            return keep(stack, scope, bearer, status, (), scope.rule)
    return []
