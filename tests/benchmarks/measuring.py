"""What the benchmarks share: clocks, interleaved repeats, and one way to print a figure."""

import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory

from actors.workers import Workers
from events.store import Store
from turnwright.operations.playtest import PlaySettings, playtest

REPEATS = 5


def timed(work, clock=time.process_time):
    """The seconds that `work` takes, and what it returns."""
    start = clock()
    result = work()
    return clock() - start, result


def interleaved(*sides, repeats=REPEATS):
    """Each side's median. They take turns, so that a slow spell of the machine hits all alike."""
    rounds = [[side() for side in sides] for _ in range(repeats)]
    return [median(column) for column in zip(*rounds, strict=True)]


def report(what, value, *, least=None, most=None, unit="x", detail=""):
    met = value >= least if most is None else value <= most
    target = f"at least {least}" if most is None else f"at most {most}"
    verdict = "met" if met else "MISSED"
    print(f"{what}: {value:.2f}{unit} ({target}{unit}: {verdict}). {detail}", flush=True)


@contextmanager
def scratch_store():
    with TemporaryDirectory() as folder:
        yield Store(folder)


def play(store, rules, sessions, seed=1, workers=1):
    with Workers(workers) as pool:
        return playtest(PlaySettings(store, pool, sessions, seed), rules)


def events_of_each(store, run):
    return (session.log.events() for session in store.sessions(run.id))


def wall_seconds(*python_arguments):
    command = [sys.executable, *python_arguments]
    return timed(lambda: subprocess.run(command, check=True, capture_output=True), time.monotonic)[
        0
    ]
