"""Where someone is put: as a fight starts, or when their own spot is taken."""

from collections.abc import Collection, Sequence

from engine.dice import KeyedDice
from engine.kernel.state import State
from engine.mechanics.space import settle_tie
from events.event import Point

_DRAWS = 20


def in_placing_order(state: State, dice: KeyedDice, names: Sequence[str]) -> list[str]:
    """Fixed spots come first, so that nobody who is drawn or moved aside takes one.

    Then the biggest do, who need the most room.
    """
    sheets = state.rules.sheets
    if state.rules.revision < 2:
        return sorted(names, key=lambda name: len(sheets[name].at))
    # The copies of one entry share a sheet, and its spot is the first one's.
    firsts = {id(sheets[name]): name for name in reversed(names)}.values()
    lots = dice.lots("placing", state.fights)
    return sorted(
        names, key=lambda n: (len(sheets[n].at), n not in firsts, -sheets[n].size, lots[n])
    )


def starting_spot(
    state: State, dice: KeyedDice, name: str, team: str, taken: Collection[Point]
) -> Point:
    board = state.rules.board.for_size(state.rules.sheets[name].size)
    taken, sheet = set(board.barred_by(taken)), state.rules.sheets[name]
    at = sheet.at if sheet.team == team else _new_home(state, dice, name, team)
    spot = (at[0], at[1])
    if len(at) == 4:
        stream = dice.stream("place", state.fights, name)
        for _ in range(_DRAWS):
            spot = (
                at[0] + stream.below(at[2] - at[0] + 1),
                at[1] + stream.below(at[3] - at[1] + 1),
            )
            if spot not in taken and board.is_open(spot):
                break
    if spot not in taken and board.is_open(spot):
        return spot
    if state.rules.revision < 2:
        return board.nearest_free(spot, taken)
    lots = dice.lots("aside", state.fights, name)
    spot = lots.pick(board.nearest_free_spots(spot, taken))
    # With no room left it is better to overlap someone than a wall.
    return spot if board.is_open(spot) else lots.pick(board.nearest_free_spots(spot, ()))


def _new_home(state: State, dice: KeyedDice, name: str, team: str) -> tuple[int, ...]:
    """Someone who has changed sides for good starts among their new friends."""
    sheets, lots = state.rules.sheets, dice.lots("aside", state.fights, name)
    friends = [friend for friend, sheet in sheets.items() if sheet.team == team] or [name]
    return sheets[friends[0] if state.rules.revision < 2 else lots.pick(friends)].at


def rising_spot(state: State, spot: Point, size: int = 1) -> Point:
    """A command's dice may be a table's own, so ties go by who stands where, and not by lot."""
    board = state.rules.board.for_size(size)
    taken = board.barred_by(state.taken_spots())
    if state.rules.revision < 2:
        return board.nearest_free(spot, taken)
    return settle_tie(state, board.nearest_free_spots(spot, taken), size)
