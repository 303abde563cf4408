"""The order of turns: rolled as a fight starts, and changed for a round by `acts_last`."""

from collections.abc import Iterator

from attrs import evolve
from msgspec.structs import replace

from engine.dice import KeyedDice
from engine.effects.program import Program
from engine.effects.resolving.amounts import amounts
from engine.effects.resolving.arithmetic import total_of
from engine.effects.resolving.frames import Scope
from engine.effects.resolving.modified_dice import PURPOSE, ROLLER, ModifiedDice
from engine.effects.resolving.passives import passive_changes
from engine.effects.resolving.stack import Stack
from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves
from engine.kernel.state import Character, State
from events.event import Event
from events.kinds.effects import Reordered
from events.kinds.table import FightStarted

RULE = "core.initiative"
# Empty unless the round in progress goes in another order.
USUAL_ORDER = Attribute(
    "usual_order", (), kind="other", resets="fight", of_table=True, internal=True
)


def with_initiative(stack: Stack, event: FightStarted) -> Iterator[Event]:
    """At a real table the order is the table's own, so nobody rolls."""
    state, game, scores = stack.state, stack.program.game, dict[str, int]()
    rolled: dict[object, int] = {}
    for name in event.order:
        fighter, rolls = state.characters[name], list[Event]()
        score = fighter.sheet.initiative
        rolls_it = game.initiative is not None and "dead" not in fighter.statuses
        if rolls_it and not score and not state.by_hand:
            # Copies have one sheet between them.
            group = id(fighter.sheet) if game.group_initiative else name
            if group not in rolled:
                rolled[group] = _rolled(stack, fighter, rolls)
            score = rolled[group]
        scores[name] = state.rules.adjusted(state, fighter, "initiative", score)
        yield from rolls

    def precedence(name: str) -> tuple[int, bool]:
        is_player = state.rules.scenario.team[state.characters[name].team].players
        return -scores[name], game.initiative_ties == "players" and not is_player

    order = sorted(event.order, key=precedence)
    if game.initiative is not None and state.by_hand:
        order = _as_the_table_rolled(state, order)
    yield evolve(event, order=tuple(order))


def _rolled(stack: Stack, fighter: Character, events: list[Event]) -> int:
    program, scope = stack.program, Scope(fighter.name, rule=RULE)
    assert program.game.initiative is not None
    about = scope.knowing(**{ROLLER: fighter.name, PURPOSE: "initiative"})
    changes = [
        replace(each, scope=about, effect=each.rule)
        for each in passive_changes(program, stack.state, fighter, "initiative")
        if each.how.endswith("advantage")
    ]
    dice = ModifiedDice(stack, changes, events)
    return total_of(*amounts(stack, program.game.initiative, [scope], events, "initiative", dice))


def _as_the_table_rolled(state: State, order: list[str]) -> list[str]:
    """Those who rolled go where the table has them. The others keep their own order."""
    given = [name for name in order if state.rules.sheets[name].initiative]
    shown = [name for name in state.tie_order if name in order]
    in_order = iter([name for name in given if name in shown])
    merged = [next(in_order) if name in given else name for name in shown]
    for name in (each for each in order if each not in shown):
        slower = given[given.index(name) + 1 :] if name in given else []
        merged.insert(next((merged.index(n) for n in slower if n in merged), len(merged)), name)
    return merged


def reordering(program: Program, state: State, dice: KeyedDice, round: int) -> Iterator[Event]:
    """As a round starts."""
    usual = list(state.get(USUAL_ORDER.name) or state.order)
    for place, name in enumerate(state.order):
        if name not in usual:
            # Whoever has joined since stays behind the one whom they follow now.
            usual.insert(usual.index(state.order[place - 1]) + 1 if place else 0, name)
    late = {n for n in usual if not program.delays.isdisjoint(state.characters[n].statuses)}
    order = sorted(usual, key=late.__contains__)
    kept = tuple(usual) if order != usual else ()
    if tuple(order) != state.order or kept != state.get(USUAL_ORDER.name):
        yield Reordered(tuple(order), kept, RULE)


@evolves(Reordered)
def _reordered(state: State, event: Reordered) -> None:
    state.order = tuple(state.characters[name].name for name in event.order)
    state.put(USUAL_ORDER.name, tuple(state.characters[name].name for name in event.usual))
