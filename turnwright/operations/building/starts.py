"""What a scenario can be started from: a game with nobody on its board, or a bundled scenario."""

import tomllib
from functools import cache

from engine.registry import GAME_FILES, ruleset_names
from engine.scenario.entries import Table
from engine.scenario.load import bundled_names, bundled_text

_EMPTY = """\
rules = "{game}"

[board]
size = {size}

[team]
party = {{ players = true }}
foes = {{}}

[character]
"""
_USUAL_SIZE = [18, 12]


@cache
def examples(game: str) -> dict[str, Table]:
    """Its bundled scenarios, as they are written."""
    found = {name: tomllib.loads(bundled_text(name)) for name in bundled_names()}
    return {name: data for name, data in found.items() if data["rules"] == game}


def empty_text(game: str) -> str:
    sizes = [each["board"]["size"] for each in examples(game).values()]
    return _EMPTY.format(game=game, size=sizes[0] if sizes else _USUAL_SIZE)


def starts() -> list[Table]:
    return [
        {
            "game": game,
            "text": empty_text(game),
            "examples": [
                {"name": name, "about": data.get("description", ""), "text": bundled_text(name)}
                for name, data in examples(game).items()
            ],
        }
        for game in sorted({*GAME_FILES, *ruleset_names()}, key=lambda e: (-len(examples(e)), e))
    ]
