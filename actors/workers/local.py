"""Playing on this machine."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue

from actors.workers.messages import TICK_SECONDS, Assignment, BatchResult
from actors.workers.pool import WorkerPool
from engine.scenario.load import load_logged

# These run no user's code, so they need no process that can be killed.
_QUICK_POLICIES = {"greedy", "random", "tactics"}


class Local:
    """Processes start when first needed. A lone worker that is not `isolated` may need none."""

    def __init__(self, count: int, isolated: bool, stop: Callable[[], bool]) -> None:
        self._count = count
        self._isolated = isolated or count > 1
        self._stop = stop
        self._called_off = threading.Event()
        self._crew = WorkerPool()
        self._executor = ThreadPoolExecutor(count, "turnwright-worker")

    def capacity(self) -> int:
        return self._count

    def submit(self, order: Assignment) -> Future[BatchResult]:
        if self._isolated or not _is_quick(order):
            return self._executor.submit(self._crew.play, order)
        return self._executor.submit(self._play_here, order, self._called_off)

    def _play_here(self, order: Assignment, called_off: threading.Event) -> BatchResult:
        """Another thread plays, so that this one can give up on it. It ends with its session."""
        from actors.workers.batch_runner import BatchRunner

        given_up, ended = threading.Event(), SimpleQueue[BaseException | None]()
        sitting = BatchRunner(order, stop=lambda: given_up.is_set() or self._stop())
        threading.Thread(target=lambda: ended.put(sitting.play()), daemon=True).start()
        error = None
        while not error and not called_off.is_set():
            with suppress(Empty):
                return sitting.report(ended.get(timeout=TICK_SECONDS))
            error = sitting.tick()
        given_up.set()
        return sitting.report(error)

    def call_off(self) -> None:
        self._called_off.set()
        self._called_off = threading.Event()
        self._crew.call_off()

    def close(self) -> None:
        self._called_off.set()
        self._crew.close()
        self._executor.shutdown(cancel_futures=True)


def _is_quick(order: Assignment) -> bool:
    rules = load_logged(order.batch.scenario)
    return all(rules.policy_of(name) in _QUICK_POLICIES for name in rules.sheets)
