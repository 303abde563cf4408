"""The process that does slow work is kept, unless its work is broken off."""

import os
import time

import psutil
import pytest
import trio

from events.errors import TurnwrightError
from turnwright.web.plumbing import slow_work


async def test_a_process_is_kept_until_its_work_takes_too_long_or_the_service_stops(monkeypatch):
    slow = slow_work.SlowWork()
    first = await slow.run(os.getpid)
    assert await slow.run(os.getpid) == first != os.getpid()
    with monkeypatch.context() as patch, pytest.raises(TurnwrightError, match="takes over"):
        patch.setattr(slow_work, "MOST_SECONDS", 0.01)
        await slow.run(time.sleep, 100)
    assert not psutil.pid_exists(first)

    last = await slow.run(os.getpid)
    slow.close()
    assert not psutil.pid_exists(last)


async def test_of_two_processes_at_once_only_one_is_kept():
    slow, processes = slow_work.SlowWork(), set()

    async def note():
        processes.add(await slow.run(os.getpid))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(note)
        nursery.start_soon(note)
    assert sorted(map(psutil.pid_exists, processes)) == [False, True]
    slow.close()
