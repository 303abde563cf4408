import ctypes
import os
import time
from concurrent.futures import BrokenExecutor
from contextlib import closing

import psutil
import pytest
from attrs import evolve

from actors.workers.pool import WorkerPool
from engine.scenario.load import load_text
from events.errors import TurnwrightError
from tests.running import batch_of, duel, has_ended, python, wait_for

BUSY = """import os, sys, time
sys.path.remove("")
from actors.workers.pool import WorkerPool
pool = WorkerPool(1)
print(pool.submit(os.getpid).result(), flush=True)
pool.submit(time.sleep, 600).result()"""


def test_errors_come_back_and_a_dead_worker_is_replaced():
    with closing(WorkerPool(1)) as pool:
        with pytest.raises(TurnwrightError, match=r"mine\.toml"):
            pool.submit(load_text, "rules = 3", "mine.toml").result()
        with pytest.raises(ZeroDivisionError):
            pool.submit(divmod, 1, 0).result()
        with pytest.raises(BrokenExecutor, match="exit status 1"):
            pool.submit(os._exit, 1).result()
        assert pool.submit(abs, -2).result() == 2


def test_a_worker_imports_nothing_from_the_working_folder_and_dies_with_its_parent(tmp_path):
    (tmp_path / "selectors.py").write_text("open('imported', 'w')")
    (tmp_path / "signal.py").write_text("open('imported', 'w')")
    with python("-c", BUSY, cwd=tmp_path) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        wait_for(lambda: has_ended(worker))
    assert not (tmp_path / "imported").exists()


def test_one_process_plays_a_batch_and_then_takes_a_call_with_no_time_limit():
    batch = evolve(batch_of(duel(), range(1)), time_limit=5)
    with closing(WorkerPool()) as pool:
        worker = pool.submit(os.getpid).result()
        assert len(pool.run(batch).value.summaries) == 1
        pool.run(evolve(batch, indices=range(0), time_limit=0.5))
        pool.submit(hold_the_interpreter, 3).result()
        assert pool.submit(os.getpid).result() == worker


def hold_the_interpreter(seconds):
    """As one long call into C does."""
    if os.name == "posix":
        ctypes.PyDLL(None).sleep(seconds)


def test_closing_ends_a_call_that_is_under_way_and_drops_those_that_wait():
    pool = WorkerPool()
    worker = psutil.Process(pool.submit(os.getpid).result())
    under_way, waiting = pool.submit(time.sleep, 600), pool.submit(time.sleep, 600)
    wait_for(under_way.running)
    pool.close()
    assert has_ended(worker)
    assert (under_way.done(), waiting.done()) == (True, True)
