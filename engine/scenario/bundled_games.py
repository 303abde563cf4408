"""The bundled games that are written in the rule language, apart from any scenario."""

from functools import cache
from typing import Any

from engine.kernel.rulebook import Rulebook
from engine.registry import GAME_FILES
from engine.scenario.documents import Document
from engine.scenario.library import library_of
from engine.scenario.load import load_data
from engine.scenario.rule_files import NO_FILES
from engine.scenario.uses import FileReader, merged


@cache
def load_game(name: str) -> Rulebook:
    """With all that it offers, and nobody to speak of on its board."""
    layers = FileReader(NO_FILES).layers_under(Document(name, "", {"rules": name}), "")
    sheets = {team: {"team": team, "hp": 1, "at": [x, 0]} for x, team in enumerate("ab")}
    bare = {"board": {"size": [2, 1]}, "team": {"a": {}, "b": {}}, "character": sheets}
    return load_data(merged([*(each.data for each in layers), bare]), name)


def comes_with_the_game(rules: Rulebook, table: str, name: str) -> bool:
    """Whether an entry is a bundled game's, unchanged, or has the name of one in its library.

    A log does not say where each came from.
    """
    game = rules.scenario.game
    if game is None or game.name not in GAME_FILES:
        return False
    library = library_of(game.name)
    if library.holds(table, name) and not library.is_pattern(table, name):
        return True
    ours, bundled = (getattr(each.scenario, table) for each in (rules, load_game(game.name)))
    return bool(name in ours and ours[name] == bundled.get(name))


def own_options(rules: Rulebook) -> dict[str, Any]:
    """Those that a scenario sets, apart from what its bundled game sets for it."""
    game, options = rules.scenario.game, rules.scenario.options
    is_bundled = game and game.name in GAME_FILES
    usual = load_game(rules.ruleset.name).scenario.options if is_bundled else {}
    return {
        f"{group}.{key}": value
        for group, values in options.items()
        for key, value in values.items()
        if usual.get(group, {}).get(key) != value
    }
