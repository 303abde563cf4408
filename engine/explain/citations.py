"""A rule as an explanation cites it: with its origin, and its options as they stand."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from engine.kernel.options import Option
from engine.kernel.rulebook import Rulebook
from engine.story.phrases import value_name


def cite(rules: Rulebook, ids: Iterable[str]) -> list[dict[str, Any]]:
    """An old log may name a rule that is gone, and that one is left out."""
    return [
        {
            "id": rule.id,
            "origin": rule.origin,
            "summary": rule.summary,
            "options": [_option(rules, option) for option in rule.options],
        }
        for rule in map(rules.rules.get, dict.fromkeys(ids))
        if rule
    ]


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
