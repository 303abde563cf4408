"""Finds rulesets: the bundled ones, and those that other packages register."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from engine.attributes import Declarations
from engine.mechanic import Ruleset
from engine.options import Option
from engine.rules.mixed import MIXED
from engine.rules.rings import RINGS
from engine.rules.ruins import RUINS
from events.errors import TurnwrightError, suggestion

ENTRY_POINT_GROUP = "turnwright.rulesets"
BUNDLED = {ruleset.name: ruleset for ruleset in (RINGS, RUINS, MIXED)}
BUNDLED_MECHANICS = [mechanic for each in BUNDLED.values() for mechanic in each.mechanics]
BUNDLED_STATE = Declarations(BUNDLED_MECHANICS)


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def ruleset_names() -> list[str]:
    return [*BUNDLED, *sorted(_installed().keys() - BUNDLED.keys())]


def is_ruleset(name: str) -> bool:
    # Looking through installed packages is slow, so the bundled names spare it.
    return name in BUNDLED or name in _installed()


def find_ruleset(name: str) -> Ruleset:
    if name in BUNDLED:
        return BUNDLED[name]
    if name not in _installed():
        raise TurnwrightError(f"There is no ruleset '{name}'. {suggestion(name, ruleset_names())}")
    entry = _installed()[name]
    try:
        ruleset = entry.load()
    except Exception as error:
        raise TurnwrightError(
            f"The ruleset '{name}' ({entry.value}) failed to load: {error!r}"
        ) from error
    if not isinstance(ruleset, Ruleset):
        raise TurnwrightError(f"The entry point '{name}' ({entry.value}) is not a Ruleset.")
    return ruleset


def known_options(ruleset: Ruleset) -> dict[str, Option]:
    """Other bundled rulesets' too, so that one file can be played under several."""
    return {
        name: option
        for each in (*BUNDLED.values(), ruleset)
        for name, option in each.options().items()
    }


def known_actions(ruleset: Ruleset) -> list[str]:
    names = (name for each in (*BUNDLED.values(), ruleset) for name in each.action_names())
    return list(dict.fromkeys(names))
