"""Shares batches out among workers. Results never depend on how they were shared."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, as_completed, wait
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from attrs import evolve

from actors.workers.batch import (
    MOST_TIME_LIMIT_SECONDS,
    TIME_LIMIT_SECONDS,
    Batch,
    PlayPosition,
    SessionError,
)
from actors.workers.batch_queue import BatchQueue
from actors.workers.local import LocalWorkers
from actors.workers.pool import JobAnswer, WorkerDeath
from events.errors import TurnwrightError
from events.store import Segment, session_id

if TYPE_CHECKING:
    from actors.workers.cluster import Cluster

MOST_WORKERS = 60
MOST_DEATHS = 3
_POLL_SECONDS = 0.1
# How long workers get to hand back what they have: when someone is waiting, and after an error.
_HASTY_SECONDS, _PATIENT_SECONDS = 0.7, 5
_Running = dict[Future[JobAnswer], Batch]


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
        if time_limit is not None and not 0 < time_limit <= MOST_TIME_LIMIT_SECONDS:
            raise TurnwrightError(
                f"The time limit is above 0 and at most {MOST_TIME_LIMIT_SECONDS:,} seconds, "
                f"not {time_limit:g}."
            )
        self.count = count or cores()
        self._isolated = isolated
        self._stop = stop
        self._cluster = cluster
        self._time_limit = time_limit or TIME_LIMIT_SECONDS
        self._backend: LocalWorkers | Cluster | None = None

    def __enter__(self) -> Self:
        if self._cluster is None:
            self._backend = LocalWorkers(self.count, self._isolated, self._stop)
        else:
            from actors.workers.cluster import Cluster

            self._backend = Cluster(self._cluster)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._backend:
            self._backend.close()
        self._backend = None

    def play(self, batches: Iterable[Batch]) -> Iterator[Segment]:
        """Segments in the order that they are finished, which together hold every session once.

        Before it raises, for Ctrl-C too, it gives the sessions that were finished by then.
        """
        if not (backend := self._backend):
            raise RuntimeError("Workers are used inside a 'with' block")
        running: _Running = {}
        try:
            yield from self._share(backend, BatchQueue(batches), running)
        except (KeyboardInterrupt, TurnwrightError) as error:
            backend.call_off()
            seconds = _PATIENT_SECONDS if isinstance(error, SessionError) else _HASTY_SECONDS
            with suppress(TimeoutError):
                for future in as_completed(running, seconds):
                    if segment := future.result().value:
                        yield segment
            raise
        finally:
            if running and backend is self._backend:
                backend.call_off()

    def _share(
        self, backend: "LocalWorkers | Cluster", queue: BatchQueue, running: _Running
    ) -> Iterator[Segment]:
        while queue or running:
            if self._stop():
                raise StoppedError("Stopped before the end.")
            self.count = backend.capacity()
            while queue and len(running) < self.count:
                batch = queue.claim(self.count)
                traced = (batch.run, batch.indices.start) in queue.deaths
                batch = evolve(batch, time_limit=self._time_limit, traced=traced)
                running[backend.submit(batch)] = batch
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                batch, answer = running.pop(future), future.result()
                queue.settle(batch, len(answer.value.summaries) if answer.value else 0)
                if answer.value:
                    yield answer.value
                if answer.error:
                    raise answer.error
                if answer.death:
                    _count_death(queue, batch, answer.death)


def _count_death(queue: BatchQueue, batch: Batch, death: WorkerDeath) -> None:
    from actors.diagnostics import logger

    run, at = batch.run, death.position or PlayPosition(batch.indices.start)
    queue.deaths[run, at.index] += 1
    if batch.traced and death.silent_seconds > batch.time_limit:
        raise batch.stuck_at(at)
    if queue.deaths[run, at.index] >= MOST_DEATHS:
        raise SessionError(
            f"A worker died {MOST_DEATHS} times in {batch.describe(at)}: {death.cause}."
        )
    log = logger(run=run, session=session_id(run, at.index), character=at.character)
    log.warning("a worker died, and its sessions are played again", cause=death.cause)
