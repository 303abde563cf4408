"""Those who join a fight in progress, summoned or as reinforcements, and those who are sent off."""

from collections.abc import Iterator

from engine.dice import KeyedDice
from engine.effects.language import effects
from engine.effects.resolving.amounts import amount
from engine.effects.resolving.frames import Arrive, Emit, Perform, Scope, Tidy
from engine.effects.resolving.lasting import SUMMONED, hold_for
from engine.effects.resolving.performing import anchor_of, performs
from engine.effects.resolving.recounting import joining_the_pools
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.values import giver_of
from engine.kernel.evolve import evolves
from engine.kernel.state import Character, State
from engine.mechanics import space
from engine.mechanics.placing import starting_spot
from events.event import Event
from events.kinds.combat import Changed, StatusSet
from events.kinds.effects import Held, Joined, Prevented
from events.kinds.table import Entered, Exited

RULE = "core.arrivals"


@evolves(Joined)
def _joined(state: State, event: Joined) -> None:
    state.order = tuple(state.characters[name].name for name in event.order)


def _whose_turn(stack: Stack) -> str | None:
    """What runs out between two turns belongs to the second."""
    starting = stack.counting_from if stack.state.rules.revision >= 3 else None
    return (starting and starting[1]) or stack.state.active


def _in_reserve(stack: Stack, creature: str, team: str) -> Character | None:
    """One who is off the board, or else one who has fallen; from the team's own if it has any."""
    state, active = stack.state, _whose_turn(stack)
    named = state.rules.scenario.copies(creature)
    pool = [
        each
        for each in state.characters.values()
        if each.sheet.arrives == "summoned" and (each.sheet.like == creature or each.name in named)
    ]
    pool = [each for each in pool if each.sheet.team == team] or pool
    spare = [each for each in pool if each.down and each.name != active]
    return min(spare, key=lambda each: each.at is not None, default=None)


@performs(effects.Summon)
def _summon(stack: Stack, frame: Perform, effect: effects.Summon) -> list[Event]:
    [scope], events = frame.scopes, list[Event]()
    count = min(amount(stack, effect.count, scope, events), len(stack.state.characters))
    if count <= 0:
        stack.idle(scope, f"The `count` to summon comes to {count}.")
    stack.push(*(Arrive(frame.effect, scope) for _ in range(count)))
    return events


@steps(Arrive)
def _arrive(stack: Stack, frame: Arrive) -> list[Event]:
    """They act next after whoever has the turn."""
    state, scope, effect = stack.state, frame.scope, stack.program.effects[frame.effect]
    assert isinstance(effect, effects.Summon)
    caller = state.characters[scope.me]
    anchor = anchor_of(stack, scope, effect.near) if effect.near else caller
    if state.phase != "fight":
        return stack.idle(scope, "Nobody is summoned outside a fight.")
    if caller.at is None or anchor is None or anchor.at is None:
        return stack.idle(scope, "There is nobody on the board for the summoned to come to.")
    called = _in_reserve(stack, effect.summon, caller.team)
    size = called.sheet.size if called else 1
    aim = scope.to
    if effect.near:
        aim = anchor.at if anchor.down else None
    spot = (
        space.free_spot_near(state, aim, size)
        if aim
        else space.free_spot_beside(state, anchor, size)
    )
    if not (called and spot):
        return [Prevented(caller.name, "summons", RULE)]
    name = called.name
    order = [each for each in state.order if each != name]
    after = _whose_turn(stack) or caller.name
    place = order.index(after) + 1 if after in order else len(order)
    # Several keep the order in which they were called.
    while order[place:] and giver_of(state.characters[order[place]], SUMMONED) == caller.name:
        place += 1
    order.insert(place, name)
    stack.push(*stack.firing(Scope(name, chain=scope.chain), ("fight start", name)))
    hold = hold_for(stack, scope.but(whom=name), effect.until)
    return [
        Entered(name, caller.team, spot, True, scope.rule),
        Joined(caller.name, name, tuple(order), scope.rule),
        StatusSet(caller.name, name, SUMMONED, None, None, scope.rule),
        Held(name, SUMMONED, 1, (hold,), scope.rule),
        *joining_the_pools(stack.program, state, called),
        *_starting_hp(stack, effect, scope, called),
    ]


def _starting_hp(
    stack: Stack, effect: effects.Summon, scope: Scope, called: Character
) -> list[Event]:
    if effect.hp is None:
        return []
    # They enter afresh, so the HP that they had in reserve do not count.
    full, events = called.sheet.hp, list[Event]()
    hp = min(max(amount(stack, effect.hp, scope, events), 1), full)
    if hp < full:
        events.append(Changed(called.name, "hp", hp - full, hp, scope.rule))
    return events


@performs(effects.Dismiss)
def _dismiss(stack: Stack, frame: Perform, effect: effects.Dismiss) -> list[Event]:
    [scope] = frame.scopes
    stack.push(Tidy())
    if effects.is_switched_off(effect):
        return []
    leaving, about = Exited(scope.whom, scope.rule), Scope(scope.me, scope.me, scope.whom)
    if heard := stack.firing(about.but(chain=scope.chain), ("dismissed", scope.whom)):
        stack.push(*heard, Emit(leaving, about))
        return []
    return [leaving]


def reinforcements(state: State, dice: KeyedDice, round: int) -> Iterator[Event]:
    """In a campaign, those of the stage's fight; and in its first, those of no stage."""
    rules = state.rules
    if not (expected := [name for name, sheet in rules.sheets.items() if sheet.arrives == round]):
        return
    cast = rules.casts[state.stage - 1] if rules.stages else ()
    for name in sorted(expected, key=dice.lots("arrivals", state.fights).__getitem__):
        sheet = rules.sheets[name]
        is_due = name in cast or (name not in rules.staged and state.fights == 1)
        if not is_due or state.characters[name].at:
            continue
        wanted = starting_spot(state, dice, name, sheet.team, state.taken_spots())
        if spot := space.free_spot_near(state, wanted, sheet.size):
            order = [each for each in state.order if each != name]
            slower = (n for n in order if rules.sheets[n].initiative < sheet.initiative)
            order.insert(next(map(order.index, slower), len(order)), name)
            yield Entered(name, sheet.team, spot, True, RULE)
            yield Joined(None, name, tuple(order), RULE)
