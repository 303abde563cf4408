"""What a worker is told, and what comes back."""

from concurrent.futures import Future
from typing import Protocol

from attrs import frozen

from actors.workers.batch import Batch
from engine.scenario.load import load_logged
from events.errors import TurnwrightError
from events.store import Segment, session_id

# How long a policy may take over one choice, unless the user says otherwise.
TIME_LIMIT_SECONDS = 20.0
# How often play is looked at, to see whether it has moved.
TICK_SECONDS = 0.25


class SessionError(TurnwrightError):
    """A session cannot be played to its end."""


class StuckError(SessionError):
    """A policy has run out of time."""


@frozen
class Assignment:
    batch: Batch
    time_limit_seconds: float = TIME_LIMIT_SECONDS
    # Whether to tell of every choice before it is made, to find out what kills a worker.
    traced: bool = False


@frozen
class PlayPosition:
    """Where a worker has got to. `character` is the one who is choosing, if that is known."""

    index: int
    character: str | None = None

    def describe(self, batch: Batch) -> str:
        session = f"session {session_id(batch.run, self.index)}"
        if self.character is None:
            bots = ", ".join(bot.name for bot in batch.bots)
            return f"{session}, as it was being set up with {bots}" if bots else session
        policy = load_logged(batch.scenario).policy_of(self.character)
        return f"{session}, in the turn of {self.character} (policy '{policy}')"


@frozen
class WorkerDeath:
    """A worker that died, and what it had played with it."""

    place: PlayPosition
    cause: str
    timed_out: bool = False


@frozen
class BatchResult:
    """The first sessions of a batch. An `error` in the next one ends the run."""

    segment: Segment | None = None
    error: BaseException | None = None
    loss: WorkerDeath | None = None


class Venue(Protocol):
    """Somewhere that batches are played."""

    def capacity(self) -> int:
        """How many it can play at once."""

    def submit(self, order: Assignment) -> Future[BatchResult]: ...

    def call_off(self) -> None:
        """Have those in play end now, with the sessions that they have finished if possible."""

    def close(self) -> None: ...


def stuck(order: Assignment, place: PlayPosition) -> StuckError:
    return StuckError(
        f"Play was stopped in {place.describe(order.batch)}: no command came for "
        f"{order.time_limit_seconds:g} seconds. If the policy is slow and not stuck in a loop, "
        "raise --time-limit."
    )
