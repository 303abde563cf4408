"""Which function applies each kind of event."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.state import State
from events.event import Event

Kind = TypeVar("Kind", bound=Event)
EVOLVERS: dict[type[Event], Callable[[State, Any], None]] = {}


def evolves(
    kind: type[Kind],
) -> Callable[[Callable[[State, Kind], None]], Callable[[State, Kind], None]]:
    """Declare how an event changes the state. It copies the event's values, and holds no rule."""

    def register(evolver: Callable[[State, Kind], None]) -> Callable[[State, Kind], None]:
        EVOLVERS[kind] = evolver
        return evolver

    return register


def evolve(state: State, event: Event) -> None:
    """Apply one event in place. A kind with no evolver is only a record."""
    if evolver := EVOLVERS.get(type(event)):
        evolver(state, event)
    state.seq += 1


def evolve_all(state: State, events: list[Event]) -> list[Event]:
    """`evolve` for each of a command's events. Returns those that may have changed HP."""
    changing_hp = []
    for event in events:
        if evolver := EVOLVERS.get(type(event)):
            evolver(state, event)
        state.seq += 1
        if event.changes_hp:
            changing_hp.append(event)
    return changing_hp
