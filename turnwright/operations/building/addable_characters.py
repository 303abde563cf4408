"""Who can be added to a draft: its own creatures, its game's, and those of bundled scenarios."""

from collections.abc import Iterator
from functools import lru_cache

from engine.names import without_number
from engine.registry import LISTINGS
from engine.scenario.entries import Table, entries, table_at
from engine.scenario.library import library_of
from events.errors import TurnwrightError
from turnwright.operations.building.outline import Outline, whole_number
from turnwright.operations.building.starts import examples
from turnwright.operations.building.words import words_of
from turnwright.operations.encounters.library import library, nearest_name

MOST_ROWS = 40


def search(outline: Outline, words: str) -> Table:
    """A row's `edit` adds it, once that is given a `team`."""
    words, has_library = " ".join(words.casefold().split()), outline.game in LISTINGS
    own = [*_creatures(outline), *(() if has_library else _borrowed(outline))]
    rows = [row for row in own if all(word in row["name"].casefold() for word in words.split())]
    hint = ""
    if has_library and words:
        rows += _in_library(outline.game, words)
        hint = "" if rows else nearest_name(words, outline.game)
    elif has_library:
        players = (e for e in outline.characters.values() if outline.is_players(e.get("team")))
        level = max((whole_number(each.get("level"), 1, 100) for each in players), default=1)
        rows += _in_library(outline.game, outline.words.library.first_search.format(level=level))
        hint = outline.words.library.first_hint.format(level=level)
    return {"rows": rows[:MOST_ROWS], "total": len(rows), "hint": hint}


def ready_parties(outline: Outline) -> list[Table]:
    """The players' side of each bundled scenario of its game."""
    found: dict[tuple[str, ...], Table] = {}
    for example, data in examples(outline.game).items():
        players = [name for name, team in data["team"].items() if team.get("players")]
        names = [name for name, sheet in data["character"].items() if sheet["team"] in players]
        edit = {"edit": "borrow", "example": example, "names": names}
        level = _level([str(data["character"][name].get("like")) for name in names])
        party = {"name": ", ".join(names), "from": example, "level": level, "edit": edit}
        found.setdefault(tuple(names), party)
    return [party for names, party in found.items() if names]


def _level(creatures: list[str]) -> int | None:
    """The one that they all have in their names, as "fighter 3" has."""
    levels = {each.removeprefix(without_number(each)).strip() for each in creatures}
    return int(level) if len(levels) == 1 and (level := levels.pop()) else None


def _row(name: str, facts: Table, edit: Table, missing: list[str] | None = None) -> Table:
    about = " · ".join(
        f"{label}\N{NO-BREAK SPACE}{fact}".strip() for label, fact in facts.items() if fact
    )
    return {"name": name, "about": about, "missing": missing or [], "edit": edit}


def _creatures(outline: Outline) -> Iterator[Table]:
    for name in entries(outline.whole, "creature"):
        is_own = name in table_at(outline.written, "creature")
        if is_own or not library_of(outline.game).holds("creature", name):
            facts = {"": "your own" * is_own, "HP": outline.whole["creature"][name].get("hp")}
            yield _row(name, facts, {"edit": "recruit", "creature": name})


def _borrowed(outline: Outline) -> Iterator[Table]:
    for example, data in examples(outline.game).items():
        for name, sheet in data["character"].items():
            if "like" not in sheet and sheet.get("arrives") != "summoned":
                held = ", ".join([*sheet.get("abilities", ()), *sheet.get("known", ())])
                facts = {"HP": sheet["hp"], "": held, "from": example}
                yield _row(name, facts, {"edit": "borrow", "example": example, "names": [name]})


@lru_cache(maxsize=64)
def _in_library(game: str, words: str) -> list[Table]:
    try:
        rows = [row for row in library(words, game) if "hp" in row]
    except TurnwrightError:
        return []
    return [
        _row(
            row["name"],
            {label: row[key] for key, label in words_of(game).library.facts.items()},
            {"edit": "recruit", "creature": row["name"]},
            row["missing"],
        )
        for row in rows
    ]
