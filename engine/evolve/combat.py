"""Applies the events of `events.kinds.combat`."""

from engine.evolve.registry import evolves
from engine.state import DOWN, Character, State
from events.errors import LogError
from events.event import Point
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


def refresh(character: Character) -> None:
    character.down = character.at is None or not DOWN.isdisjoint(character.statuses)


def end_status(character: Character, status: str) -> None:
    """A status goes together with the details that belong to it."""
    character.statuses.pop(status, None)
    character.inflicted_by.pop(status, None)
    if status == "threatened":
        character.threatened_by = None
    elif status == "surrendered":
        character.captors = character.surrender_pair = ()
    elif status == "agonie":
        character.agonie_count = 0
    refresh(character)


def on_the_board(state: State, spot: Point) -> Point:
    # A board's masks grow with the spot, so a forged one could take all memory.
    if not state.rules.board.contains(spot):
        raise ValueError(f"{list(spot)} {state.rules.board.off_board}")
    return spot


def take_off_the_board(state: State, character: Character) -> None:
    character.at = None
    character.down = True
    state.count_heads()


def set_number(character: Character, field: str, value: int) -> None:
    # The field's name comes from a log, which may come from anyone.
    if type(getattr(character, field, None)) is not int or type(value) is not int:
        raise LogError(f"a character has no number called '{field}' to set to {value!r}")
    setattr(character, field, value)


@evolves(Rolled)
def _rolled(state: State, event: Rolled) -> None:
    state.recent.append(event)


@evolves(Attempted)
def _attempted(state: State, event: Attempted) -> None:
    state.recent.append(event)


@evolves(Damage)
def _damage(state: State, event: Damage) -> None:
    target = state.characters[event.target]
    target.hp = event.hp
    target.temp_hp = event.temp_hp
    target.wounds += event.amount


@evolves(Recover)
def _recover(state: State, event: Recover) -> None:
    target = state.characters[event.target]
    set_number(target, event.resource, event.value)
    if event.resource == "hp":
        target.wounds -= event.amount


@evolves(Paid)
def _paid(state: State, event: Paid) -> None:
    set_number(state.characters[event.target], event.resource, event.value)


@evolves(Changed)
def _changed(state: State, event: Changed) -> None:
    set_number(state.characters[event.target], event.field, event.value)


@evolves(Used)
def _used(state: State, event: Used) -> None:
    state.characters[event.target].uses[event.ability] = event.amount


@evolves(Moved)
def _moved(state: State, event: Moved) -> None:
    state.characters[event.actor].at = on_the_board(state, event.to)


@evolves(StatusSet)
def _status_set(state: State, event: StatusSet) -> None:
    target = state.characters[event.target]
    target.statuses[event.status] = event.until
    target.inflicted_by[event.status] = event.actor
    refresh(target)


@evolves(StatusEnded)
def _status_ended(state: State, event: StatusEnded) -> None:
    end_status(state.characters[event.target], event.status)


@evolves(Fell)
def _fell(state: State, event: Fell) -> None:
    target = state.characters[event.target]
    target.statuses[event.status] = None
    target.down = True


@evolves(Revived)
def _revived(state: State, event: Revived) -> None:
    target = state.characters[event.target]
    target.hp = event.hp
    target.wounds -= event.amount
    target.at = event.at and on_the_board(state, event.at)
    state.count_heads()
    target.revivals += event.actor is not None
    for status in event.cleared:
        end_status(target, status)
