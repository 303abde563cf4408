"""Ten times the sessions, and thousands of small runs. It takes ten to twenty-five minutes."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from engine.kernel.replay import Replay, outcome_of
from engine.scenario.load import load
from tests.benchmarks import dashboards, owlbears
from tests.benchmarks.measuring import interleaved, report, scratch_store, timed
from tests.benchmarks.sizes import BRAWL
from tests.support import play_session

SESSIONS = 10_000
FIGHTS = 100
SMALL_RUNS = 3_000


def seconds(work):
    return timed(work, time.monotonic)[0]


def children_seconds():
    times = os.times()
    return times.children_user + times.children_system


def playtest(store, scenario, sessions):
    """The whole command: its results, CPU seconds, and each process's peak MB, its own first."""
    words = ["playtest", scenario, "-n", sessions, "--seed", 1, "--store", store.path, "--json"]
    started, peaks = children_seconds(), {}
    with psutil.Popen(
        [sys.executable, "-m", "turnwright", *map(str, words)], stdout=subprocess.PIPE
    ) as command:
        while True:
            with suppress(psutil.NoSuchProcess):
                for each in (command, *command.children(recursive=True)):
                    peaks[each.pid] = max(peaks.get(each.pid, 0), each.memory_info().rss / 1e6)
            with suppress(subprocess.TimeoutExpired):
                results = json.loads(command.communicate(timeout=0.05)[0])
                return results, children_seconds() - started, list(peaks.values())


def opening(store, session):
    return lambda: seconds(lambda: Replay(store.load(session).log).state())


def small_runs():
    game = play_session(load(BRAWL))
    log, outcome = game.log(), outcome_of(game.state)

    def add(store):
        return store.add_session("audit", "brawl", log, outcome)

    with scratch_store() as few, scratch_store() as many:
        in_few, *_ = [add(few) for _ in range(SMALL_RUNS // 100)]
        in_many, *_ = [add(many) for _ in range(SMALL_RUNS)]
        for what, work in (
            ("opening one", lambda store, session: store.load(session)),
            ("querying one", lambda store, session: dashboards.bare(store, session.split("-")[0])),
            ("adding one", lambda store, session: add(store)),
        ):
            before, after = interleaved(
                partial(seconds, partial(work, few, in_few)),
                partial(seconds, partial(work, many, in_many)),
                repeats=15,
            )
            detail = f"{after * 1e3:.0f} ms against {before * 1e3:.0f}."
            report(
                f"{SMALL_RUNS:,} small runs against 30, {what}",
                after / before,
                most=2,
                detail=detail,
            )


def tenfold(what, scenario, sessions, small, large):
    """Plays that many into one store and ten times as many into the other. Gives both results."""
    usual, usual_seconds, usual_peaks = playtest(small, scenario, sessions)
    big, big_seconds, big_peaks = playtest(large, scenario, 10 * sessions)
    usual_peak, big_peak = max(usual_peaks), max(big_peaks)
    detail = f"{big_seconds:.0f} CPU seconds against {usual_seconds:.0f}."
    report(f"Ten times the {what}: time", big_seconds / usual_seconds, most=11, detail=detail)
    report("  peak memory", big_peak / usual_peak, most=1.25, detail=f"From {usual_peak:.0f} MB.")
    if usual_peaks[1:] and big_peaks[1:]:
        before, after = max(usual_peaks[1:]), max(big_peaks[1:])
        report("  a worker's alone", after / before, most=1.25, detail=f"From {before:.0f} MB.")
    report("  largest process", big_peak, most=500, unit=" MB")
    return usual, big


def fifth_edition():
    """Here greedy keeps forecasts, which must not grow without end."""
    with TemporaryDirectory() as folder, scratch_store() as small, scratch_store() as large:
        owlbears.request().write(scenario := Path(folder, "owlbears.toml"))
        tenfold("fights of fifth edition", scenario, FIGHTS, small, large)


def main():
    fifth_edition()
    with scratch_store() as small, scratch_store() as large:
        usual, big = tenfold("sessions", BRAWL, SESSIONS, small, large)
        before, after = interleaved(
            opening(small, f"{usual['run']}-7777"),
            opening(large, f"{big['run']}-77777"),
            repeats=15,
        )
        detail = f"{after * 1e3:.0f} ms against {before * 1e3:.0f}."
        report("  opening one session", after / before, most=2, detail=detail)
        dashboards.measure(small)
        dashboards.measure(large)
    small_runs()
