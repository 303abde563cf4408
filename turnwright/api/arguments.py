"""Turns Python's way of giving arguments into the command line's."""

import os
import warnings
from collections.abc import Mapping
from typing import Any

from engine.scenario.keys import join_seat
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.experiments.variants import setting
from turnwright.operations.printed_commands import usual_store

Where = str | os.PathLike[str]
Settings = Mapping[str, Any]


def open_store(folder: Where | None) -> Store:
    store = Store(folder) if folder else usual_store()
    if notice := store.unlisted_notice():
        warnings.warn(notice, stacklevel=4)
    return store


def as_overrides(settings: Settings | None) -> list[str]:
    pairs = _pairs("overrides", settings, '{"character.Rue.hp": 20}')
    return [setting(path, plain(value)) for path, value in pairs]


def as_assignments(policies: Mapping[str, str] | None) -> list[str]:
    pairs = _pairs("policies", policies, '{"red": "random"}')
    if wrong := [policy for _, policy in pairs if not isinstance(plain(policy), str)]:
        raise TurnwrightError(
            f'A policy is a name, or a bot\'s file such as "my_bot.py:Bot", not {wrong[0]!r:.80}.'
        )
    return [join_seat(seat, plain(policy)) for seat, policy in pairs]


def _pairs(name: str, given: Mapping[str, Any] | None, example: str) -> list[tuple[str, Any]]:
    if given and not (isinstance(given, Mapping) and all(isinstance(key, str) for key in given)):
        raise TurnwrightError(f"{name} is a dict such as {example}, not {given!r:.80}.")
    return list(given.items()) if given else []


def plain(value: Any) -> Any:
    """Tuples become lists, paths text, and NumPy's numbers and arrays become Python's."""
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.tolist() if hasattr(value, "tolist") else value
