"""The keys that a game adds to sheets, to their `start`, and to abilities."""

from collections.abc import Iterator
from typing import Any

import attrs

from engine.kernel.mechanic import Ruleset
from engine.kernel.options import Option
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Ability, Scenario, Sheet, Start
from engine.scenario.shape import to_scenario


def read_scenario(data: dict[str, Any], ruleset: Ruleset | None) -> Scenario | list[Fault]:
    """As `to_scenario`, with each of the game's own keys checked and kept in its table's `own`."""
    tables = list(_tables(data, ruleset)) if ruleset else []
    taken = [{key: table.pop(key) for key in keys if key in table} for _, table, keys in tables]
    scenario = to_scenario(data, {path: list(keys) for path, _, keys in tables})
    faults = list(scenario) if isinstance(scenario, list) else []
    for (path, table, keys), given in zip(tables, taken, strict=True):
        table.update(given)
        wrong = {key: why for key, value in given.items() if (why := keys[key].fault(value))}
        faults += [Fault((*path, key), why) for key, why in wrong.items()]
        if isinstance(scenario, Scenario):
            holder = getattr(scenario, str(path[0]))[path[1]]
            defaults = {} if "start" in path[2:] else {key: keys[key].default for key in keys}
            (holder.start if "start" in path[2:] else holder).own.update(defaults | given)
    return faults or scenario


def _tables(
    data: dict[str, Any], ruleset: Ruleset
) -> Iterator[tuple[KeyPath, dict[str, Any], dict[str, Option]]]:
    starting = {
        each.name: Option(each.name, each.default, each.label, least=each.least, most=each.limit)
        for each in ruleset.declared.attributes.values()
        if each.on_sheet
    }
    mechanics = ruleset.mechanics
    keys = {
        "character": starting | {key.name: key for each in mechanics for key in each.sheet_keys},
        "ability": {key.name: key for each in mechanics for key in each.ability_keys},
    }
    for kind, own in (keys | {"creature": keys["character"]}).items():
        entries = data.get(kind) if own else None
        for name, table in entries.items() if isinstance(entries, dict) else ():
            if isinstance(table, dict):
                yield (
                    (kind, name),
                    table,
                    _not_usual(own, Ability if kind == "ability" else Sheet),
                )
                if kind != "ability" and isinstance(table.get("start"), dict):
                    yield (kind, name, "start"), table["start"], _not_usual(starting, Start)


def _not_usual(keys: dict[str, Option], table: type) -> dict[str, Option]:
    return {name: key for name, key in keys.items() if name not in attrs.fields_dict(table)}
