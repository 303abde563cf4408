"""Playing on this machine."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue

from actors.workers.batch import TICK_SECONDS, Batch
from actors.workers.pool import JobAnswer, WorkerPool
from engine.scenario.load import load_logged

# These run no user's code, so they need no process that can be killed.
QUICK_POLICIES = {"greedy", "novice", "random", "tactics"}


class LocalWorkers:
    """Processes start when first needed. A lone worker that is not `isolated` may need none."""

    def __init__(self, count: int, isolated: bool, stop: Callable[[], bool]) -> None:
        self._count = count
        self._isolated = isolated or count > 1
        self._stop = stop
        self._called_off = threading.Event()
        self._pool = WorkerPool(count)

    def capacity(self) -> int:
        return self._count

    def submit(self, batch: Batch) -> Future[JobAnswer]:
        if self._isolated or not _is_quick(batch):
            return self._pool.threads.submit(self._pool.run, batch)
        return self._pool.threads.submit(self._play_here, batch, self._called_off)

    def _play_here(self, batch: Batch, called_off: threading.Event) -> JobAnswer:
        """Another thread plays, so that this one can give up on it. It ends with its session."""
        from actors.workers.batch_runner import BatchRunner

        given_up, ended = threading.Event(), SimpleQueue[BaseException | None]()
        runner = BatchRunner(batch, stop=lambda: given_up.is_set() or self._stop())
        threading.Thread(target=lambda: ended.put(runner.play()), daemon=True).start()
        error = None
        while not error and not called_off.is_set():
            with suppress(Empty):
                return runner.answer(ended.get(timeout=TICK_SECONDS))
            error = runner.tick()
        given_up.set()
        return runner.answer(error)

    def call_off(self) -> None:
        self._called_off.set()
        self._called_off = threading.Event()
        self._pool.call_off()

    def close(self) -> None:
        self._called_off.set()
        self._pool.close()


def _is_quick(batch: Batch) -> bool:
    rules = load_logged(batch.scenario)
    return all(rules.policy_of(name) in QUICK_POLICIES for name in rules.sheets)
