"""Every run keeps the `--set` words that it was played with."""

import pytest

import turnwright
from actors.workers import Workers
from events.store import Store
from tests.running import DUEL
from turnwright.operations.playtest import PlaySettings
from turnwright.web.jobs.job_request import JobRequest, plan

CHANGE = "character.Birch.hp=2"


def kept(store):
    return {tuple(run.details["overrides"]) for run in store.runs()}


@pytest.mark.parametrize(
    "words",
    [
        ["playtest"],
        ["compare", "--vs", "character.Ash.hp=1"],
        ["sweep", "--vary", "character.Ash.hp=1,2"],
        ["tune", "--vary", "character.Ash.hp=1..2"],
        ["tournament", "greedy", "random"],
    ],
)
def test_from_the_command_line(desk, words):
    desk.run(words[0], "duel.toml", *words[1:], "--set", CHANGE, "-n", 1, "--workers", 1)
    assert kept(Store(desk.store_path)) == {(CHANGE,)}


def test_from_python(desk):
    common = {"sessions": 1, "workers": 1, "overrides": {"character.Birch.hp": 2}}
    turnwright.playtest("duel.toml", **common)
    turnwright.compare("duel.toml", {"character.Ash.hp": 1}, **common)
    assert kept(Store(desk.store_path)) == {(CHANGE,)}


@pytest.mark.parametrize("variants", [(), ("character.Ash.hp=1",)])
def test_from_a_job(tmp_path, variants):
    asked = JobRequest("duel", DUEL, sessions=1, set=(CHANGE,), variants=variants)
    job = plan(Store(tmp_path), asked)
    with Workers(1) as workers:
        job.play(PlaySettings(Store(tmp_path), workers))
    assert kept(Store(tmp_path)) == {(CHANGE,)}
