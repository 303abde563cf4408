"""Turns parsed TOML into a `Scenario`, refusing unknown keys and values of the wrong type."""

import sys
from collections.abc import Callable, Iterator
from types import GenericAlias
from typing import Any, Literal, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError
from cattrs.gen import make_dict_structure_fn, override

from engine import limits
from engine.effects.language.effects import EFFECTS, Effect, TieBreak
from engine.effects.language.keys import Formula, Price, is_left_out, spelling
from engine.effects.language.tables import Clause, RuleTables, Script
from engine.scenario import signposts
from engine.scenario.entries import entries
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import (
    Ability,
    Amount,
    Area,
    Arrival,
    DiceChange,
    DiceCount,
    Positive,
    Resistances,
    Scenario,
    Sheet,
)
from engine.scenario.numbers import as_text
from events.errors import suggestion
from events.event import Point

Hook = Callable[[Any, Any], Any]
# For each table to which the game adds keys: those keys, as hints for one that is mistyped.
OwnKeys = dict[KeyPath, list[str]]
# The keys of an ability that one with a script has no use for, or has in its script.
_UNSCRIPTED = ("damage", "heal", "temp_hp", "modifier", "duration", "cost")
_INNER = ("own", "script")
# A creature is a sheet without these.
_NOWHERE = {"team": "", "at": [0, 0]}


class _WrongValueError(Exception):
    pass


def shown(value: object) -> str:
    """A value as TOML would have it, cut short."""
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return "a table" if isinstance(value, dict) else text[:60]


def _whole_number(low: int, high: int) -> Hook:
    def read(value: Any, _: Any) -> int:
        if type(value) is not int or not low <= value <= high:
            raise _WrongValueError(
                f"must be a whole number from {low:,} to {high:,}, not {shown(value)}"
            )
        return value

    return read


def _price(value: Any, kind: Any) -> Any:
    if type(value) is str and not value.isdigit():
        raise _WrongValueError(
            f"a price is a fixed number, not {shown(value)}. For an amount that varies, put "
            "{ spend = ... } among the effects in `do`"
        )
    return _whole_number(0, limits.NUMBER)(value, kind)


def _flag(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise _WrongValueError(f"must be true or false, not {shown(value)}")
    return value


def _text(value: Any, _: Any) -> str:
    if type(value) is not str:
        raise _WrongValueError(f"must be text in quotes, not {shown(value)}")
    # Play compares names all the time, which is quickest when equal ones are one object.
    return sys.intern(value) if len(value) <= limits.NAME_LENGTH else value


def _formula(value: Any, _: Any) -> Formula:
    """true counts as 1, and a decimal is kept as text, so that it stays exact."""
    if type(value) is float and abs(value) <= limits.NUMBER:
        return as_text(value)
    if type(value) is str or (isinstance(value, int) and abs(value) <= limits.NUMBER):
        return value if isinstance(value, str) else int(value)
    wanted = f'a number up to {limits.NUMBER:,}, or a sum in quotes such as "1d6 + might"'
    raise _WrongValueError(f"must be {wanted}, not {shown(value)}")


def _arrival(value: Any, kind: Any) -> Any:
    if value != "summoned" and not (type(value) is int and 1 <= value <= limits.ROUNDS):
        raise _WrongValueError(f'must be the number of a round, or "summoned", not {shown(value)}')
    return value


def _effect(table: Any, _: Any) -> Effect:
    if not isinstance(table, dict) or not table:
        raise _WrongValueError(f"must be an effect, such as {{ damage = 2 }}, not {shown(table)}")
    if not (name := next((name for name in EFFECTS if name in table), None)):
        first = next((key for key in table if key not in ("on", "when", "to")), "")
        raise _WrongValueError(
            f"'{first[:60]}' is no effect. {suggestion(first, EFFECTS, most=len(EFFECTS))}"
        )
    return _converter.structure(table, EFFECTS[name])


def _ability(read: Hook) -> Hook:
    """Its script's keys stand among its own. With no `kind`, the script has all that it can."""
    usual = attrs.fields_dict(Ability).keys()
    scripted = attrs.fields_dict(Script).keys()

    def split(table: Any, kind: Any) -> Any:
        if not isinstance(table, dict):
            return read(table, kind)
        if table.keys() & {"attack", "save", "do", "damage", "heal", "temp_hp"}:
            table = {"kind": "scripted"} | table
        theirs = scripted if table.get("kind") == "scripted" else scripted - usual
        script = {key: value for key, value in table.items() if key in theirs}
        own = {key: value for key, value in table.items() if key not in theirs}
        return read(own | {"script": script} if script else own, kind)

    return split


def _one_of(value: Any, kind: Any) -> str:
    choices = get_args(kind)
    if not isinstance(value, str) or value.casefold() not in choices:
        raise _WrongValueError(f"cannot be {shown(value)}. {suggestion(str(value), choices)}")
    return sys.intern(value.casefold())


def _coordinates(wanted: str, *lengths: int) -> Hook:
    def read(value: Any, _: Any) -> tuple[int, ...]:
        listed = isinstance(value, list | tuple) and len(value) in lengths
        if not listed or any(type(n) is not int or abs(n) > limits.NUMBER for n in value):
            raise _WrongValueError(f"must be {wanted} in whole numbers, not {shown(value)}")
        if len(value) == 2:
            return tuple(value)
        x1, y1, x2, y2 = value
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)

    return read


def _name_or_spot(value: Any, kind: Any) -> str | tuple[int, ...]:
    read = _text if type(value) is str else _coordinates("a name in quotes, or [x, y]", 2)
    return read(value, kind)


def _guarded(kinds: tuple[type, ...], wanted: str, read: Hook) -> Hook:
    """Check for a list or a table first, where cattrs would take a string apart."""

    def guard(value: Any, kind: Any) -> Any:
        if isinstance(value, str) and kind in (tuple[str, ...], tuple[TieBreak, ...]):
            value = [value]
        if isinstance(value, dict) and kind in (tuple[Effect, ...], tuple[Clause, ...]):
            value = [value]
        if not isinstance(value, kinds):
            raise _WrongValueError(f"must be {wanted}, not {shown(value)}")
        return read(value, kind)

    return guard


def _is_a(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


def _make_converter() -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True)
    converter.register_structure_hook_factory(attrs.has, lambda kind: _table(converter, kind))
    converter.register_structure_hook_factory(
        _is_a(dict),
        lambda kind: _guarded((dict,), "a table", converter.gen_structure_mapping(kind)),
    )
    converter.register_structure_hook_factory(
        _is_a(tuple),
        lambda kind: _guarded((list, tuple), "a list", _items(converter, kind)),
    )
    converter.register_structure_hook_func(_is_a(Literal), _one_of)
    hooks: dict[Any, Hook] = {
        Point: _coordinates("[x, y]", 2),
        Area: _coordinates("[x1, y1, x2, y2]", 4),
        tuple[int, ...]: _coordinates("[x, y] or [x1, y1, x2, y2]", 2, 4),
        Amount: _whole_number(0, limits.NUMBER),
        Price: _price,
        Positive: _whole_number(1, limits.NUMBER),
        DiceCount: _whole_number(0, limits.DICE),
        DiceChange: _whole_number(-limits.DICE, limits.DICE),
        Effect: _effect,
        Formula: _formula,
        Formula | None: _formula,
        Arrival | None: _arrival,
        str | Point | None: _name_or_spot,
        Resistances: lambda value, _: converter.structure(
            value, dict[str, Amount] if isinstance(value, dict) else tuple[str, ...]
        ),
    }
    converter.register_structure_hook_factory(hooks.__contains__, lambda kind: hooks[kind])
    converter.register_structure_hook(int, _whole_number(-limits.NUMBER, limits.NUMBER))
    converter.register_structure_hook(bool, _flag)
    converter.register_structure_hook(str, _text)
    return converter


def _table(converter: cattrs.Converter, kind: Any) -> Hook:
    keys: Any = {each.name: override(rename=spelling(each)) for each in attrs.fields(kind)}
    keys["own"] = override(omit=True)
    read = _guarded((dict,), "a table", make_dict_structure_fn(kind, converter, **keys))
    return _ability(read) if kind is Ability else read


def _items(converter: cattrs.Converter, kind: Any) -> Hook:
    as_list: Any = GenericAlias(list, get_args(kind)[:1])
    return lambda value, _: tuple(converter.structure(value, as_list))


_converter = _make_converter()


def to_scenario(data: dict[str, Any], own_keys: OwnKeys) -> Scenario | list[Fault]:
    if creatures := entries(data, "creature"):
        placed = {name: _NOWHERE | sheet for name, sheet in creatures.items()}
        data = data | {"creature": data["creature"] | placed}
    try:
        return _converter.structure(data, Scenario)
    except ClassValidationError as error:
        return list(_faults(error, (), own_keys))


def to_rule_tables(data: dict[str, Any]) -> RuleTables | list[Fault]:
    given = {key: data[key] for key in attrs.fields_dict(RuleTables) if key in data}
    try:
        return _converter.structure(given, RuleTables)
    except ClassValidationError as error:
        return list(_faults(error, (), {}))


def to_data(value: Any, *, every_key: bool = False) -> Any:
    """A scenario, or a part of one, as the keys and values of a file that spells out defaults.

    The newer keys are left out at their defaults, unless `every_key` is wanted.
    """
    if type(value) in (str, int, bool):
        return value
    if attrs.has(type(value)):
        table = value
        pairs = ((each, getattr(table, each.name)) for each in attrs.fields(type(table)))
        value = {
            spelling(key): item for key, item in pairs if every_key or not is_left_out(key, item)
        }
        if value.get("kind") == "scripted":
            value = {key: item for key, item in value.items() if key not in _UNSCRIPTED}
        script = to_data(value.pop("script", None), every_key=every_key)
        value |= value.pop("own", {}) | (script or {})
        if isinstance(table, Scenario) and table.creature:
            return _with_creatures(to_data(value, every_key=every_key), table)
    if isinstance(value, dict):
        items = ((key, item) for key, item in value.items() if item is not None)
        return {key: to_data(item, every_key=every_key) for key, item in items}
    if isinstance(value, tuple | list):
        return [to_data(item, every_key=every_key) for item in value]
    return value


def _with_creatures(data: dict[str, Any], scenario: Scenario) -> dict[str, Any]:
    """A default that overrides a creature's value is spelt out, or that value would come back."""
    for table in ("creature", "character"):
        for name, sheet in getattr(scenario, table).items():
            written, parent = data[table][name], scenario.creature.get(sheet.like)
            for each in attrs.fields(Sheet) if parent else ():
                own = getattr(sheet, each.name)
                if own is not None and is_left_out(each, own) and own != getattr(parent, each.name):
                    written[each.name] = to_data(own)
            for key in _NOWHERE if table == "creature" else ():
                del written[key]
    return data


def _faults(error: BaseException, path: KeyPath, own_keys: OwnKeys) -> Iterator[Fault]:
    if isinstance(error, ClassValidationError):
        by_field, others = error.group_exceptions()
        for inner, note in by_field:
            keys = () if note.name in _INNER else (note.name.removesuffix("_"),)
            yield from _faults(inner, (*path, *keys), own_keys)
    elif isinstance(error, IterableValidationError):
        by_item, others = error.group_exceptions()
        for inner, item_note in by_item:
            yield from _faults(inner, (*path, item_note.index), own_keys)
    else:
        others = []
        if isinstance(error, ForbiddenExtraKeysError):
            kinds = (Ability, Script) if error.cl is Ability else (error.cl,)
            known = [spelling(a) for c in kinds for a in attrs.fields(c) if a.name not in _INNER]
            known += own_keys.get(path, () if path else ["use"])
            for key in sorted(error.extra_fields):
                yield Fault(
                    (*path, key),
                    f"unknown key. {signposts.for_key(path, key) or suggestion(key, known)}",
                )
        else:
            complaint = "is missing" if isinstance(error, KeyError) else str(error)
            yield Fault(path, complaint + signposts.for_value(path, complaint))
    for other in others:
        yield from _faults(other, path, own_keys)
