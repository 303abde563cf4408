"""An experiment copies the sessions that the store holds, and is just what it would have been."""

import pytest

from actors.workers import Batch, Workers
from events.store import Store, copying
from tests.running import DUEL, start_playtest
from tests.turnwright.experiments.kinds import KINDS, anonymous
from turnwright.operations import playtest

STRONGER = "--vs", "character.Ash.hp=7"


@pytest.fixture
def store(desk):
    return Store(desk.store_path)


@pytest.fixture
def compare(desk):
    def run(*words, scenario="duel.toml", sessions=6, seed=5):
        options = "-n", sessions, "--seed", seed, "--workers", 1
        return desk.json("compare", scenario, *STRONGER, *words, *options)

    return run


def without_counts(found):
    runs = [found, found["baseline"], *found["variants"]]
    for run in filter(None, [*runs, found.get("tuning", {}).get("confirmation")]):
        del run["reused"]
    return anonymous(found)


@pytest.mark.parametrize("kind", KINDS)
def test_the_second_time_nothing_is_played_and_the_answer_is_the_same(desk, monkeypatch, kind):
    words = kind, "duel.toml", *KINDS[kind][1:], "-n", 4, "--seed", 3, "--workers", 1
    first = desk.json(*words)
    monkeypatch.setattr(Workers, "play", lambda _, batches: [pytest.fail() for _ in batches])
    second = desk.json(*words)
    assert (first["reused"], second["reused"]) == (0, second["sessions"])
    assert f"Reused: {second['sessions']} of {second['sessions']}" in desk.run("comparison")[0]
    assert without_counts(second) == without_counts(first)


def test_copies_are_sound_and_outlast_their_source(desk, compare, store, monkeypatch):
    monkeypatch.setattr(copying, "FULL_EVENTS", 1)
    source = desk.play(4)
    found = compare()
    assert (found["baseline"]["reused"], found["variants"][0]["reused"]) == (4, 0)
    rows = "SELECT * EXCLUDE (run) REPLACE (split_part(session, '-', 2) AS session) FROM history"
    played, copied = (desk.json("sql", rows, "--run", run) for run in (source, found["group"]))
    assert all(row in copied for row in played)
    desk.run("delete", source)
    desk.run("verify")
    assert without_counts(compare("--fresh")) == without_counts(found)


def test_an_unfinished_run_gives_what_it_has_and_no_more_than_is_asked(compare, store):
    test = start_playtest(store, playtest.prepare("duel.toml"), sessions=99, seed=5)
    held = [Batch(test.run.id, test.rules.resolved, 5, r) for r in (range(1, 3), range(4, 9))]
    with Workers(1) as workers:
        for segment in workers.play(held):
            test.publish(segment)
    store.compact()
    found = compare()
    assert (found["reused"], found["baseline"]["sessions"]) == (4, 6)
    fresh = compare("--fresh")
    assert fresh["reused"] == 0
    assert without_counts(fresh) == without_counts(found)


def test_stopping_at_a_precision_never_sees_the_later_sessions_of_a_source(compare):
    fresh = compare("--until", 0.2, sessions=500)
    compare(sessions=110)
    found = compare("--until", 0.2, sessions=500)
    assert found["reused"] == found["sessions"] == 200
    assert without_counts(found) == without_counts(fresh)


@pytest.mark.parametrize("change", ["seed", "policy", "rule file", "code", "deleted", "damaged"])
def test_nothing_is_reused_after_a_change(desk, compare, store, monkeypatch, change):
    (desk.folder / "house.toml").write_text("ability.sword.range = 2")
    (desk.folder / "duel.toml").write_text(f'use = "house.toml"{DUEL}')
    source, words = desk.play(2), []
    probe = compare(sessions=1)
    assert probe["reused"] == 1
    for run in probe["group"], probe["variants"][0]["run"]:
        store.delete(run)
    if change == "policy":
        words = ["--policy", "blue=random"]
    elif change == "rule file":
        (desk.folder / "house.toml").write_text("ability.sword.range = 3")
    elif change == "code":
        monkeypatch.setattr(playtest, "code_version", lambda: "9.0+0")
    elif change == "deleted":
        store.delete(source)
    elif change == "damaged":
        store.files_of(source)[1].write_bytes(b"")
    assert compare(*words, sessions=2, seed=6 if change == "seed" else 5)["reused"] == 0


def test_a_bot_always_plays_since_what_it_reads_may_have_changed(compare):
    for _ in range(2):
        assert compare("--policy", "red=bots.py:Noisy", sessions=1)["reused"] == 0


def test_so_does_a_python_ruleset_from_outside(desk, compare, monkeypatch):
    monkeypatch.setenv("TURNWRIGHT_RULES", "")
    (desk.folder / "mine.py").write_text(
        "import attrs\nfrom turnwright.rules import RINGS\nMINE = attrs.evolve(RINGS, name='mine')"
    )
    for _ in range(2):
        assert compare("--rules", "mine.py", sessions=1)["reused"] == 0
