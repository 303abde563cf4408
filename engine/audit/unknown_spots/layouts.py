"""Other ways that people might have stood, for a row whose outcome could depend on that."""

from collections.abc import Iterator

from engine.audit.unknown_spots.guesses import unplaced
from engine.board.bodies import squares_of
from engine.kernel.state import Character, State
from events.command import Command
from events.event import Point

# In melee reaches: past most auras, and within most ranges.
_FAR = 8


def other_layouts(state: State, command: Command, no_map: bool) -> Iterator[State]:
    """Beside the row's target: its actor, then their team, then everyone, and last nobody.

    Only those whose spot is not known are moved. Whoever is not beside the target is well off.
    """
    unknown = state.characters if no_map else unplaced(state)
    actor = state.characters.get(command.actor)
    target = state.characters.get(command.targets[0]) if command.targets else actor
    if not (unknown and actor and actor.at and target and target.at):
        return
    if actor.name not in unknown and target.name in unknown:
        actor, target = target, actor
    movable = [each for each in state.on_board if each.name in unknown and each is not target]
    movable.sort(key=lambda each: (each is not actor, each.team != actor.team))
    aimed_at = {actor.name, *command.targets}
    friends = aimed_at | {each.name for each in movable if each.team == actor.team}
    for near in (aimed_at, friends, set(unknown), set()):
        yield _gathered(state, target, movable, near)


def _gathered(state: State, target: Character, movable: list[Character], near: set[str]) -> State:
    twin, board, (x, y) = state.copy(), state.rules.board, target.spot
    moved = {each.name for each in movable}
    taken = {spot for each in state.on_board if each.name not in moved for spot in each.squares}
    step = _FAR * board.melee_reach
    far = (min(x + step, board.width - 1) if x < board.width / 2 else max(x - step, 0)), y
    for place, each in enumerate(movable):
        size = each.sheet.size
        # The first two stand on opposite sides, as flanking may ask.
        sides: list[Point] = [(x - size, y), (x + target.sheet.size, y)]
        room = board.for_size(size)
        wanted = far if each.name not in near else sides[place] if place < 2 else (x, y)
        spot = room.nearest_free(wanted, set(room.barred_by(taken)))
        twin.characters[each.name].at = spot
        taken.update(squares_of(spot, size))
    return twin
