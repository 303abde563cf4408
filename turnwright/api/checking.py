"""`@checked`, which does for a function's numbers and text what typer does for a command's."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from inspect import Parameter, signature
from typing import Any, ParamSpec, TypeVar

from events.errors import TurnwrightError
from turnwright.api.arguments import plain

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_WORDS: dict[type, str] = {int: "a whole number", float: "a number", str: "text"}
_KINDS = {annotation: kind for kind in _WORDS for annotation in (kind, kind | None)}


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A run keeps what it is given, so a seed of 1.5 must not reach the store."""
    declared = signature(function)

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            given = declared.bind(*arguments, **keywords)
        except TypeError as error:
            raise TypeError(f"{function.__name__}(): {error}") from None
        for name, value in given.arguments.items():
            parameter = declared.parameters[name]
            if not (kind := _KINDS.get(parameter.annotation)):
                continue
            if parameter.kind is Parameter.VAR_POSITIONAL:
                given.arguments[name] = [_as(kind, f"Each of the {name}", each) for each in value]
            elif value is not None:
                given.arguments[name] = _as(kind, name, value)
        return function(*given.args, **given.kwargs)

    return call


def _as(kind: type, name: str, value: Any) -> Any:
    """1e3, "7" and NumPy's numbers will do for a whole number."""
    with suppress(TypeError, ValueError, OverflowError):
        converted = kind(value := plain(value))
        if converted == value or isinstance(value, str):
            return converted
    raise TurnwrightError(f"{name} must be {_WORDS[kind]}, not {value!r:.80}.")
