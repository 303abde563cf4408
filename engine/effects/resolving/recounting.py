"""What follows when a resource changes: a pool keeps in step, and rules hear of it."""

from collections.abc import Iterable

from engine.effects.program import Program
from engine.effects.resolving.frames import Recount
from engine.effects.resolving.stack import Stack, steps
from engine.kernel.numbers import change
from engine.kernel.state import Character, State
from events.event import Event

# Each member carries the pool's amount, so whatever reads a resource needs no word of sharing.
SHARING = "core.shared"


@steps(Recount)
def _recount(stack: Stack, frame: Recount) -> list[Event]:
    state, scope = stack.state, frame.scope
    name, holder = str(scope.facts["resource"]), state.characters[scope.me]
    if not _is_reset_after_a_fight(state, holder, name):
        stack.push(*stack.firing(scope, ("resource changes", holder.name)))
    sharers = _sharers(stack.program, state, holder, name) if name in stack.program.shared else ()
    return [event for each in sharers for event in change(each, name, holder.get(name), SHARING)]


def _sharers(program: Program, state: State, holder: Character, name: str) -> Iterable[Character]:
    is_for_all = program.scenario.resource[name].common
    return state.characters.values() if is_for_all else state.members(holder.team)


def _is_reset_after_a_fight(state: State, holder: Character, name: str) -> bool:
    """They are reset one by one, so a rule would find the others as the fight had left them."""
    attribute = state.rules.attributes[name]
    is_due = state.phase != "fight" and attribute.resets == "fight"
    return is_due and holder.get(name) == attribute.full_value(holder.sheet)


def joining_the_pools(program: Program, state: State, joiner: Character) -> list[Event]:
    """A newcomer finds the pools as they stand."""
    events: list[Event] = []
    for name in sorted(program.shared):
        sharers = {each.name for each in _sharers(program, state, joiner, name)} - {joiner.name}
        if mate := next((each for each in state.on_board if each.name in sharers), None):
            events += change(joiner, name, mate.get(name), SHARING)
    return events
