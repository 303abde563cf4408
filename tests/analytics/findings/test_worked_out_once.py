"""However a run's findings are asked for, each of their measurements is made once."""

import json
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import turnwright
from actors.workers import Workers
from analytics.findings.findings_cache import FindingsCache
from events.store import Store
from tests.running import duel, output_of, python, start_playtest
from turnwright.operations.dashboard import dashboard
from turnwright.operations.findings import findings

# Prints how many measurements this process made.
COUNTING = """
import sys
from analytics.database import Database
from events.store import Store
from turnwright.operations.findings import findings
made, query = [], Database.query_sample
Database.query_sample = lambda *arguments: made.append(1) or query(*arguments)
findings(Store(sys.argv[1]), "latest")
print(len(made))
"""


@pytest.fixture
def store(desk):
    return Store(desk.store_path)


@pytest.fixture
def made(monkeypatch):
    """How often each question about a run was worked out."""
    counts, recall = Counter(), FindingsCache.recall

    def counting(cache, question, shape, work):
        key = cache._run, json.dumps(question, default=str)
        return recall(cache, question, shape, lambda: counts.update([key]) or work())

    monkeypatch.setattr(FindingsCache, "recall", counting)
    return counts


def ask_every_way(desk, store, run):
    with dashboard(store, run) as board:
        assert board.findings()
    desk.run("report", run, "-o", "report.html")
    desk.run("findings", run)
    desk.run("results", run)
    turnwright.findings(run)


def play_in_pieces(store, *counts):
    test = start_playtest(store, duel(), sessions=6, seed=1)
    with Workers(1) as workers:
        for count in counts:
            test.play_to(count, workers)
    return test.run.id


def test_for_the_runs_of_a_comparison(desk, store, made):
    desk.run("compare", "duel.toml", "--vs", "character.Ash.hp=9", "-n", 4, "--workers", 1)
    assert not made
    for run in store.runs():
        ask_every_way(desk, store, run.id)
    assert set(made.values()) == {1}
    assert len({run for run, _ in made}) == 2


def test_for_a_run_that_is_resumed_and_then_compacted(desk, store, made):
    run = play_in_pieces(store, 2, 4)
    desk.run("playtest", "--resume", run, "--workers", 1)
    desk.run("playtest", "--resume", run, "--workers", 1)
    assert store.compact() == 2
    ask_every_way(desk, store, run)
    assert set(made.values()) == {1}


def test_for_threads_that_ask_at_once(store, made):
    run, together = play_in_pieces(store, 6), Barrier(3)

    def ask(_):
        together.wait()
        return findings(store, run)

    with ThreadPoolExecutor(3) as threads:
        first, *others = threads.map(ask, range(3))
    assert others == [first, first]
    assert set(made.values()) == {1}


def test_for_processes_that_ask_at_once(store):
    play_in_pieces(store, 6)
    with python("-c", COUNTING, store.path) as one, python("-c", COUNTING, store.path) as other:
        fewer, more = sorted(int(output_of(each)[0]) for each in (one, other))
    assert fewer == 0 < more


def test_for_a_store_that_is_moved(store, made, tmp_path):
    run = play_in_pieces(store, 6)
    first = findings(store, run)
    assert findings(Store(shutil.move(store.path, tmp_path / "moved")), run) == first
    assert set(made.values()) == {1}
