"""Reads a scenario from a file, a bundled name or text, and makes its rulebook."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

import attrs
import msgspec

from engine import limits
from engine.kernel.mechanic import Ruleset
from engine.kernel.rulebook import Rulebook
from engine.mechanics.revision import assume_first_revision
from engine.registry import BUNDLED, BUNDLED_STATE, GAME_FILES, SCENARIOS, find_ruleset, is_ruleset
from engine.scenario.assembly import LIBRARY, Assembly, assemble
from engine.scenario.checking.own_keys import read_scenario
from engine.scenario.checking.validate import checked_ruleset
from engine.scenario.documents import Document, check_nesting, check_size, parse
from engine.scenario.entries import Entry, copied, is_block, table_at
from engine.scenario.faults import Fault, KeyPath, ScenarioError
from engine.scenario.library import drop_unnamed
from engine.scenario.mapless import fill_in_map
from engine.scenario.model import Scenario
from engine.scenario.overrides import resolve_path
from engine.scenario.overrides.made_entries import change_made
from engine.scenario.rule_files import NO_FILES, ON_DISK, RuleFiles
from engine.scenario.rulesets import ruleset_for_sheets
from engine.scenario.shape import to_rule_tables
from engine.scenario.spelling_out.creatures import at_source, fill_sheets, like_faults
from engine.scenario.spelling_out.own_entries import lift_own_entries, own_faults, reworded
from engine.scenario.spelling_out.patterns import fill_patterns
from engine.scenario.spelling_out.reach import suggesting, with_hint, within_reach
from engine.scenario.spelling_out.summons import add_summoned
from engine.scenario.uses import NAMED_TABLES
from events.errors import LogError, TurnwrightError, suggestion
from events.text import decode, noting

# Harmless values for required keys, so that a fault in one does not hide those elsewhere.
_STAND_INS: dict[KeyPath, object] = {
    ("character", "hp"): limits.NUMBER,
    ("character", "at"): [0, 0, 0, 0],
    ("character", "team"): "",
    ("creature", "hp"): limits.NUMBER,
    ("ability", "kind"): "spell",
    ("task", "roll"): [],
}


# A scenario with no fault, and what it is played by.
_Sound = tuple[Scenario, Ruleset]


def bundled_names() -> list[str]:
    return sorted(SCENARIOS)


def bundled_text(name: str) -> str:
    if name not in bundled_names():
        raise TurnwrightError(
            f"There is no bundled scenario '{name}'. {suggestion(name, bundled_names())}"
        )
    return SCENARIOS[name].read_text(encoding="utf-8")


def load(scenario: str | Path, overrides: Sequence[str] = (), *, no_map: bool = False) -> Rulebook:
    """A file wins over a bundled scenario of the same name. With `no_map` it needs no board."""
    path, name = Path(scenario), str(scenario)
    try:
        if not path.is_file() and name in bundled_names():
            return load_text(bundled_text(name), name, overrides, ON_DISK, no_map=no_map)
        with path.open("rb") as file:
            content = file.read(limits.SCENARIO_BYTES + 1)
    except FileNotFoundError:
        choices = [*bundled_names(), *sorted(file.name for file in Path().glob("*.toml"))]
        raise TurnwrightError(
            f"{name}: no such file or bundled scenario. {suggestion(name, choices)}"
        ) from None
    except OSError as error:
        raise TurnwrightError(f"{name}: cannot be read: {error.strerror}") from None
    check_size(len(content), name)
    text, notes = decode(content, name)
    with noting(notes):
        rules = load_text(text, name, overrides, ON_DISK, no_map=no_map)
    rules.notes = (*notes, *rules.notes)
    return rules


def load_text(
    text: str,
    source: str,
    overrides: Sequence[str] = (),
    files: RuleFiles = NO_FILES,
    *,
    no_map: bool = False,
) -> Rulebook:
    """No rule file is read but from `files`."""
    document = parse(text, source)
    return load_data(document.data, source, overrides, document.text, files, no_map=no_map)


def load_data(
    data: dict[str, Any],
    source: str,
    overrides: Sequence[str] = (),
    text: str = "",
    files: RuleFiles = NO_FILES,
    *,
    no_map: bool = False,
) -> Rulebook:
    """Check keys and values as TOML gives them, or as a log's header holds them."""
    check_nesting(data, source)
    whole = assemble(Document(source, text, data), overrides, files)
    if str(whole.data.get("rules")).casefold() in (*BUNDLED, *GAME_FILES):
        whole.data["rules"] = whole.data["rules"].casefold()
    if no_map:
        fill_in_map(whole.data)
    found = _checked(whole, data)
    if isinstance(found, list):
        with noting(whole.notes):
            raise ScenarioError(source, found, text, whole.overridden, whole.layers)
    rules = Rulebook(*found, Path(source).stem)
    rules.notes = whole.notes
    rules.from_rule_files = {
        (table, name)
        for table in NAMED_TABLES
        for layer in whole.layers
        for name in table_at(layer.data, table).keys() - table_at(data, table).keys()
    }
    return rules


def _read(data: dict[str, Any]) -> Scenario | list[Fault]:
    tables = to_rule_tables(data)
    if isinstance(tables, list):
        return tables
    ruleset = ruleset_for_sheets(str(data.get("rules")), tables)
    if isinstance(ruleset, list):
        return ruleset
    read = attrs.asdict(tables, recurse=False)
    rest = read_scenario({key: value for key, value in data.items() if key not in read}, ruleset)
    return rest if isinstance(rest, list) else attrs.evolve(rest, **read)


def _checked(whole: Assembly, own: dict[str, Any]) -> _Sound | list[Fault]:
    """A fault is told where it was written, and not where that was spelt out."""
    early = chain(like_faults(whole.data), own_faults(whole.data))
    if faults := whole.slips or list(islice(early, limits.MISNAMINGS)):
        return [with_hint(fault, whole.library) for fault in faults]
    written = lift_own_entries(whole.data)
    if not (faults := fill_patterns(whole.data)):
        whole.overridden.extend(change_made(whole.data, *each) for each in whole.waiting)
        if whole.waiting:
            check_nesting(whole.data, "--set")
            # A fault in these is told under the path that the override had.
            changed = {tuple(resolve_path(whole.data, path)[:2]) for path, _ in whole.waiting}
            written = {made: at for made, at in written.items() if made not in changed}
        drop_unnamed(whole.data, _from_the_library(whole))
    found = faults or _checked_in_full(whole, own)
    if not isinstance(found, list):
        return found
    return [
        with_hint(Fault(written.get(path[:2], path[:2]) + path[2:], message), whole.library)
        for path, message in map(reworded, found)
    ]


def _from_the_library(whole: Assembly) -> set[Entry]:
    return {
        (table, name)
        for table in NAMED_TABLES
        for name in table_at(whole.data, table)
        if whole.library.holds(table, name)
        and not any(name in table_at(e.data, table) for e in whole.layers if e.source != LIBRARY)
    }


def _checked_in_full(whole: Assembly, own: dict[str, Any]) -> _Sound | list[Fault]:
    """What is out of reach is checked only for its keys and the types of their values."""
    faults: list[Fault] = []
    add_summoned(whole.data)
    data = reached = copied(whole.data) if "creature" in whole.data else whole.data
    fill_sheets(data)
    if len(whole.layers) > 1:
        reached = within_reach(data, own, _game_statuses(data))
    if reached != data and isinstance(unreached := _read(data), list):
        faults = unreached
    found = _read_and_checked(reached)
    if isinstance(found, list):
        faults = [*faults, *(suggesting(fault, data, reached) for fault in found)]
    elif not faults:
        return found
    # An override with a mistyped name makes a new entry, which then lacks its required keys.
    lacking = {fault.path[:2] for fault in faults if fault.message == "is missing"}
    misnamed = [fault for fault in whole.new_entries if fault.path in lacking]
    return misnamed or at_source(faults, whole.data)


def _read_and_checked(data: dict[str, Any]) -> _Sound | list[Fault]:
    scenario = _read(data)
    if isinstance(scenario, list):
        return scenario + _faults_behind(copied(data), scenario)
    ruleset = checked_ruleset(scenario)
    return ruleset if isinstance(ruleset, list) else (scenario, ruleset)


def _game_statuses(data: dict[str, Any]) -> list[str]:
    name = data.get("rules")
    known = isinstance(name, str) and is_ruleset(name)
    return list((find_ruleset(data["rules"]).declared if known else BUNDLED_STATE).statuses)


def load_logged(data: dict[str, Any]) -> Rulebook:
    """The scenario of a log. It is checked like any other, since a log may come from anyone.

    An option that today's rules lack, or whose value they no longer take, gives way to its
    default, since replaying needs no option. `dropped_options` names those.
    """
    return _load_logged(msgspec.json.encode(data))


def dropped_options(data: dict[str, Any]) -> list[str]:
    kept = load_logged(data).scenario.options
    return [
        f"{group}.{key}"
        for group, values in data.get("options", {}).items()
        for key in values
        if key not in kept[group]
    ]


@lru_cache(maxsize=32)
def _load_logged(scenario: bytes) -> Rulebook:
    """Remembered, since a run's sessions share one scenario, and its board remembers ways."""
    data, source = msgspec.json.decode(scenario), "the log's scenario"
    assume_first_revision(data)
    if isinstance(name := data.get("rules"), str) and not (is_ruleset(name) or "game" in data):
        raise LogError(
            f"the session was played under the ruleset '{name[:60]}', which is not installed. "
            "Install the package that provides it, or name its file with --rules FILE.py."
        )
    try:
        try:
            return load_data(data, source)
        except ScenarioError as error:
            for path, _ in error.faults:
                if len(path) == 3 and path[0] == "options":
                    data["options"][path[1]].pop(path[2], None)
            return load_data(data, source)
    except TurnwrightError as error:
        raise LogError(str(error)) from None


def _faults_behind(data: dict[str, Any], faults: list[Fault]) -> list[Fault]:
    """Take out the keys that are wrong and check the rest, to list all faults at once."""
    wrong = {_key_path(fault.path) for fault in faults}
    # The deepest first, so that the way to each is still there.
    for path in sorted(wrong, key=len, reverse=True):
        place: Any = data
        for part in path[:-1]:
            place = place[part]
        place.pop(path[-1], None)
        if len(path) == 3 and (path[0], path[2]) in _STAND_INS:
            place[path[2]] = _STAND_INS[path[0], path[2]]
    scenario = _read(data)
    if isinstance(scenario, list) or not isinstance(found := checked_ruleset(scenario), list):
        return []
    # A stage or a rule that has lost a key may look empty, and that is no fault of its own.
    follow = wrong | {path[:2] for path in wrong if path[0] == "stage" or is_block(path)}
    return [fault for fault in found if fault.path not in follow]


def _key_path(path: KeyPath) -> KeyPath:
    """The key that holds a list, for a fault in one of its items, or anywhere in an effect."""
    if block := next((path[:end] for end in range(len(path)) if is_block(path[:end])), None):
        return block
    return _key_path(path[:-1]) if isinstance(path[-1], int) else path
