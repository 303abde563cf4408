"""The changes that several kinds of event make to a character, each kept whole in one place."""

from collections.abc import Iterable

from engine.kernel.attributes import Moment
from engine.kernel.state import Character, State
from events.errors import LogError
from events.event import Point


def put_at(state: State, character: Character, spot: Point | None) -> None:
    """None takes them off the board."""
    character.at = spot and on_the_board(state, spot)
    character.has_appeared |= spot is not None
    _work_out_down(character)
    state.count_heads()


def on_the_board(state: State, spot: Point) -> Point:
    # A board's masks grow with the spot, so a forged one could take all memory.
    if not state.rules.board.contains(spot):
        raise ValueError(f"{list(spot)} {state.rules.board.off_board}")
    return spot


def start_status(character: Character, status: str, until: int | None = None) -> None:
    character.statuses[status] = until
    _work_out_down(character)


def end_status(state: State, character: Character, status: str) -> None:
    character.statuses.pop(status, None)
    character.inflicted_by.pop(status, None)
    if status in character.holds:
        character.holds = {name: each for name, each in character.holds.items() if name != status}
    if declared := state.rules.statuses.get(status):
        for name in declared.details:
            character.put(name, state.rules.attributes[name].full_value(character.sheet))
    _work_out_down(character)


def _work_out_down(character: Character) -> None:
    character.down = character.at is None or not character.downed_by.isdisjoint(character.statuses)


def set_number(character: Character, field: str, value: int) -> None:
    # The field's name comes from a log, which may come from anyone.
    if type(character.get(field, 0)) is not int or type(value) is not int:
        raise LogError(f"a character has no number called '{field}' to set to {value!r}")
    character.put(field, value)


def reset(state: State, moment: Moment, characters: Iterable[Character]) -> None:
    """The bookkeeping that is declared to start afresh then. Players' numbers have events."""
    for attribute in state.rules.declared.resetting.get(moment, ()):
        if attribute.of_table:
            state.put(attribute.name, attribute.default)
            continue
        for character in characters:
            character.put(attribute.name, attribute.full_value(character.sheet))
