"""Options as `explain` prints them, such as `ruins.text = fr`: to type, or to pick from a list."""

import re
from fractions import Fraction
from typing import Any

from attrs import frozen

from engine.kernel.options import UNLIMITED, Option
from engine.kernel.rulebook import Rulebook
from engine.words import spaced
from turnwright.operations.experiments.variants import setting

# It is for reading old logs.
_NOT_OFFERED = "core.revision"
# What an explanation says after the value.
_ASIDE = re.compile(r" \(the default is |, since |: ")
_FLAGS = {"yes": True, "no": False}


@frozen
class OptionOnOffer:
    """`value` and `choices` are written as they can be typed. A number has no `choices`."""

    name: str
    summary: str
    value: str
    choices: list[str]


def options_on_offer(rules: Rulebook) -> list[OptionOnOffer]:
    return [
        OptionOnOffer(
            name,
            option.summary,
            _typed(option.settled(rules.options)),
            list(_FLAGS if option.kind == "flag" else option.choices),
        )
        for name, option in sorted(rules.ruleset.options().items())
        if name != _NOT_OFFERED
    ]


def _typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return setting("", list(value)).removeprefix("=")
    if isinstance(value, Fraction):
        return str(float(value))
    return UNLIMITED if value is None else str(value)


def as_override(rules: Rulebook, typed: str) -> str:
    """What names no option is left as it is."""
    name, equals, words = (part.strip() for part in typed.partition("="))
    name = name.removeprefix("options.")
    option = rules.ruleset.options().get(name)
    if not (option and equals):
        return typed
    if option.kind != "text" and not words.startswith(("[", '"', "'")):
        words = _ASIDE.split(words)[0]
        if (value := _in_words(rules, option, words)) is not None:
            return setting(f"options.{name}", value)
    return f"options.{name}={words}"


def _in_words(rules: Rulebook, option: Option, words: str) -> Any:
    """The value, where an explanation does not write it as a file would."""
    if option.default is None and words == option.unset:
        return UNLIMITED
    if option.kind == "flag":
        return _FLAGS.get(words.casefold())
    if option.kind == "names" and words != UNLIMITED:
        known = (*rules.actions, *(rules.options[option.name] or ()))
        spelt = {spaced(each): each for each in known}
        names = [] if words in ("", "none") else re.split(r", and |, ?| and ", words)
        return [spelt.get(each, each) for each in names]
    return None
