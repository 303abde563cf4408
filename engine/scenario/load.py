"""Reads a scenario from a file, a bundled name or text, and makes its rulebook."""

import copy
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from engine import limits
from engine.kernel.rulebook import Rulebook
from engine.mechanics.revision import assume_first_revision
from engine.registry import BUNDLED, SCENARIOS, is_ruleset
from engine.scenario.faults import Fault, KeyPath, ScenarioError
from engine.scenario.model import Scenario
from engine.scenario.overrides import apply_override
from engine.scenario.own_keys import read_scenario
from engine.scenario.rulesets import ruleset_for_sheets, ruleset_of
from engine.scenario.shape import to_rule_tables
from engine.scenario.syntax import advice
from engine.scenario.validate import find_faults
from events.errors import LogError, TurnwrightError, suggestion
from events.text import decode, noting

# Harmless values for required keys, so that a fault in one does not hide those elsewhere.
_STAND_INS: dict[KeyPath, object] = {
    ("character", "hp"): limits.NUMBER,
    ("character", "at"): [0, 0, 0, 0],
    ("character", "team"): "",
    ("ability", "kind"): "spell",
    ("task", "roll"): [],
}


def bundled_names() -> list[str]:
    return sorted(SCENARIOS)


def bundled_text(name: str) -> str:
    if name not in bundled_names():
        raise TurnwrightError(
            f"There is no bundled scenario '{name}'. {suggestion(name, bundled_names())}"
        )
    return SCENARIOS[name].read_text(encoding="utf-8")


def load(scenario: str | Path, overrides: Sequence[str] = ()) -> Rulebook:
    """A file wins over a bundled scenario of the same name."""
    path, name = Path(scenario), str(scenario)
    try:
        if not path.is_file() and name in bundled_names():
            return load_text(bundled_text(name), name, overrides)
        with path.open("rb") as file:
            content = file.read(limits.SCENARIO_BYTES + 1)
    except FileNotFoundError:
        choices = [*bundled_names(), *sorted(file.name for file in Path().glob("*.toml"))]
        raise TurnwrightError(
            f"{name}: no such file or bundled scenario. {suggestion(name, choices)}"
        ) from None
    except OSError as error:
        raise TurnwrightError(f"{name}: cannot be read: {error.strerror}") from None
    _check_size(len(content), name)
    text, notes = decode(content, name)
    with noting(notes):
        rules = load_text(text, name, overrides)
    rules.notes = notes
    return rules


def load_text(text: str, source: str, overrides: Sequence[str] = ()) -> Rulebook:
    _check_size(len(text), source)
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise TurnwrightError(f"{source}: nested more than {limits.NESTING} deep") from None
    except ValueError as error:
        hint = advice(text, str(error))
        raise TurnwrightError(f"{source}: not valid TOML: {error}. {hint}".strip()) from None
    return load_data(data, source, overrides, text)


def load_data(
    data: dict[str, Any], source: str, overrides: Sequence[str] = (), text: str = ""
) -> Rulebook:
    """Check keys and values as TOML gives them, or as a log's header holds them."""
    _check_nesting(data, source)
    written, data = data, copy.deepcopy(data)
    paths = [apply_override(data, override) for override in overrides]
    _check_nesting(data, source)
    if str(data.get("rules")).casefold() in BUNDLED:
        data["rules"] = data["rules"].casefold()
    scenario = _read(data)
    faults = scenario if isinstance(scenario, list) else find_faults(scenario)
    if isinstance(scenario, list):
        faults += _faults_behind(data, faults)
    if faults or isinstance(scenario, list):
        raise ScenarioError(source, _misnamed(written, faults) or faults, text, paths)
    ruleset = ruleset_of(scenario)
    assert not isinstance(ruleset, list)
    return Rulebook(scenario, ruleset, Path(source).stem)


def _read(data: dict[str, Any]) -> Scenario | list[Fault]:
    tables = to_rule_tables(data)
    if isinstance(tables, list):
        return tables
    ruleset = ruleset_for_sheets(str(data.get("rules")), tables)
    return ruleset if isinstance(ruleset, list) else read_scenario(data, ruleset)


def _misnamed(written: dict[str, Any], faults: Sequence[Fault]) -> list[Fault]:
    """An override with a mistyped name makes a new entry, which then lacks its required keys."""
    found = {}
    for fault in faults:
        match fault.path:
            case (str(table), str(name), _) if fault.message == "is missing":
                known = written.get(table)
                if isinstance(known, dict) and name not in known:
                    message = f"there is no {table} '{name[:60]}'. {suggestion(name, known)}"
                    found[table, name] = Fault((table, name), message)
    return list(found.values())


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
    if isinstance(scenario, list):
        return []
    # A stage that has lost a key may look empty, and that is no fault of its own.
    follow = wrong | {path[:2] for path in wrong if path[0] == "stage"}
    return [fault for fault in find_faults(scenario) if fault.path not in follow]


def _key_path(path: KeyPath) -> KeyPath:
    """The key that holds a list, for a fault in one of its items."""
    return _key_path(path[:-1]) if isinstance(path[-1], int) else path


def _check_size(size: int, source: str) -> None:
    if size > limits.SCENARIO_BYTES:
        raise TurnwrightError(f"{source}: larger than the limit of {limits.SCENARIO_BYTES:,} bytes")


def _check_nesting(data: dict[str, Any], source: str) -> None:
    level: list[Any] = [data]
    for _ in range(limits.NESTING):
        level = [
            item
            for outer in level
            for item in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(item, dict | list)
        ]
    if level:
        raise TurnwrightError(f"{source}: nested more than {limits.NESTING} deep")
