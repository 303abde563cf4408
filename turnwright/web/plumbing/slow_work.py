"""Slow work, done in a process of its own so that live tables never wait."""

from collections.abc import Callable
from typing import Any, TypeVar

import trio

from actors.workers.pool import WorkerPool
from events.errors import TurnwrightError
from turnwright.web.plumbing.errors import HttpError

MOST_AT_ONCE = 2
MOST_SECONDS = 120

Result = TypeVar("Result")
_under_way = trio.CapacityLimiter(MOST_AT_ONCE)


async def in_own_process(work: Callable[..., Result], *arguments: Any) -> Result:
    try:
        _under_way.acquire_nowait()
    except trio.WouldBlock:
        raise HttpError(429, "The service is busy. Try again soon.", code="busy") from None
    pool = WorkerPool(1)
    try:
        done = pool.submit(work, *arguments)
        with trio.move_on_after(MOST_SECONDS):
            return await trio.to_thread.run_sync(done.result, abandon_on_cancel=True)
    finally:
        pool.close()
        _under_way.release()
    raise TurnwrightError(f"That takes over {MOST_SECONDS} seconds. Use the command line for it.")
