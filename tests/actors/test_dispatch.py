"""Workers share batches out, and cope with whatever befalls them."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from actors.workers import (
    SessionError,
    StoppedError,
    Workers,
    batch_queue,
    batch_runner,
    policy_check,
    pool,
)
from engine.scenario.load import load
from events.errors import TurnwrightError
from events.store import Store
from tests.running import (
    DUEL,
    batch_of,
    duel,
    has_ended,
    output_of,
    playtest_words,
    posix_only,
    python,
    receipts,
    wait_for,
)
from tests.support import stored_indices


def played(batches, *arguments, **options):
    with Workers(*arguments, **options) as workers:
        return receipts(workers.play(batches))


def our_workers():
    living = (child for child in psutil.Process().children() if not has_ended(child))
    return [
        child for child in living if "actors.workers.worker_process" in " ".join(child.cmdline())
    ]


@pytest.mark.parametrize("policy", ["greedy", "novice", "random"])
def test_a_lone_worker_starts_no_process_for_a_quick_policy(monkeypatch, policy):
    monkeypatch.delattr(pool, "_Process")
    rules = load("rings-mirror", [f"team.red.policy={policy}", "options.core.round_cap=1"])
    assert len(played([batch_of(rules, range(2))], 1)) == 2


def test_every_session_comes_once_however_the_batches_are_cut(monkeypatch):
    rules = duel()
    whole = played([batch_of(rules, range(30))], 1)
    monkeypatch.setattr(batch_runner, "_ENOUGH", [(0, 300)])
    pieces = [batch_of(rules, part) for part in (range(20, 30), range(0), range(20))]
    with Workers(1) as workers:
        segments = list(workers.play(pieces))
    assert len(segments) > 3
    assert receipts(segments) == whole
    assert list(whole) == list(range(30))


@pytest.mark.parametrize("speeds", [(100, 100), (100, 30), (50, 60, 70, 80, 90, 100, 110)])
def test_workers_end_together_and_fill_their_segments(monkeypatch, speeds):
    now, ends, sizes = 0.0, {}, []
    monkeypatch.setattr(batch_queue.time, "monotonic", lambda: now)
    left, claims = batch_queue.BatchQueue([batch_of(duel(), range(10_000))]), {}
    while left or claims:
        for worker, speed in enumerate(speeds):
            if left and worker not in claims:
                batch = left.claim(len(speeds))
                size = min(len(batch.indices), 2 * speed)
                claims[worker], ends[worker] = (batch, size), now + size / speed
        worker = min(claims, key=ends.get)
        now = ends[worker]
        sizes.append(claims[worker][1])
        left.settle(*claims.pop(worker))
    assert sum(sizes) == 10_000
    ideal_seconds = 10_000 / sum(speeds)
    assert now < ideal_seconds + 1.5
    assert len(sizes) < 1.5 * len(speeds) * ideal_seconds / 2


def test_processes_serve_several_runs_from_a_thread_and_end_with_the_block():
    batches = [batch_of(duel(), range(6))]

    def play_twice():
        with Workers(2) as workers:
            first, processes = receipts(workers.play(batches)), our_workers()
            assert receipts(workers.play(batches)) == first
            assert our_workers() == processes
        return first, processes

    with ThreadPoolExecutor() as threads:
        found, processes = threads.submit(play_twice).result()
    assert found == played(batches, 1)
    assert processes
    assert all(map(has_ended, processes))


@pytest.mark.parametrize("isolated", [False, True])
def test_stop_calls_play_off_and_keeps_what_is_finished(isolated):
    stop, segments = threading.Event(), []
    with Workers(1, isolated=isolated, stop=stop.is_set) as workers:
        list(workers.play([batch_of(duel(), range(1))]))
        threading.Timer(0.3, stop.set).start()
        with pytest.raises(StoppedError):
            segments.extend(workers.play([batch_of(duel(), range(1_000_000))]))
        kept = receipts(segments)
        stop.clear()
        assert receipts(workers.play([batch_of(duel(), range(len(kept)))])) == kept
    assert isolated or kept


def test_a_fault_in_the_rules_names_its_session_and_keeps_those_before(monkeypatch):
    seed_of = batch_runner.session_seed
    monkeypatch.setattr(
        batch_runner, "session_seed", lambda s, i: seed_of(s, i) if i < 3 else 1 / 0
    )
    segments = []
    with Workers(1) as workers, pytest.raises(SessionError, match="session run-3: ZeroDivision"):
        segments.extend(workers.play([batch_of(duel(), range(9))]))
    assert list(receipts(segments)) == [0, 1, 2]


def test_a_dead_worker_is_replaced_and_its_sessions_played_again(desk):
    words = *playtest_words(16), "--workers", 2, "--policy", "red=bots.py:CrashesOnce"
    out, err = desk.run(*words)
    assert re.search(r"exit status 7.*a worker died", err)
    assert "16 sessions" in out
    assert desk.json("results")["digest"] == desk.json(*words)["digest"]


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        ("Loops", "no command came for 1.5 seconds"),
        ("Freezes", "no command came for 1.5 seconds"),
        ("Crashes", "died 3 times.*exit status 7"),
    ],
)
def test_a_bot_that_hangs_or_kills_its_worker_is_named(desk, bot, complaint):
    options = "--workers", 1, "--time-limit", 1.5, "--policy", f"blue=bots.py:{bot}"
    _, err = desk.run(*playtest_words(500), *options, status=2)
    assert re.search(complaint, err)
    place = rf"session (\w+)-(\d+), in the turn of Birch \(policy 'bots.py:{bot}'\)"
    run, index = re.search(place, err).groups()
    assert int(index) >= 3
    assert stored_indices(Store(desk.store_path), run) == set(range(int(index)))
    assert f"--resume {run}" in err
    assert not our_workers()


def test_a_bot_that_hangs_as_it_is_made_is_named(desk, monkeypatch):
    monkeypatch.setattr(policy_check, "CHECK_SECONDS", 0.3)
    options = "--time-limit", 0.5, "--policy", "red=bots.py:NeverReady"
    _, err = desk.run(*playtest_words(1), *options, status=2)
    assert "set up with bots.py:NeverReady: no command came" in err


def test_the_time_limit_is_for_each_choice_and_not_for_a_batch(desk):
    found = desk.playtest(30, "--time-limit", 1, "--policy", "red=bots.py:Slow")
    assert found["sessions"] == 30


def test_what_a_bot_prints_goes_to_stderr(desk):
    out, err = desk.run(*playtest_words(2), "--policy", "red=bots.py:Noisy", "--json")
    assert out.startswith("{")
    assert "thinking" in err
    assert "aloud" in err


@posix_only
def test_a_busy_worker_does_not_outlive_a_killed_parent(desk):
    words = *playtest_words(9), "--workers", 2, "--time-limit", 3600
    with desk.start(*words, "--policy", "red=bots.py:Hangs") as command:
        wait_for((desk.folder / "hanging").exists, command)
        workers = psutil.Process(command.pid).children(recursive=True)
    assert len(workers) == 2
    wait_for(lambda: all(map(has_ended, workers)))


UNGUARDED = f"""
import os, sys
from actors.workers import Batch, Workers
from engine.scenario.load import load_text

os.chdir("notes")
sys.path.insert(0, "")  # As in a notebook.
with Workers(2) as workers:
    batch = Batch("run", load_text({DUEL!r}, "duel").resolved, 0, range(4))
    print(sum(len(segment.summaries) for segment in workers.play([batch])))
"""


@pytest.mark.parametrize("runner", [(), ("-m", "cProfile", "-o", "profile")], ids=str)
def test_workers_neither_run_the_script_again_nor_import_from_the_current_folder(tmp_path, runner):
    (tmp_path / "script.py").write_text(UNGUARDED)
    (tmp_path / "notes" / "events").mkdir(parents=True)
    for name in ("engine.py", "events/__init__.py", "actors.py", "pickle.py", "duckdb.py"):
        (tmp_path / "notes" / name).write_text("raise SystemExit('imported by mistake')")
    with python(*runner, "script.py", cwd=tmp_path) as script:
        assert output_of(script) == ("4\n", "")


@pytest.mark.parametrize(
    "options",
    [{"count": 0}, {"count": 61}, {"time_limit": 0}, {"time_limit": float("nan")}],
    ids=str,
)
def test_senseless_options_are_refused(options):
    with pytest.raises(TurnwrightError, match="not"):
        Workers(**options)
