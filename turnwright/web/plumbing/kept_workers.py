"""Worker processes that outlast their work, and serve estimates and jobs in turn.

What the AI has rehearsed is kept in them, so they play a fight faster than new ones would.
"""

from collections.abc import Callable
from contextlib import ExitStack

import trio

from actors.workers import Workers


class KeptWorkers:
    """Its methods are called in the service's loop. No process starts until there is work."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._turn = trio.StrictFIFOLock()
        self._stop: Callable[[], bool] = lambda: False
        self._resources = ExitStack()
        workers = Workers(count, isolated=True, stop=lambda: self._stop())
        self._workers = self._resources.enter_context(workers)

    @property
    def are_busy(self) -> bool:
        return self._turn.locked()

    async def run(self, work: Callable[[Workers], object], stop: Callable[[], bool]) -> None:
        """A thread calls `work` once they are free, and asks `stop` whether to give up."""
        async with self._turn:
            self._stop = stop
            await trio.to_thread.run_sync(work, self._workers)

    async def close(self) -> None:
        """It waits for the work in hand, so have that stop first."""
        with trio.CancelScope(shield=True):
            async with self._turn:
                self._resources.close()
