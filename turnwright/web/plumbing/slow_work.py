"""Slow work, done in a process of its own so that live tables never wait."""

from collections.abc import Callable
from typing import Any, TypeVar

import trio
from starlette.requests import Request

from actors.workers.pool import WorkerPool
from events.errors import TurnwrightError
from turnwright.web.plumbing.errors import HttpError

MOST_AT_ONCE = 2
MOST_SECONDS = 120

Result = TypeVar("Result")


class SlowWork:
    """One process is kept for the next call, since starting takes longer than most work does."""

    def __init__(self) -> None:
        self._under_way = trio.CapacityLimiter(MOST_AT_ONCE)
        self._idle: WorkerPool | None = None
        self._is_closed = False

    async def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        try:
            self._under_way.acquire_nowait()
        except trio.WouldBlock:
            raise HttpError(429, "The service is busy. Try again soon.", code="busy") from None
        # Each call has a pool to itself, so that breaking one off harms no other.
        pool, self._idle = self._idle or WorkerPool(1), None
        try:
            done = pool.submit(work, *arguments)
            with trio.move_on_after(MOST_SECONDS):
                result = await trio.to_thread.run_sync(done.result, abandon_on_cancel=True)
                if not (self._idle or self._is_closed):
                    self._idle = pool
                return result
        finally:
            if pool is not self._idle:
                pool.close()
            self._under_way.release()
        raise TurnwrightError(
            f"That takes over {MOST_SECONDS} seconds. Use the command line for it."
        )

    def close(self) -> None:
        self._is_closed = True
        if self._idle:
            self._idle.close()
        self._idle = None


async def in_own_process(request: Request, work: Callable[..., Result], *arguments: Any) -> Result:
    slow_work: SlowWork = request.app.state.slow_work
    return await slow_work.run(work, *arguments)
