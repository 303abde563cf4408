"""Shares batches out among workers. Results never depend on how they were shared."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, as_completed, wait
from contextlib import suppress
from typing import Self

from actors.workers.batch import Batch
from actors.workers.batch_queue import BatchQueue
from actors.workers.local import Local
from actors.workers.messages import (
    TIME_LIMIT_SECONDS,
    Assignment,
    BatchResult,
    SessionError,
    Venue,
    WorkerDeath,
    stuck,
)
from events.errors import TurnwrightError
from events.store import Segment, session_id

MOST_WORKERS = 60
MOST_DEATHS = 3
_MOST_TIME_LIMIT_SECONDS = 86_400
_POLL_SECONDS = 0.1
# How long workers get to hand back what they have: when someone is waiting, and after an error.
_HASTY_SECONDS, _PATIENT_SECONDS = 0.7, 5


class StoppedError(TurnwrightError):
    """The work was called off before it was done."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


class Workers:
    """Use it in a `with` block, from one thread, for as many runs as you like.

    One worker plays the quick built-in policies in this process, unless it is `isolated`.
    `cluster` is the address of a Dask scheduler, whose workers play instead. `stop` is asked now
    and then whether to give up. `time_limit` is the seconds that a policy has for one choice.
    """

    def __init__(
        self,
        count: int | None = None,
        *,
        isolated: bool = False,
        stop: Callable[[], bool] = lambda: False,
        cluster: str | None = None,
        time_limit: float | None = None,
    ) -> None:
        if count is not None and cluster is not None:
            raise TurnwrightError("Leave out --workers: with --cluster, all of its workers play.")
        if count is not None and not 1 <= count <= MOST_WORKERS:
            raise TurnwrightError(f"There can be 1 to {MOST_WORKERS} workers, not {count}.")
        if time_limit is not None and not 0 < time_limit <= _MOST_TIME_LIMIT_SECONDS:
            raise TurnwrightError(
                f"The time limit is above 0 and at most {_MOST_TIME_LIMIT_SECONDS:,} seconds, "
                f"not {time_limit:g}."
            )
        self.count = count or cores()
        self._isolated = isolated
        self._stop = stop
        self._cluster = cluster
        self._time_limit = time_limit or TIME_LIMIT_SECONDS
        self._venue: Venue | None = None

    def __enter__(self) -> Self:
        if self._cluster is None:
            self._venue = Local(self.count, self._isolated, self._stop)
        else:
            from actors.workers.cluster import Cluster

            self._venue = Cluster(self._cluster)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._venue:
            self._venue.close()
        self._venue = None

    def play(self, batches: Iterable[Batch]) -> Iterator[Segment]:
        """Segments in the order that they are finished, which together hold every session once.

        Before it raises, for Ctrl-C too, it gives the sessions that were finished by then.
        """
        if not (venue := self._venue):
            raise RuntimeError("Workers are used inside a 'with' block")
        running: dict[Future[BatchResult], Assignment] = {}
        try:
            yield from self._share(venue, BatchQueue(batches), running)
        except (KeyboardInterrupt, TurnwrightError) as error:
            venue.call_off()
            seconds = _PATIENT_SECONDS if isinstance(error, SessionError) else _HASTY_SECONDS
            with suppress(TimeoutError):
                for future in as_completed(running, seconds):
                    if segment := future.result().segment:
                        yield segment
            raise
        finally:
            if running and venue is self._venue:
                venue.call_off()

    def _share(
        self, venue: Venue, backlog: BatchQueue, running: dict[Future[BatchResult], Assignment]
    ) -> Iterator[Segment]:
        while backlog or running:
            if self._stop():
                raise StoppedError("Stopped before the end.")
            self.count = venue.capacity()
            while backlog and len(running) < self.count:
                batch = backlog.claim(self.count)
                traced = (batch.run, batch.indices.start) in backlog.deaths
                order = Assignment(batch, self._time_limit, traced)
                running[venue.submit(order)] = order
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                order, report = running.pop(future), future.result()
                backlog.settle(order.batch, len(report.segment.summaries) if report.segment else 0)
                if report.segment:
                    yield report.segment
                if report.error:
                    raise report.error
                if report.loss:
                    _count_death(backlog, order, report.loss)


def _count_death(backlog: BatchQueue, order: Assignment, loss: WorkerDeath) -> None:
    from actors.diagnostics import logger

    run, place = order.batch.run, loss.place
    backlog.deaths[run, place.index] += 1
    if loss.timed_out and order.traced:
        raise stuck(order, place)
    if backlog.deaths[run, place.index] >= MOST_DEATHS:
        raise SessionError(
            f"A worker died {MOST_DEATHS} times in {place.describe(order.batch)}: {loss.cause}."
        )
    log = logger(run=run, session=session_id(run, place.index), character=place.character)
    log.warning("a worker died, and its sessions are played again", cause=loss.cause)
