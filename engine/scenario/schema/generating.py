"""Makes the schema from the classes that hold a scenario.

It requires no key of a named table, since an entry may only change one from another file.
"""

import inspect
from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from engine import limits
from engine.effects.language.effects import EFFECTS, Effect
from engine.effects.language.keys import Formula, Price, spelling
from engine.effects.language.tables import Clause, Rule, Script, Status
from engine.kernel.options import UNLIMITED, Option
from engine.mechanics import revision
from engine.registry import BUNDLED, STAGE_MECHANICS
from engine.scenario import model
from engine.scenario.schema.meanings import MEANINGS
from engine.scenario.spelling_out import own_entries, patterns
from events.event import Point

Schema = dict[str, Any]


def _whole(least: int, most: int = limits.NUMBER) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _coordinates(*lengths: int) -> Schema:
    sizes = [{"minItems": length, "maxItems": length} for length in lengths]
    return {"type": "array", "items": {"type": "integer"}, "anyOf": sizes}


def _one_or_more(item: Schema) -> Schema:
    return {"anyOf": [{"type": "array", "items": item}, item]}


def _closed(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


_FORMULA = {"type": ["number", "string", "boolean"]}
_PLAIN: dict[Any, Schema] = {
    str: {"type": "string"},
    bool: {"type": "boolean"},
    int: _whole(-limits.NUMBER),
    model.Amount: _whole(0),
    Price: _whole(0),
    model.Positive: _whole(1),
    model.DiceCount: _whole(0, limits.DICE),
    model.DiceChange: _whole(-limits.DICE, limits.DICE),
    Point: _coordinates(2),
    model.Area: _coordinates(4),
    tuple[int, ...]: _coordinates(2, 4),
    Formula: _FORMULA,
    Formula | None: _FORMULA,
    Any: {},
}
# A game may add keys to these. Their values are never tables.
_OPEN = (model.Sheet, model.Start, model.Ability)


def scenario_schema() -> Schema:
    tables: Schema = {}
    top = _table(model.Scenario, tables)
    top["properties"]["options"] |= _options()
    use = _one_or_more({"type": "string", "pattern": r"\.[tT][oO][mM][lL]$"})
    top["properties"]["use"] = {"description": MEANINGS["Scenario"]["use"], **use}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Turnwright scenario or rule file",
        **top,
        "dependencies": {"character": ["board", "team"]},
        "definitions": dict(sorted(tables.items())),
    }


def _of(kind: Any, tables: Schema) -> Schema:
    """`tables` gathers the definition of each class that is met."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if origin is Literal:
        return {"enum": list(inner)}
    if origin in (Union, UnionType):
        choices = [_of(each, tables) for each in inner if each is not NoneType]
        return choices[0] if len(choices) == 1 else {"anyOf": choices}
    if origin is dict:
        return {"type": "object", "additionalProperties": _of(inner[1], tables)}
    if origin is tuple:
        item = _of(inner[0], tables)
        may_stand_alone = inner[0] in (str, Effect, Clause)
        return _one_or_more(item) if may_stand_alone else {"type": "array", "items": item}
    if not attrs.has(kind):
        return _of(kind.__supertype__, tables)
    if kind.__name__ not in tables:
        tables[kind.__name__] = {}  # Effects hold effects.
        tables[kind.__name__] = _effects(tables) if kind is Effect else _table(kind, tables)
    return {"$ref": f"#/definitions/{kind.__name__}"}


def _effects(tables: Schema) -> Schema:
    return {"anyOf": [_of(kind, tables) for kind in EFFECTS.values()]}


def _table(kind: type, tables: Schema) -> Schema:
    schema = _closed(_keys(kind, tables))
    if kind is model.Ability:
        # A key of both is the script's, which takes more.
        schema["properties"] |= _keys(Script, tables)
    if kind in (model.Ability, Rule, Status):
        schema["properties"] |= {key: {"description": why} for key, why in patterns.KEYS.items()}
    if kind is model.Sheet:
        schema["properties"] |= {
            key: {"description": why, "type": "boolean" if key == "replaces" else "object"}
            for key, why in own_entries.KEYS.items()
        }
    if kind in _OPEN:
        schema["additionalProperties"] = {"not": {"type": "object"}}
    if issubclass(kind, Effect):
        name = next(name for name, each in EFFECTS.items() if each is kind)
        schema |= {"description": inspect.getdoc(kind), "required": [name]}
    return schema


def _keys(kind: type, tables: Schema) -> Schema:
    keys = {}
    for each in attrs.fields(attrs.resolve_types(kind)):
        if each.name not in ("own", "script"):
            meaning = each.metadata.get("meaning") or MEANINGS[kind.__name__][each.name]
            schema = _of(each.type, tables)
            # Draft 7 ignores whatever stands beside a $ref.
            schema = {"allOf": [schema]} if "$ref" in schema else schema
            has_default = isinstance(each.default, bool | int | str) and each.default != ""
            default = {"default": each.default} if has_default else {}
            keys[spelling(each)] = {"description": meaning, **schema, **default}
    return keys


def _options() -> Schema:
    """The bundled games' groups are known in full. Any other may be an installed game's."""
    rules = [rule for ruleset in BUNDLED.values() for rule in ruleset.rules().values()]
    rules += [rule for mechanic in STAGE_MECHANICS for rule in mechanic.rules]
    rules.append(revision.rule_up_to(revision.LATEST_WITH_DATA_RULES))
    options: Iterable[Option] = (option for rule in rules for option in rule.options)
    groups: dict[str, Schema] = {}
    for option in options:
        group, _, key = option.name.partition(".")
        groups.setdefault(group, {})[key] = {"description": f"{option.summary}.", **_takes(option)}
    return {"properties": {group: _closed(keys) for group, keys in groups.items()}}


def _takes(option: Option) -> Schema:
    kinds: dict[str, Schema] = {
        "number": _whole(option.least, option.most),
        "flag": _PLAIN[bool],
        "share": {"type": "number", "minimum": 0, "maximum": 1},
        "names": {"type": "array", "items": _PLAIN[str]},
        "choice": {"enum": list(option.choices)},
    }
    schema = kinds.get(option.kind, _PLAIN[str])
    may_be_lifted = option.default is None and option.kind != "choice"
    return {"anyOf": [schema, {"const": UNLIMITED}]} if may_be_lifted else schema
