"""A rule as an explanation cites it: with its origin, and its options as they stand."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from engine.kernel.mechanic import Rule
from engine.kernel.options import Option
from engine.kernel.rulebook import Rulebook
from engine.registry import GAME_FILES
from engine.scenario.bundled_games import load_game
from engine.scenario.entries import table_at
from engine.scenario.uses import NAMED_TABLES
from engine.story.phrases import value_name
from engine.words import listed

_ONLY_FOR_SHOW = {"label", "quiet"}


def cite(rules: Rulebook, ids: Iterable[str]) -> list[dict[str, Any]]:
    """An old log may name a rule that is gone, and that one is left out."""
    return [
        {
            "id": rule.id,
            **_origin_and_summary(rules, rule),
            "options": [_option(rules, option) for option in rule.options],
        }
        for rule in map(rules.rules.get, dict.fromkeys(ids))
        if rule
    ]


def _origin_and_summary(rules: Rulebook, rule: Rule) -> dict[str, str]:
    """An entry that amends a bundled game's inherits its origin, which then holds only in part."""
    origin, summary = rule.origin, rule.summary
    amended = _amended_keys(rules, rule.id)
    if amended and origin != "house" and "origin" not in amended:
        if "says" in amended:
            origin = "house"
        else:
            origin += ", house"
            keys = listed(f"`{key}`" for key in amended)
            summary += f" Here it differs from the bundled game's in {keys}."
    return {"origin": origin, "summary": summary}


def _amended_keys(rules: Rulebook, rule: str) -> list[str]:
    game, (table, _, name) = rules.scenario.game, rule.partition(".")
    if not (game and game.name in GAME_FILES and table in NAMED_TABLES):
        return []
    own, usual = (table_at(each.resolved, table, name) for each in (rules, load_game(game.name)))
    keys = sorted({*own, *usual} - _ONLY_FOR_SHOW) if usual else []
    return [key for key in keys if own.get(key) != usual.get(key)]


def _option(rules: Rulebook, option: Option) -> dict[str, Any]:
    value, aside = rules.options[option.name], ""
    if isinstance(value, Fraction | tuple):
        value = float(value) if isinstance(value, Fraction) else list(value)
    if value is None and (other := option.follows):
        value = option.settled(rules.options)
        aside = f", since {other.name} = {rules.options[other.name]} ({option.unset})"
    elif value != option.default:
        default = option.unset if option.default is None else value_name(option.default)
        aside = f" (the default is {default})"
    shown = option.unset if value is None else value_name(value)
    words = f"{option.name} = {shown}{aside}: {option.summary}."
    return {"name": option.name, "value": value, "default": option.default, "words": words}
