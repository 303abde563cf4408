"""Which function applies each kind of event."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.kernel.state import State
from events.event import Event

Kind = TypeVar("Kind", bound=Event)
Evolver = Callable[[State, Kind], None]
EVOLVERS: dict[type[Event], Evolver[Any]] = {}


def applies(kind: type[Kind]) -> Callable[[Evolver[Kind]], Evolver[Kind]]:
    """As `evolves`, for this package, whose evolvers move people only by `put_at`."""

    def register(evolver: Evolver[Kind]) -> Evolver[Kind]:
        EVOLVERS[kind] = evolver
        return evolver

    return register


def evolves(kind: type[Kind]) -> Callable[[Evolver[Kind]], Evolver[Kind]]:
    """Declare how an event changes the state. It copies the event's values, and holds no rule.

    A mechanic may follow another's kind of event too. Its evolver then comes after that one's.
    """

    def register(evolver: Evolver[Kind]) -> Evolver[Kind]:
        earlier = EVOLVERS.get(kind)
        # Another package's may put someone on the board by setting their `at`.
        is_ours = getattr(evolver, "__module__", "").startswith("engine.")

        def apply(state: State, event: Kind) -> None:
            if earlier:
                earlier(state, event)
            evolver(state, event)
            if not is_ours:
                state.count_heads()

        EVOLVERS[kind] = evolver if is_ours and not earlier else apply
        return evolver

    return register


def evolve(state: State, event: Event) -> None:
    """Apply one event in place. A kind with no evolver is only a record."""
    if evolver := (state.rules.old_evolver_of or EVOLVERS.get)(type(event)):
        evolver(state, event)
    state.seq += 1


def evolve_all(state: State, events: list[Event]) -> list[Event]:
    """`evolve` for each of a command's events. Returns those that may have changed HP."""
    changing_hp, evolver_of = [], state.rules.old_evolver_of or EVOLVERS.get
    for event in events:
        if evolver := evolver_of(type(event)):
            evolver(state, event)
        state.seq += 1
        if event.changes_hp:
            changing_hp.append(event)
    return changing_hp
