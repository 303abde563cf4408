"""Applies the events of `events.kinds.ruins`."""

from engine.evolve.registry import evolves
from engine.state import State
from events.kinds.ruins import Drained


@evolves(Drained)
def _drained(state: State, event: Drained) -> None:
    if event.lasting and event.at is not None:
        state.drained += (event.at,)
    else:
        state.characters[event.actor].drained = event.at
