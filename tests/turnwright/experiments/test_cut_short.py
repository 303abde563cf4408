"""An experiment that is stopped has played its runs in step, and one resume finishes it."""

import json
import shlex
from itertools import pairwise

import pytest

from actors.workers import Workers, batch_runner
from events.store import Store
from tests.running import batch_of, duel
from tests.turnwright.experiments.kinds import KINDS, anonymous, stop
from turnwright.operations import playtest
from turnwright.operations.experiments.conclusion import group_of
from turnwright.operations.experiments.experiment import in_step

SEARCHING = ["tune", "--vary", "character.Ash.hp=1..17", "--target", 0.6]
UNTIL = ["compare", "--vs", "character.Ash.hp=7", "--until", 0.08]
# One variant is decided at 100 sessions, one is precise then, and the last needs 200.
EARLY = ["sweep", "--vary", "character.Ash.hp=1,6,7", "--until", 0.06, "--stop-early"]


def test_steps_hold_every_session_once_and_are_never_a_seventh_of_what_came_before():
    gaps = [("a", range(5000)), ("b", range(3, 40)), ("b", range(70, 5000))]
    steps = list(in_step([batch_of(duel(), indices, run=run) for run, indices in gaps]))
    for run in "ab":
        cut = [index for step in steps if step.run == run for index in step.indices]
        assert cut == [index for name, indices in gaps if name == run for index in indices]
    assert all(len(step.indices) <= max(10, step.indices.start / 7) for step in steps)
    assert all(one.step <= other.step for one, other in pairwise(steps))


def test_a_worker_that_hands_back_early_does_not_run_ahead(monkeypatch):
    monkeypatch.setattr(batch_runner, "_ENOUGH", [(0, 300)])
    played = {"a": 0, "b": 0}
    with Workers(1) as workers:
        for segment in workers.play(in_step([batch_of(duel(), range(30), run=r) for r in played])):
            played[segment.run] += len(segment.summaries)
            assert abs(played["a"] - played["b"]) <= 10
    assert played == {"a": 30, "b": 30}


@pytest.mark.parametrize("kind", ["compare", "sweep", "tournament"])
def test_a_stopped_experiment_has_about_as_much_of_each_run(desk, monkeypatch, kind):
    stop(desk, monkeypatch, KINDS[kind], after=7, sessions=1000)
    stored = [run.stored for run in Store(desk.store_path).runs()]
    assert min(stored) >= max(stored) - 10 > 0


@pytest.mark.parametrize(
    ("words", "sessions", "stops"),
    [
        (KINDS["compare"], 12, [0]),
        (KINDS["sweep"], 12, [2]),
        (KINDS["tournament"], 12, [7]),
        # In the search, and in the confirming run.
        (SEARCHING, 8, [6, -1]),
        ([*KINDS["tune"], "--until", 0.2], 4, [-1]),
        (UNTIL, 5000, [-2]),
        (EARLY, 200, [-3]),
        ([*SEARCHING, "--stop-early"], 100, [-2]),
    ],
    ids=str,
)
def test_one_resume_gives_the_whole_answer(desk, monkeypatch, words, sessions, stops):
    published, printed = stop(desk, monkeypatch, words, after=None, sessions=sessions)
    whole = anonymous(json.loads(printed))
    assert whole["finished"]
    for number, after in enumerate(stops):
        stop(desk, monkeypatch, words, after=after % published, sessions=sessions)
        assert not group_of(Store(desk.store_path), "latest").finished
        if number % 2:
            found = desk.json("playtest", "--resume", "latest", "--workers", 1)["comparison"]
        else:
            found = desk.json(words[0], "--resume", "latest", "--workers", 1)
        assert anonymous(found) == whole


def test_the_command_that_is_advised_finishes_it_with_its_bots_and_its_store(desk):
    words = "--vs", "team.red.policy=bots.py:CrashesThrice", "-n", 5, "--store", "my store"
    with (desk.folder / "bots.py").open("a") as file:
        file.write(
            "class CrashesThrice(Slow):\n"
            "    def choose(self, view):\n"
            "        return view.greedy if pathlib.Path('mended').exists() else os._exit(7)\n"
        )
    _, err = desk.run("compare", "duel.toml", *words, "--workers", 1, status=2)
    _, *advice = shlex.split(err.rpartition("To play the rest: ")[2])
    assert "never runs code" in desk.run(*advice[:3], "--store", "my store", status=2)[1]
    (desk.folder / "mended").touch()
    out, err = desk.run(*advice, "--workers", 1)
    assert "2 runs of 5 sessions" in out
    assert not err


def test_resuming_one_run_still_gives_that_runs_results(desk, monkeypatch):
    stop(desk, monkeypatch, KINDS["compare"], after=1)
    run = Store(desk.store_path).runs()[1].id
    found = desk.json("playtest", "--resume", run, "--workers", 1)
    assert found.pop("comparison") == desk.json("comparison")
    assert found == desk.json("results", run)


@pytest.mark.parametrize("kind", ["sweep", "tune"])
def test_the_others_are_finished_without_their_baseline(desk, monkeypatch, ask, kind):
    whole = ask(*KINDS[kind], sessions=12)
    stop(desk, monkeypatch, KINDS[kind], after=2)
    desk.run("delete", desk.json("comparison")["group"])
    found = desk.json(kind, "--resume", "latest", "--workers", 1)
    assert (found["finished"], found["missing"]) == (True, ["baseline"])
    assert [run["digest"] for run in found["variants"]] == [r["digest"] for r in whole["variants"]]
    assert found.get("tuning", {}).get("verdict") == whole.get("tuning", {}).get("verdict")


def test_it_is_not_finished_under_other_code_and_says_so(desk, monkeypatch):
    stop(desk, monkeypatch, KINDS["tune"], after=4, sessions=2)
    monkeypatch.setattr(playtest, "code_version", lambda: "9.0+0")
    assert "another version" in desk.run("tune", "--resume", "latest", status=2)[1]
    warning = desk.run("comparison")[1]
    assert "cannot be finished" in warning
    assert "--resume" not in warning


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("compare duel.toml --vs a=1", "SCENARIO, --vs."),
        ("sweep --stats red --seed 0", "--stats, --seed."),
        ("tune --target 0 -n 5", "--target, -n."),
        ("tournament duel.toml greedy --policy red=random", "SCENARIO, POLICY, --policy."),
    ],
)
def test_what_an_experiment_remembers_is_refused_with_resume(desk, words, named):
    assert f"Leave out {named}" in desk.run(*words.split(), "--resume", "latest", status=2)[1]


def test_a_tune_that_stops_in_its_confirming_run_has_a_choice_but_no_answer(desk, monkeypatch):
    stop(desk, monkeypatch, KINDS["tune"], after=4, sessions=2)
    tuning = desk.json("comparison")["tuning"]
    assert (tuning["outcome"], tuning["value"]) == ("unfinished", None)
    text, _ = desk.run("comparison")
    assert f"Chosen value: {tuning['chosen']} for" in text
    assert "Confirming run: not finished" in text
