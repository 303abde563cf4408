"""Turns Python's way of giving arguments into the command line's."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from actors.policies.bots import read_bots
from actors.workers import Workers
from engine.scenario.keys import join_seat
from events.store import Store
from turnwright.operations.experiments.variants import setting
from turnwright.operations.playtest import PlaySettings
from turnwright.operations.printed_commands import usual_store

Where = str | os.PathLike[str]
Settings = Mapping[str, Any]


def open_store(folder: Where | None) -> Store:
    store = Store(folder) if folder else usual_store()
    if notice := store.unlisted_notice():
        warnings.warn(notice, stacklevel=3)
    return store


@contextmanager
def playing(
    store: Where | None,
    seats: Sequence[str],
    workers: int | None,
    cluster: str | None,
    time_limit: float | None,
    *,
    sessions: int | None,
    seed: int | None = None,
    until: float | None = None,
    reuse: bool = False,
    stop_early: bool | None = None,
) -> Iterator[PlaySettings]:
    """Only the bots among `seats` may run. Workers are always processes, so that no event loop of
    the caller's is disturbed.
    """
    opened, bots = open_store(store), read_bots(seats)
    with Workers(workers, isolated=True, cluster=cluster, time_limit=time_limit) as pool:
        yield PlaySettings(
            opened, pool, sessions, seed, until, bots, reuse=reuse, stop_early=stop_early
        )


def as_overrides(settings: Settings | None) -> list[str]:
    return [setting(path, plain(value)) for path, value in (settings or {}).items()]


def as_assignments(policies: Mapping[str, str] | None) -> list[str]:
    return [join_seat(seat, policy) for seat, policy in (policies or {}).items()]


def plain(value: Any) -> Any:
    """Tuples become lists, paths text, and NumPy's numbers and arrays become Python's."""
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.tolist() if hasattr(value, "tolist") else value
