"""Finds rulesets: the bundled ones, other packages', and those in files that the user has named."""

import os
from collections.abc import Collection
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from attrs import evolve

from engine.games import aubaine
from engine.games.fifth import Encounter as Encounter
from engine.games.fifth import library_rows, read_stat_blocks
from engine.games.mixed import MIXED
from engine.games.rings import RINGS
from engine.games.ruins import RUINS
from engine.kernel.attributes import Declarations
from engine.kernel.mechanic import Ruleset
from engine.kernel.options import Option
from engine.kernel.ruleset_faults import ruleset_faults
from engine.mechanics import CORE
from engine.user_code import UserCode, module_of
from events.errors import TurnwrightError, suggestion

ENTRY_POINT_GROUP = "turnwright.rulesets"
# Paths, parted as in PATH. It is how worker processes come to have the same files.
FILES_VARIABLE = "TURNWRIGHT_RULES"
BUNDLED = {ruleset.name: ruleset for ruleset in (RINGS, RUINS, MIXED)}
BUNDLED_MECHANICS = [mechanic for each in BUNDLED.values() for mechanic in each.mechanics]
BUNDLED_STATE = Declarations(BUNDLED_MECHANICS)
GAMES_FOLDER = Path(__file__).parent / "games"
SCENARIOS = {path.stem: path for path in GAMES_FOLDER.glob("*/scenarios/*.toml")}
# The bundled games that are written in the rule language.
GAME_FILES = {path.stem: path for path in sorted(GAMES_FOLDER.glob("*/*.toml"))}
# What a game's players call things, by the game's name.
WORD_FILES = {path.stem: path for path in GAMES_FOLDER.glob("*/words/*.toml")}
# Those that only a scenario with stages brings into play.
STAGE_MECHANICS = aubaine.AUBAINE
# For games that lend mechanics to others.
CREDITS = {"aubaine": aubaine.CREDIT}
# What makes the rows of `turnwright library`, for the games that have one.
LISTINGS = {"5e": library_rows}
# What makes a rule file of stat blocks, for `turnwright statblock`.
STAT_BLOCK_READERS = {"5e": read_stat_blocks}

_sent: list[UserCode] = []


def use_rules(name_or_file: str | os.PathLike[str]) -> Ruleset:
    """A Python file's ruleset is known by its name from now on. Pass only the user's own words."""
    given = os.fspath(name_or_file)
    if not given.casefold().endswith(".py"):
        return find_ruleset(given)
    path = str(Path(given).expanduser().resolve())
    ruleset = _defined_in(_read(path))
    os.environ[FILES_VARIABLE] = os.pathsep.join(dict.fromkeys([*_files(), path]))
    return ruleset


def _files() -> list[str]:
    return [path for path in os.environ.get(FILES_VARIABLE, "").split(os.pathsep) if path]


def file_of(name: str) -> UserCode | None:
    """The file that gave this process a ruleset, if one did."""
    return None if name in BUNDLED else _files_by_ruleset().get(name)


def use_sent_rules(code: UserCode) -> None:
    """For a worker on another machine. It takes the place of any files that are named there."""
    _sent[:] = [code]


def _files_by_ruleset() -> dict[str, UserCode]:
    return {_defined_in(code).name: code for code in _sent or map(_read, _files())}


@cache
def _read(path: str) -> UserCode:
    """Once, so that an edit in the middle of a run changes nothing."""
    return UserCode.read(path)


@cache
def _defined_in(code: UserCode) -> Ruleset:
    path, values = code.path, vars(module_of(code)).values()
    own = [each for each in values if isinstance(each, Ruleset) and each.name not in BUNDLED]
    if len({each.name for each in own}) != 1:
        raise TurnwrightError(
            f"{path} must define one Ruleset with a name of its own, and it has {len(own)}."
        )
    _check(own[-1], path)
    # So that an edit shows in `verify`, and stops a run from being resumed by other rules.
    return evolve(own[-1], version=f"{own[-1].version}+{code.fingerprint}")


def _check(ruleset: Ruleset, source: str) -> None:
    if faults := [f"{source}: {fault}" for fault in ruleset_faults(ruleset, BUNDLED_STATE)]:
        raise TurnwrightError("\n".join(faults))


def _in_files() -> dict[str, Ruleset]:
    return {name: _defined_in(code) for name, code in _files_by_ruleset().items()}


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def ruleset_names() -> list[str]:
    return [*BUNDLED, *sorted({*_in_files(), *_installed()} - BUNDLED.keys())]


def is_ruleset(name: str) -> bool:
    # Looking through installed packages is slow, so the bundled names spare it.
    return name in BUNDLED or name in ruleset_names()


def find_ruleset(name: str, *, staged: bool = False) -> Ruleset:
    ruleset = BUNDLED.get(name) or _in_files().get(name) or _from_package(name)
    return with_stages(ruleset) if staged else ruleset


def with_stages(ruleset: Ruleset, own_statuses: Collection[str] = ()) -> Ruleset:
    """A game with no rules for stages borrows Aubaine's, but for any whose status it redefines."""
    name, mechanics = ruleset.name, ruleset.mechanics
    if any(each.between_fights for each in mechanics):
        return ruleset
    borrowed = [action.name for each in STAGE_MECHANICS for action in each.actions]
    if taken := [a.name for each in mechanics for a in each.actions if a.name in borrowed]:
        raise TurnwrightError(
            f"To have stages, '{name}' borrows Aubaine's actions, and has its own '{taken[0]}'. "
            "Rename that, or give the game a between_fights of its own."
        )
    core = [each for each in mechanics if each in CORE]
    own = [each for each in mechanics if each not in CORE]
    lent = [
        each
        for each in STAGE_MECHANICS
        if not any(status.name in own_statuses for status in each.declared_statuses)
    ]
    return evolve(ruleset, mechanics=(*core, *lent, *own), borrows_stages=True)


def _from_package(name: str) -> Ruleset:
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
    _check(ruleset, entry.value)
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
