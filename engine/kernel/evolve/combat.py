"""Applies the events of `events.kinds.combat`."""

from engine.kernel.evolve.changes import end_status, on_the_board, put_at, set_number, start_status
from engine.kernel.evolve.registry import applies
from engine.kernel.state import State
from events.kinds.combat import (
    Attempted,
    Changed,
    Damage,
    Fell,
    Moved,
    Paid,
    Recover,
    Revived,
    Rolled,
    StatusEnded,
    StatusSet,
    Used,
)


@applies(Rolled)
def _rolled(state: State, event: Rolled) -> None:
    state.recent.append(event)


@applies(Attempted)
def _attempted(state: State, event: Attempted) -> None:
    state.recent.append(event)


@applies(Damage)
def _damage(state: State, event: Damage) -> None:
    target = state.characters[event.target]
    target.hp = event.hp
    target.temp_hp = event.temp_hp
    target.wounds += event.amount


@applies(Recover)
def _recover(state: State, event: Recover) -> None:
    target = state.characters[event.target]
    set_number(target, event.resource, event.value)
    if event.resource == "hp":
        target.wounds -= event.amount


@applies(Paid)
def _paid(state: State, event: Paid) -> None:
    set_number(state.characters[event.target], event.resource, event.value)


@applies(Changed)
def _changed(state: State, event: Changed) -> None:
    set_number(state.characters[event.target], event.field, event.value)


@applies(Used)
def _used(state: State, event: Used) -> None:
    state.characters[event.target].uses[event.ability] = event.amount


@applies(Moved)
def _moved(state: State, event: Moved) -> None:
    state.characters[event.actor].at = on_the_board(state, event.to)


@applies(StatusSet)
def _status_set(state: State, event: StatusSet) -> None:
    target = state.characters[event.target]
    start_status(target, event.status, event.until)
    target.inflicted_by[event.status] = event.actor


@applies(StatusEnded)
def _status_ended(state: State, event: StatusEnded) -> None:
    end_status(state, state.characters[event.target], event.status)


@applies(Fell)
def _fell(state: State, event: Fell) -> None:
    target = state.characters[event.target]
    target.downed_by |= {event.status}
    target.statuses[event.status] = None
    target.down = True


@applies(Revived)
def _revived(state: State, event: Revived) -> None:
    target = state.characters[event.target]
    target.hp = event.hp
    target.wounds -= event.amount
    for status in event.cleared:
        end_status(state, target, status)
    put_at(state, target, event.at)
