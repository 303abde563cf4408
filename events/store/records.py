"""The values that go into a store and come out of it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec
from attrs import field, frozen

from events.errors import LogError, TurnwrightError
from events.log import Log, Outcome

# The key, in a run's details, of the list of what `repair` could not learn about it.
UNKNOWN = "unknown"
# The key of an imported log's merged names. It is a label whatever its size, since views need it.
MERGED_NAMES = "merged_names"
REPAIR_ADVICE = "Run 'turnwright repair' on this store"


class StoreError(TurnwrightError):
    """The store cannot be read or written."""


class DiskFullError(StoreError):
    """There is no room for what was being written."""


class BusyError(StoreError):
    """Another process has kept the catalog locked for as long as this one would wait."""


class NotStoredError(TurnwrightError):
    """No run or session has the id that was asked for."""


def session_id(run_id: str, index: int) -> str:
    return f"{run_id}-{index}"


def printable(text: str) -> str:
    """File names and arguments can hold bytes that are not text."""
    return text.encode(errors="replace").decode()


@frozen
class Run:
    """Sessions that were made together. `stored` of the `planned` ones are in the store."""

    id: str
    source: str
    scenario: str
    created: datetime
    seed: str | None
    planned: int
    finished: bool
    stored: int
    _details: str = field(repr=False)

    @classmethod
    def new(cls, id_: str, source: str, scenario: str, seed: str | None, planned: int) -> Self:
        scenario, seed = printable(scenario), seed and printable(seed)
        return cls(id_, source, scenario, datetime.now(UTC), seed, planned, False, 0, "{}")

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        id_, source, scenario, created, seed, planned, finished, stored, details = row
        made = datetime.fromisoformat(created)
        return cls(id_, source, scenario, made, seed, planned, finished > 0, stored, details)

    def as_row(self) -> tuple[Any, ...]:
        created = self.created.isoformat(timespec="milliseconds")
        counts = self.planned, self.finished, self.stored
        return self.id, self.source, self.scenario, created, self.seed, *counts, self._details

    @cached_property
    def details(self) -> dict[str, Any]:
        """Free JSON. It can be large, so a listing does not pay for decoding it."""
        try:
            return msgspec.json.decode(self._details, type=dict[str, Any])
        except msgspec.DecodeError:
            raise StoreError(
                f"The catalog's details of the run {self.id} are damaged. {REPAIR_ADVICE}."
            ) from None


@frozen
class Entry:
    """A session to store. A branch names the session and the event at which it left it."""

    index: int
    log: Log
    outcome: Outcome
    parent: str | None = None
    parent_seq: int | None = None


class Summary(NamedTuple):
    """What is known of a session without reading its events."""

    index: int  # type: ignore[assignment]  # shadows tuple.index
    outcome: Outcome
    receipt: str
    events: int


@frozen
class StoredSession:
    id: str
    run: Run
    log: Log
    outcome: Outcome
    parent: str | None
    parent_seq: int | None


@frozen
class SegmentDamage:
    """A segment's file that is not as it was written, and the sessions that are lost with it."""

    path: Path
    cause: str
    runs: tuple[str, ...]
    sessions: tuple[str, ...]

    @property
    def message(self) -> str:
        held = ", ".join(self.sessions[:3])
        if len(self.sessions) > 3:
            held += f" and {len(self.sessions) - 3:,} more"
        return (
            f"The segment {self.path} {self.cause}. It holds {held}. {REPAIR_ADVICE}: it looks "
            "for them in the other files. If you have this file in a backup, put it back first. "
            f"To give them up instead: 'turnwright delete {self.runs[0]}'."
        )


class DamageError(LogError):
    """Some of what was asked for lies in a damaged segment."""
