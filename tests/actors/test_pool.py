import os
from concurrent.futures import BrokenExecutor
from contextlib import closing

import psutil
import pytest

from actors.workshop import Workshop
from engine.scenario.load import load_text
from events.errors import TurnwrightError
from tests.running import has_ended, python, wait_for

BUSY = """import os, sys, time
sys.path.remove("")
from actors.workshop import Workshop
workshop = Workshop(1)
print(workshop.submit(os.getpid).result(), flush=True)
workshop.submit(time.sleep, 600).result()"""


def test_errors_come_back_and_a_dead_worker_is_replaced():
    with closing(Workshop(1)) as workshop:
        with pytest.raises(TurnwrightError, match=r"mine\.toml"):
            workshop.submit(load_text, "rules = 3", "mine.toml").result()
        with pytest.raises(BrokenExecutor):
            workshop.submit(os._exit, 1).result()
        assert workshop.submit(abs, -2).result() == 2


def test_a_worker_imports_nothing_from_the_working_folder_and_dies_with_its_parent(tmp_path):
    (tmp_path / "selectors.py").write_text("open('imported', 'w')")
    (tmp_path / "signal.py").write_text("open('imported', 'w')")
    with python("-c", BUSY, cwd=tmp_path) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        wait_for(lambda: has_ended(worker))
    assert not (tmp_path / "imported").exists()
