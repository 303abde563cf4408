"""The values that go into a store and come out of it."""

from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from attrs import field, frozen

from events.errors import LogError, TurnwrightError
from events.log import Log, Outcome


class StoreError(TurnwrightError):
    """The store cannot be read or written."""


class NotStoredError(TurnwrightError):
    """No run or session has the id that was asked for."""


def session_id(run_id: str, index: int) -> str:
    return f"{run_id}-{index}"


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

    @cached_property
    def details(self) -> dict[str, Any]:
        """Free JSON. It can be large, so a listing does not pay for decoding it."""
        return msgspec.json.decode(self._details, type=dict[str, Any])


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
class Damage:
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
            f"The segment {self.path} {self.cause}. It holds {held}. Put the file back from a "
            f"backup, or remove what it held with 'turnwright delete {self.runs[0]}'."
        )


class DamageError(LogError):
    """Some of what was asked for lies in a damaged segment."""
