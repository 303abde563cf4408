"""Values, rolls and commands as people say them."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from engine.kernel.rulebook import Rulebook
from engine.story.registry import Seen
from engine.words import listed, place, spaced

_ANY_DEED = ("use {action}", "on {targets}", "with {using}", "to {to}")


def deed(rules: Rulebook, asked: Seen) -> str:
    """A command after "to": "attack Orc with sword"."""
    using = asked.using or []
    is_on_self = asked.action == "use" and asked.targets == [asked.actor]
    blanks = {
        "action": asked.action,
        "targets": not is_on_self and asked.targets and listed(asked.targets),
        "using": using and listed(using),
        "first": using and using[0],
        "resource": using and rules.label(using[0]),
        "rest": using[1:] and listed(using[1:]),
        "repeated": using[1:] and listed(map(_repeated, Counter(using[1:]).items())),
        "to": asked.to and place(asked.to),
    }
    missing = [f"{{{name}}}" for name, value in blanks.items() if not value]
    parts = rules.declared.phrases.get(asked.action, _ANY_DEED)
    said = (part.format(**blanks) for part in parts if not any(gap in part for gap in missing))
    return " ".join(said).replace(" , ", ", ")


def _repeated(entry: tuple[str, int]) -> str:
    word, times = entry
    return word + {1: "", 2: " twice"}.get(times, f" {times} times")


def doing(rules: Rulebook, asked: Seen) -> str:
    """Such as "Asha attacks Orc with sword."."""
    verb, space, rest = deed(rules, asked).partition(" ")
    return f"{asked.actor or 'The GM'} {verb}s{space}{rest}."


def trying(rules: Rulebook, asked: Seen) -> str:
    return f"{asked.actor or 'The GM'} wants to {deed(rules, asked)}."


def result_subject(rules: Rulebook, name: str, field: str, value: object) -> str:
    """What a table's result is about, such as "the damage to Orc"."""
    if isinstance(value, bool) and field != "success":
        return f"whether {name} is {rules.label(field)}"
    return {
        "damage": f"the damage to {name}",
        "gain": f"what {name} regains",
        "success": f"{name}'s success",
    }.get(field, f"{name}'s {rules.label(field)}")


def value_name(value: Any, label: Callable[[str], str] = spaced) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return listed(f"{name} {score}" for name, score in value.items())
    if isinstance(value, list | tuple):
        is_spot = len(value) == 2 and all(type(part) is int for part in value)
        return place((value[0], value[1])) if is_spot else listed(map(label, map(str, value)))
    return "none" if value is None else str(value)


def because(message: str | None) -> str:
    """The end of a sentence, whose reason may be hidden from the viewer."""
    return f": {message}" if message else "."
