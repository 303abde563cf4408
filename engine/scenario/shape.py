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
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Amount, Area, DiceChange, DiceCount, Positive, Scenario
from events.errors import suggestion
from events.event import Point

Hook = Callable[[Any, Any], Any]
# For each table to which the game adds keys: those keys, as hints for one that is mistyped.
OwnKeys = dict[KeyPath, list[str]]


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


def _flag(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise _WrongValueError(f"must be true or false, not {shown(value)}")
    return value


def _text(value: Any, _: Any) -> str:
    if type(value) is not str:
        raise _WrongValueError(f"must be text in quotes, not {shown(value)}")
    # Play compares names all the time, which is quickest when equal ones are one object.
    return sys.intern(value) if len(value) <= limits.NAME_LENGTH else value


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


def _guarded(kinds: tuple[type, ...], wanted: str, read: Hook) -> Hook:
    """Check for a list or a table first, where cattrs would take a string apart."""

    def guard(value: Any, kind: Any) -> Any:
        if isinstance(value, str) and kind == tuple[str, ...]:
            value = [value]
        if not isinstance(value, kinds):
            raise _WrongValueError(f"must be {wanted}, not {shown(value)}")
        return read(value, kind)

    return guard


def _is_a(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


def _make_converter() -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True)
    converter.register_structure_hook_factory(
        attrs.has,
        lambda kind: _guarded(
            (dict,), "a table", make_dict_structure_fn(kind, converter, own=override(omit=True))
        ),
    )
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
        Positive: _whole_number(1, limits.NUMBER),
        DiceCount: _whole_number(0, limits.DICE),
        DiceChange: _whole_number(-limits.DICE, limits.DICE),
    }
    converter.register_structure_hook_factory(hooks.__contains__, lambda kind: hooks[kind])
    converter.register_structure_hook(int, _whole_number(-limits.NUMBER, limits.NUMBER))
    converter.register_structure_hook(bool, _flag)
    converter.register_structure_hook(str, _text)
    return converter


def _items(converter: cattrs.Converter, kind: Any) -> Hook:
    as_list: Any = GenericAlias(list, get_args(kind)[:1])
    return lambda value, _: tuple(converter.structure(value, as_list))


_converter = _make_converter()


def to_scenario(data: dict[str, Any], own_keys: OwnKeys) -> Scenario | list[Fault]:
    try:
        return _converter.structure(data, Scenario)
    except ClassValidationError as error:
        return list(_faults(error, (), own_keys))


def to_data(value: Any) -> Any:
    """A scenario, or a part of one, as the keys and values of a file that spells out defaults."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
        value |= value.pop("own", {})
    if isinstance(value, dict):
        return {key: to_data(item) for key, item in value.items() if item is not None}
    return [to_data(item) for item in value] if isinstance(value, tuple | list) else value


def _faults(error: BaseException, path: KeyPath, own_keys: OwnKeys) -> Iterator[Fault]:
    if isinstance(error, ClassValidationError):
        by_field, others = error.group_exceptions()
        for inner, note in by_field:
            yield from _faults(inner, (*path, note.name), own_keys)
    elif isinstance(error, IterableValidationError):
        by_item, others = error.group_exceptions()
        for inner, item_note in by_item:
            yield from _faults(inner, (*path, item_note.index), own_keys)
    else:
        others = []
        if isinstance(error, ForbiddenExtraKeysError):
            known = [key for key in attrs.fields_dict(error.cl) if key != "own"]
            known += own_keys.get(path, ())
            for key in sorted(error.extra_fields):
                yield Fault((*path, key), f"unknown key. {suggestion(key, known)}")
        else:
            yield Fault(path, "is missing" if isinstance(error, KeyError) else str(error))
    for other in others:
        yield from _faults(other, path, own_keys)
