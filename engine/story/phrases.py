"""Values, rolls and commands as people say them."""

from collections import Counter
from typing import Any

from engine.state import State
from engine.story.registry import Seen
from engine.words import counted, listed, place, spoken

# Each part is said only if the command has what it names.
_DEEDS: dict[str, tuple[str, ...]] = {
    "attack": ("attack", "{targets}", "with {using}"),
    "heal": ("heal", "{targets}", "with {using}"),
    "cast": ("cast", "{first}", "on {targets}", ", boosting {boosts}"),
    "move": ("move", "to {to}"),
    "sprint": ("sprint", "to {to}"),
    "disengage": ("test aptitude to break away", "to {to}"),
    "recover": ("take a recover action", "for {resource}"),
    "surrender": ("demand a surrender", "from {targets}", "with {using}"),
    "convince": ("urge", "{targets}", "to change sides", "with {using}"),
    "examine": ("examine", "{targets}", "in {using}"),
    "resuscitate": ("resuscitate", "{targets}"),
    "skill": ("work", "at {using}"),
    "threaten": ("make a threat",),
    "yield": ("yield",),
    "flee": ("flee",),
    "stand": ("test aptitude to stand up",),
    "luck": ("use LUCK to roll again",),
    "end": ("end the turn",),
    "karma": ("use Karma", "for {using}", "on the next roll of {targets}"),
    "rest": ("call for a", "{first}", "rest"),
    "memorise": ("swap skills", "to {using}"),
    "choose": ("choose", "{using}"),
    "spend": ("make a purchase", "of {rest}", "with {resource}"),
    "undo": ("take back the last action",),
    "set": ("make a ruling", "on {targets}", "({using})"),
    "begin": ("open the session",),
    "timeout": ("call time", "on {targets}"),
    "fight": ("start the next fight",),
    "wait": ("let time pass",),
    "award": ("award XP", "to {targets}", "for {rest}"),
    "milestone": ("mark a milestone", "for {targets}"),
    "grant": ("make a grant", "to {targets}"),
}
_ANY_DEED = ("use {action}", "on {targets}", "with {using}", "to {to}")


def deed(asked: Seen) -> str:
    """A command after "to": "attack Orc with sword"."""
    using = asked.using or []
    blanks = {
        "action": asked.action,
        "targets": asked.targets and listed(asked.targets),
        "using": using and listed(using),
        "first": using and using[0],
        "resource": using and spoken(using[0]),
        "rest": using[1:] and listed(using[1:]),
        "boosts": using[1:] and listed(map(_repeated, Counter(using[1:]).items())),
        "to": asked.to and place(asked.to),
    }
    missing = [f"{{{name}}}" for name, value in blanks.items() if not value]
    parts = _DEEDS.get(asked.action, _ANY_DEED)
    said = (part.format(**blanks) for part in parts if not any(gap in part for gap in missing))
    return " ".join(said).replace(" , ", ", ")


def _repeated(entry: tuple[str, int]) -> str:
    word, times = entry
    return word + {1: "", 2: " twice"}.get(times, f" {times} times")


def doing(asked: Seen) -> str:
    """Such as "Asha attacks Orc with sword."."""
    verb, space, rest = deed(asked).partition(" ")
    return f"{asked.actor or 'The GM'} {verb}s{space}{rest}."


def trying(asked: Seen) -> str:
    return f"{asked.actor or 'The GM'} wants to {deed(asked)}."


def field_name(state: State, field: str) -> str:
    if field == "hp" and state.rules.ruleset.name == "ruins":
        return "fatigue"
    special = {"at": "position", "edge": "Karma dice", "agonie_count": "Agonie count"}
    special |= {"threatened_by": "threatener", "memorised": "memorised skills"}
    return special.get(field) or spoken(field)


def value_name(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return listed(f"{name} {score}" for name, score in value.items())
    if isinstance(value, list | tuple):
        is_spot = len(value) == 2 and all(type(part) is int for part in value)
        return place((value[0], value[1])) if is_spot else listed(map(spoken, map(str, value)))
    return "none" if value is None else str(value)


def clock(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = [counted(hours, "hour")] if hours else []
    return " ".join(parts if hours and not rest else [*parts, counted(rest, "minute")])
