"""A scenario as Python gives it: a file, a bundled name, or a dict with the keys of a file."""

from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import tomlkit

from engine import limits
from engine.kernel.rulebook import Rulebook
from engine.scenario.documents import Document, parse
from engine.scenario.load import bundled_text, load, load_data
from engine.scenario.rule_files import ON_DISK
from events.errors import TurnwrightError
from events.text import decode
from turnwright.api.arguments import Settings, Where, as_overrides, plain

Scenario = Where | Mapping[str, Any]
# The key of a dict that stands for a file's name.
NAME = "name"


def read_scenario(scenario: Where) -> dict[str, Any]:
    """A scenario file or a bundled scenario as a dict, to change and then play."""
    source = fspath(scenario)
    name, path = load(source).name, Path(source)
    text = decode(path.read_bytes(), source)[0] if path.is_file() else bundled_text(source)
    data = parse(text, source).data
    for key in data.keys() & {"rules", "use"}:
        data[key] = _found_from_anywhere(data[key], path.parent)
    return {NAME: name, **data}


def _found_from_anywhere(named: Any, folder: Path) -> Any:
    """A file names rule files from its own folder, and a dict has none."""
    if isinstance(named, list):
        return [_found_from_anywhere(each, folder) for each in named]
    is_file = str(named).casefold().endswith(".toml") and (folder / named).is_file()
    return str((folder / named).absolute()) if is_file else named


def as_source(scenario: Scenario) -> str | Document:
    if isinstance(scenario, Mapping):
        return _document(scenario)
    if not isinstance(scenario, str | PathLike):
        raise TurnwrightError(
            f"A scenario is a file, a bundled name or a dict, not {scenario!r:.80}."
        )
    return fspath(scenario)


def as_rules(
    scenario: Scenario, overrides: Settings | None = None, *, no_map: bool = False
) -> Rulebook:
    source, changes = as_source(scenario), as_overrides(overrides)
    if isinstance(source, str):
        return load(source, changes, no_map=no_map)
    return load_data(source.data, source.source, changes, files=ON_DISK, no_map=no_map)


def _document(scenario: Mapping[str, Any]) -> Document:
    """It goes through TOML, and so meets the limits of a file. No message cites that text."""
    data = dict(scenario)
    name = data.pop(NAME, "scenario")
    if not isinstance(name, str) or not name.strip() or {"/", "\\"} & {*name}:
        raise TurnwrightError(f"A scenario's name is text with no slash, not {name!r:.80}.")
    _check_values(data, name, ())
    source = f"{name}.toml"
    return parse(tomlkit.dumps(plain(data)), source)._replace(text="")


def _check_values(value: Any, name: str, path: tuple[object, ...]) -> None:
    place = f"{name}: {'.'.join(map(str, path)) or 'the scenario'}"
    if len(path) > limits.NESTING:
        raise TurnwrightError(f"{place} is nested more than {limits.NESTING} deep")
    if isinstance(value, Mapping):
        for key, item in value.items():
            if not isinstance(key, str):
                raise TurnwrightError(f"{place} has the key {key!r:.80}, which is not text")
            _check_values(item, name, (*path, key))
    elif isinstance(value, list | tuple):
        for number, item in enumerate(value, start=1):
            _check_values(item, name, (*path, number))
    elif not isinstance(plain(value), str | int | float | list):
        raise TurnwrightError(
            f"{place} is {value!r:.80}. Give text, a number, a list or a dict, or leave it out."
        )
