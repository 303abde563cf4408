"""The board as a few lines of text. All that it shows is public."""

from string import ascii_uppercase

from engine.kernel.state import Character, State
from engine.scenario.mapless import has_no_board
from engine.words import listed, place

_MOST_COLUMNS, _MOST_ROWS = 36, 24


def draw_map(state: State) -> str:
    """x runs to the right and y down. On a large board one mark stands for several spots."""
    plan = state.rules.scenario.board
    if has_no_board(plan.size):
        return "No map was kept."
    width, height = plan.size
    scale = max(-(-width // _MOST_COLUMNS), -(-height // _MOST_ROWS))
    grid = [["."] * -(-width // scale) for _ in range(-(-height // scale))]
    hazards = [hazard.area for name, hazard in plan.hazard.items() if name not in state.disarmed]
    rough = [each.area for each in plan.ground.values() if each.cost > 1]
    for mark, areas in ((":", rough), ("~", hazards), ("#", plan.walls)):
        for left, top, right, bottom in areas:
            for row in grid[top // scale : bottom // scale + 1]:
                for column in range(left // scale, min(right // scale + 1, len(row))):
                    row[column] = mark

    letters = _letters(state)
    present = [character for character in state.characters.values() if character.at]
    for character in sorted(present, key=lambda character: not character.down):
        letter = letters[character.name]
        for x, y in character.squares:
            if 0 <= x < width and 0 <= y < height:
                grid[y // scale][x // scale] = letter.lower() if character.down else letter

    key = ["# wall"] * bool(plan.walls) + ["~ hazard"] * bool(hazards)
    key += [": difficult ground"] * bool(rough)
    if scale > 1:
        key.append(f"each mark is {state.rules.board.measure(scale)} across")
    legend = [_legend(state, letters[character.name], character) for character in present]
    return "\n".join([*map(" ".join, grid), *filter(None, [", ".join(key)]), *legend])


def _letters(state: State) -> dict[str, str]:
    """A letter of their own name where one is free."""
    letters: dict[str, str] = {}
    free = dict.fromkeys(ascii_uppercase + "123456789")
    for name, character in state.characters.items():
        if character.at:
            letters[name] = next((c for c in (*name.upper(), *free) if c in free), "?")
            free.pop(letters[name], None)
    return letters


def _legend(state: State, letter: str, character: Character) -> str:
    labels = map(state.rules.label, character.statuses)
    statuses = f", {listed(labels)}" if character.statuses else ""
    mark = letter.lower() if character.down else letter
    spot = place(character.spot) + " (a guess)" * ((character.name, "at") in state.doubts)
    return f"{mark} {character.name} ({character.team}) at {spot}{statuses}"
