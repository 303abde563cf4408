"""The order in which rules go off, when one moment sets off several."""

from engine.effects.program import Listener
from engine.effects.resolving.frames import Hear, Scope
from engine.effects.resolving.stack import Stack


def hearing(stack: Stack, trigger: str, heard: list[tuple[Listener, Scope]]) -> list[Hear]:
    """What needs no asking comes first. Then each is asked in turn order, from the active on."""
    if len(heard) > 1 and len({scope.me for _, scope in heard}) > 1:
        order = stack.state.order
        start = order.index(stack.state.active) if stack.state.active in order else 0
        places = {name: place for place, name in enumerate(order[start:] + order[:start])}
        heard.sort(key=lambda each: places.get(each[1].me, len(places)))
    frames: list[Hear] = []
    reactions: dict[str, Hear] = {}
    for listener, scope in heard:
        if listener.clause.reaction:
            reactions.setdefault(scope.me, Hear(trigger, [], scope)).clauses.append(listener.id)
        else:
            frames.append(Hear(trigger, [listener.id], scope))
    return [*frames, *reactions.values()]
