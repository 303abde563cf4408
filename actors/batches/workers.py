"""Shares batches out among workers. Results never depend on how they were shared."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from typing import Self

from attrs import evolve

from actors.batches.batch import Batch, play_batch
from events.errors import TurnwrightError
from events.store import Segment

_MOST_SESSIONS = 500


class StoppedError(TurnwrightError):
    """The work was called off before it was done."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 60)


class Workers:
    """Use it in a `with` block, for as many runs as you like.

    One worker plays in this process, unless it is `isolated`. `stop` is asked now and then
    whether to give up.
    """

    def __init__(
        self,
        count: int | None = None,
        *,
        isolated: bool = False,
        stop: Callable[[], bool] = lambda: False,
    ) -> None:
        self.count = count or cores()
        self._isolated = isolated or self.count > 1
        self._stop = stop
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        if self._isolated:
            self._executor = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"))
        return self

    def __exit__(self, *exception: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def play(self, batches: Iterable[Batch]) -> Iterator[Segment]:
        """Segments in the order that they are finished, which together hold every session."""
        waiting = deque(batch for batch in batches if batch.indices)
        running: dict[Future[Segment], Batch] = {}
        while waiting or running:
            if self._stop():
                raise StoppedError("Stopped before the end.")
            while waiting and len(running) < self.count:
                batch = self._next_share(waiting, self.count - len(running))
                running[self._submit(batch)] = batch
            for future in wait(running, 0.2, FIRST_COMPLETED).done:
                batch, segment = running.pop(future), future.result()
                if rest := batch.indices[len(segment.summaries) :]:
                    waiting.appendleft(evolve(batch, indices=rest))
                yield segment

    def _next_share(self, waiting: deque[Batch], idle: int) -> Batch:
        size = min(-(-sum(len(batch.indices) for batch in waiting) // idle), _MOST_SESSIONS)
        batch = waiting.popleft()
        if rest := batch.indices[size:]:
            waiting.appendleft(evolve(batch, indices=rest))
        return evolve(batch, indices=batch.indices[:size])

    def _submit(self, batch: Batch) -> Future[Segment]:
        if self._executor:
            return self._executor.submit(play_batch, batch)
        done: Future[Segment] = Future()
        done.set_result(play_batch(batch))
        return done
