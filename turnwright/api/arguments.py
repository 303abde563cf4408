"""Turns Python's way of giving arguments into the command line's."""

import os
import warnings
from collections.abc import Mapping
from typing import Any

from engine.scenario.keys import join_seat
from events.store import Store
from turnwright.operations.commands import usual_store
from turnwright.operations.variants import setting

Where = str | os.PathLike[str]
Settings = Mapping[str, Any]


def open_store(folder: Where | None) -> Store:
    store = Store(folder) if folder else usual_store()
    if notice := store.unlisted_notice():
        warnings.warn(notice, stacklevel=3)
    return store


def as_overrides(settings: Settings | None) -> list[str]:
    return [setting(path, _plain(value)) for path, value in (settings or {}).items()]


def as_assignments(policies: Mapping[str, str] | None) -> list[str]:
    return [join_seat(seat, policy) for seat, policy in (policies or {}).items()]


def _plain(value: Any) -> Any:
    """Tuples become lists, and NumPy's numbers and arrays become Python's."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value
