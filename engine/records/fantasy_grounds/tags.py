"""What the [TAGS] in a line mean."""

import re

from events.kinds.records import Purpose, Result

_TAG = re.compile(r"\[([^\[\]]*)\]")
_NEEDS = re.compile(r"[(\[]vs\.? ?(?:DC|AC|DEF)?:? ?([0-9]{1,4})[)\]]", re.IGNORECASE)

SECRET = frozenset({"TOWER", "GM", "SECRET", "HIDDEN", "W"})
PURPOSES: dict[str, Purpose] = {
    "ATTACK": "attack",
    "DAMAGE": "damage",
    "HEAL": "healing",
    "RECOVERY": "healing",
    "SAVE": "save",
    "CONCENTRATION": "save",
    "SYSTEM SHOCK": "save",
    "DEATH": "death save",
    "DEATH SAVE": "death save",
    "CHECK": "check",
    "SKILL": "check",
    "ABILITY": "check",
    "INIT": "initiative",
}
_RESULTS: dict[str, Result] = {
    "CRITICAL HIT": "critical success",
    "CRITICAL SUCCESS": "critical success",
    "AUTOMATIC MISS": "critical failure",
    "CRITICAL FAILURE": "critical failure",
    "FUMBLE": "critical failure",
    "HIT": "success",
    "AUTOMATIC HIT": "success",
    "CRITICAL THREAT": "success",
    "SUCCESS": "success",
    "AUTOMATIC SUCCESS": "success",
    "MISS": "failure",
    "FAILURE": "failure",
    "AUTOMATIC FAILURE": "failure",
}
_REASONS = {
    "RESISTED": "resisted",
    "PARTIALLY RESISTED": "resisted",
    "IMMUNE": "immune",
    "VULNERABLE": "vulnerable",
    "HALF": "half",
    "EVADED": "evaded",
    "ABSORBED": "temporary HP",
    "PARTIALLY ABSORBED": "temporary HP",
    "NOT WOUNDED": "at full HP",
}
# Before 2016, health is a tag with no "STATUS:".
FALLS = frozenset({"DYING", "DEAD", "INSTANT DEATH", "UNCONSCIOUS", "DESTROYED"})


def tags_in(text: str) -> list[str]:
    return [tag.strip().upper() for tag in _TAG.findall(text)]


def kind_of(tag: str) -> str:
    """ATTACK, of "Attack #2 (M)"."""
    return re.split(r"[#(]", tag, maxsplit=1)[0].strip().upper()


def result_in(tags: list[str]) -> Result | None:
    return next((result for tag, result in _RESULTS.items() if tag in tags), None)


def reasons_in(tags: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_REASONS[tag] for tag in tags if tag in _REASONS))


def needs_in(text: str) -> int | None:
    found = _NEEDS.search(text)
    return int(found[1]) if found else None


def says_health(tags: list[str], *bands: str) -> bool:
    return any(kind_of(tag.removeprefix("STATUS:")) in bands for tag in tags)


def label_at(text: str) -> str | None:
    """The name with which `text` opens. Notes on a modifier or a DC, such as (+2), end it."""
    label = re.split(r"\[|\((?:vs\b|[^()]*[-+][0-9])", text, maxsplit=1)[0]
    return label.strip() or None
