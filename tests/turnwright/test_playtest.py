"""The playtest command: its results, Ctrl-C, resuming, and playing to a precision."""

import json
import os
import shlex
import signal
from contextlib import ExitStack

import psutil
import pytest

from actors.workers import TIME_LIMIT_SECONDS, Workers
from analytics.statistics.stopping import checkpoints, rate_is_settled
from events.store import Store
from events.store.compaction import narrowed
from tests.running import (
    anonymous,
    batch_of,
    duel,
    has_ended,
    output_of,
    playtest_words,
    posix_only,
    start_playtest,
    wait_for,
)
from turnwright.operations import playtest
from turnwright.operations.playtest import Playtest
from turnwright.operations.results import digest


def interrupted(store, parts, **plan):
    """A run of the duel, of which only some `parts` were stored."""
    run = start_playtest(store, duel(), seed=5, **plan).run
    with Workers(1) as workers:
        for segment in workers.play(batch_of(duel(), part, 5, run.id) for part in parts):
            store.publish(segment)
    return run.id


def test_json_has_the_promised_keys_and_the_text_agrees(desk):
    found = desk.playtest(20)
    assert found.keys() >= {"run", "seed", "sessions", "events", "decisions", "draws", "digest"}
    assert (found["seed"], found["sessions"]) == (5, 20)
    assert found["events"] > found["decisions"] > 0
    assert sum(team["wins"] for team in found["teams"].values()) + found["draws"] == 20
    for team in found["teams"].values():
        assert team["low"] <= team["rate"] == team["wins"] / 20 <= team["high"]
    assert desk.json("results", found["run"]) == found
    out, err = desk.run("results")
    assert found["digest"] in out
    assert f"{found['teams']['red']['rate']:.1%}" in out
    assert err == ""


def test_a_seed_is_chosen_and_shown_so_that_the_run_can_be_repeated(desk):
    first = desk.json("playtest", "duel.toml", "-n", 3, "--workers", 1)
    assert desk.playtest(3, "--seed", first["seed"])["digest"] == first["digest"]


def test_help_states_the_time_limit(desk):
    out, _ = desk.run("playtest", "--help")
    assert f"take. [default: {TIME_LIMIT_SECONDS:g}]" in " ".join(out.split())


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("", "Name a scenario"),
        ("duell.toml", "Did you mean 'duel.toml'"),
        (".", "cannot be read"),
        ("duel.toml -n 0", "1 to 10,000,000"),
        ("duel.toml -n 99999999999999999999999", "1 to 10,000,000"),
        ("duel.toml -n many", "--sessions"),
        ("duel.toml --seed -1", "--seed"),
        ("duel.toml --workers 0", "--workers"),
        ("duel.toml --workers 2 --cluster never-used", "Leave out --workers"),
        ("duel.toml --until 5", "between 0 and 1"),
        ("duel.toml --until nan", "between 0 and 1"),
        ("duel.toml --time-limit -1", "time limit"),
        ("duel.toml --policy red", "TEAM=NAME"),
        ("duel.toml --policy rde=random", "Did you mean 'red'"),
        ("duel.toml --policy red=gredy", "Did you mean 'greedy'"),
        ("duel.toml --policy red=bots.py:Slw", "Did you mean 'Slow'"),
        ("duel.toml --set character.Ash.hpp=3", "Did you mean 'hp'"),
        ("duel.toml --store duel.toml", "is a file"),
        ("duel.toml --store duel.toml/inside", "Cannot write"),
        ("--resume latest", "Nothing is stored"),
        ("--resume latest duel.toml -n 5", "Leave out SCENARIO, -n."),
        ("--resume latest --seed 0 --until 0.1", "Leave out --until, --seed."),
        ("--resume latest --policy red=random --set a=1", "Leave out --policy, --set."),
        ("--resume latest --policy red=random --policy blue=bots.py:Slow", "Leave out --policy."),
    ],
)
def test_a_mistake_is_explained_and_stores_nothing(desk, words, complaint):
    out, err = desk.run("playtest", *words.split(), "--json", status=2)
    assert complaint in err
    assert out == ""
    assert not desk.store_path.exists()


@posix_only
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_keeps_finished_sessions_and_says_how_to_resume(desk, workers):
    store = Store(desk.folder / "my store")
    options = "--workers", workers, "--store", store.path
    with desk.start(*playtest_words(1_000_000), *options, TURNWRIGHT_LOG="debug") as command:
        for _ in range(3):
            assert "session played" in command.stderr.readline()
        children = psutil.Process(command.pid).children()
        os.killpg(command.pid, signal.SIGINT)
        out, err = output_of(command, status=130)
    assert out == ""
    assert all(map(has_ended, children))
    run = store.run("latest")
    assert not run.finished
    assert f"keeps its {run.stored:,} finished sessions" in err
    # On a busy machine, a process may not hand its sessions back in time.
    assert run.stored >= 2 or workers > 1
    advice = shlex.split(err.rpartition("To play the rest: ")[2])
    assert advice == ["turnwright", "playtest", "--resume", run.id, "--store", str(store.path)]


@posix_only
def test_ctrl_c_ends_a_stuck_bot_without_waiting_for_the_time_limit(desk):
    words = *playtest_words(9), "--time-limit", 3600, "--policy", "red=bots.py:Hangs"
    with desk.start(*words) as command:
        wait_for((desk.folder / "hanging").exists, command)
        os.killpg(command.pid, signal.SIGINT)
        _, err = output_of(command, status=130)
    assert err.endswith("--policy red=bots.py:Hangs\n")


@pytest.mark.parametrize(
    "parts", [[], [range(3), range(7, 9), range(19, 20)], [range(20)]], ids=str
)
def test_resuming_gives_the_uninterrupted_run(desk, parts):
    run = interrupted(Store(desk.store_path), parts, sessions=20)
    resumed = desk.json("playtest", "--resume", run, "--workers", 1)
    assert anonymous(resumed) == anonymous(desk.playtest(20))
    assert desk.json("playtest", "--resume", run) == resumed


def test_a_run_is_not_resumed_under_other_code(desk, monkeypatch):
    run = interrupted(Store(desk.store_path), [range(2)], sessions=4)
    monkeypatch.setattr(playtest, "code_version", lambda: "9.0+0")
    _, err = desk.run("playtest", "--resume", run, status=2)
    assert "another version" in err


def test_two_resumes_at_once_do_no_harm(desk):
    run = interrupted(Store(desk.store_path), [range(150, 160)], until=0.055)
    words = "playtest", "--resume", run, "--workers", 1, "--json"
    with ExitStack() as stack:
        commands = [stack.enter_context(desk.start(*words)) for _ in range(2)]
        one, other = (json.loads(output_of(command)[0]) for command in commands)
    assert one == other
    assert anonymous(one) == anonymous(desk.playtest(9999, "--until", 0.055))
    [counts] = desk.json("sql", f"SELECT count(*) AS events FROM events WHERE run = '{run}'")
    assert counts["events"] == one["events"]


def test_until_stops_at_the_first_precise_count_whatever_the_workers(desk):
    found = desk.playtest(9999, "--until", 0.06)
    winners = [each.outcome.winner for each in Store(desk.store_path).summaries(found["run"])]
    precise = [
        count
        for count in checkpoints(len(winners))
        if all(rate_is_settled(winners[:count].count(t), count, 0.06) for t in found["teams"])
    ]
    assert precise == [found["sessions"]]
    assert found["sessions"] > 100
    shared = desk.json(*playtest_words(9999), "--until", 0.06, "--workers", 3)
    assert shared["digest"] == found["digest"]
    assert desk.playtest(150, "--until", 0.001)["sessions"] == 150


def test_sessions_past_a_checkpoint_do_not_count_towards_it(tmp_path):
    # The first 100 are too even for this precision, but 100 wins for red would be enough.
    store, plan = Store(tmp_path), {"until": 0.06, "sessions": 9999}
    with Workers(1) as workers:
        whole = start_playtest(store, duel(), seed=5, **plan).play(workers)
        won = [each.index for each in store.summaries(whole.id) if each.outcome.winner == "red"]
        run = interrupted(store, [], **plan)
        segment = next(workers.play([batch_of(duel(), range(whole.stored), 5, run)]))
        store.publish(narrowed(segment, set(won[:100])))
        Playtest.resume(store, run).play(workers)
    assert store.run(run).stored == whole.stored
    assert digest(store, run) == digest(store, whole.id)
