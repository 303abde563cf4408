"""The table of ability scores, in a row as in 2014, or with modifiers and saves as in 2024."""

import re

from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.passages import Passage
from engine.games.fifth.statblocks.words import STATS

_NAME = re.compile(r"\b(" + "|".join(f"{s[:3]}(?:{s[3:]})?" for s in STATS) + r")(?![a-z])")
_NUMBER = re.compile(r"[-+]?[0-9]{1,3}")


def read_scores(draft: Draft, field: Passage) -> bool:
    text = re.sub(r"(?<=[-+]) ", "", field.text.lower())
    _, *parts = _NAME.split(text)
    cells: dict[str, list[str]] = {stat[:3]: [] for stat in STATS}
    for name, after in zip(parts[::2], parts[1::2], strict=True):
        # A copied table may give a name twice, and then the last has the numbers.
        cells[name[:3]] = _NUMBER.findall(after) or cells[name[:3]]
    rows = list(cells.values()) if all(cells.values()) else _in_a_row(_NUMBER.findall(text))
    if len(rows) != len(STATS):
        return False
    draft.sheet["stats"] = {}
    for stat, row in zip(STATS, rows, strict=True):
        scored = row[0].isdecimal()
        numbers = [int(each) for each in row[scored:]]
        modifier = numbers[0] if numbers else (int(row[0]) - 10) // 2
        if max(map(abs, [modifier, *numbers])) > 30:
            return False
        if scored and modifier != (due := (int(row[0]) - 10) // 2):
            doubt = f"{stat.title()} {row[0]} gives {due:+}. The printed {modifier:+} is played."
            draft.doubt(field.line, doubt)
        draft.sheet["stats"][stat] = modifier
        if len(numbers) > 1 and numbers[1] != modifier:
            draft.skill(f"{stat}_save", numbers[1] - modifier)
    return True


def _in_a_row(numbers: list[str]) -> list[list[str]]:
    width = len(numbers) // len(STATS)
    if width not in (1, 2, 3) or len(numbers) % len(STATS):
        return []
    if all(each.isdecimal() for each in numbers[: len(STATS)]):
        return [numbers[place :: len(STATS)] for place in range(len(STATS))]
    return [numbers[place : place + width] for place in range(0, len(numbers), width)]
