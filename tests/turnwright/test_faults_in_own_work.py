"""Faults and kills under what people bring: saved scenarios, reactions and their table's log."""

import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from actors.workers import Workers
from engine.scenario.load import load_text
from events.store import Store
from events.store.records import StoreError
from tests.engine.records.log_files import grounds_heading, grounds_line, plays
from tests.events.faults import FAULTS, MISHAPS, Crash, FaultyDisk, ruin_catalog
from tests.records import d20, log_of
from tests.running import DUEL, SOAK, anonymous, start_playtest, wait_for
from tests.turnwright.test_faults import require_sound
from turnwright.operations.playtest import Playtest
from turnwright.operations.records.importing import import_record
from turnwright.operations.records.names import merge_names
from turnwright.operations.records.stored import merged_names
from turnwright.operations.repair import repair

WITH_REACTIONS = DUEL.replace('["sword"] }', '["sword"], traits = ["riposte"] }') + (
    'trait.riposte = { on = "hit", reaction = true, do = [{ use = "sword", on = "attacker" }] }\n'
)
FIRST_EVENING = [d20("Asha", 4), d20("Asha the Bold", 17), d20("Bram", 20)]
SECOND_EVENING = [d20("Bram", 1), d20("Asha", 11)]


class Weekend:
    """Each step can be taken again after a fault, as its user would."""

    def __init__(self, store, mishap):
        self.store, self.mishap = store, mishap
        self.steps = [
            lambda: store.saved.save("scenario", "duel", DUEL),
            lambda: import_record(store, log_of(FIRST_EVENING), "chat.db"),
            lambda: store.saved.save("scenario", "duel", WITH_REACTIONS, after=1),
            self.playtest,
            lambda: merge_names(store, self.run("record").id, ["Asha the Bold"], "Asha"),
            lambda: import_record(store, log_of(FIRST_EVENING, SECOND_EVENING), "chat.db"),
            self.repair,
            store.compact,
        ]

    def run(self, source):
        return next((run for run in self.store.runs() if run.source == source), None)

    def playtest(self):
        if run := self.run("playtest"):
            test = Playtest.resume(self.store, run.id)
        else:
            rules = load_text(self.store.saved.read("scenario", "duel").text, "duel")
            test = start_playtest(self.store, rules, sessions=1, seed=5)
        with Workers(1) as workers:
            test.play(workers)

    def repair(self):
        if mishap := self.mishap:
            self.mishap = None
            ruin_catalog(self.store, mishap)
        found = repair(self.store)
        # A second fault can stop a failed write's tidying halfway. Repair sets that half aside.
        aside = [Path(path).name.partition(".")[2] for path in found["set_aside"]]
        assert found["lost"] == [] and "events.parquet" not in aside
        assert found["whole"] or "sessions.parquet" in aside

    def holdings(self):
        """What a user would miss. A playtest counts once it has its session."""
        saved, runs = self.store.saved, self.store.runs()
        versions = saved.history("scenario", "duel") if saved.all("scenario") else []
        return (
            [version.text for version in versions],
            [(session.run.source, session.log.receipt) for session in self.store.sessions()],
            [merged_names(run) for run in runs if run.source == "record"],
        )


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """For each step, its count of write points and what the store holds before and after it."""
    disk = FaultyDisk()
    weekend, steps = Weekend(Store(tmp_path_factory.mktemp("clean"), disk=disk), "lost"), []
    for step in weekend.steps:
        start, before = disk.points, weekend.holdings()
        step()
        steps.append((disk.points - start, before, weekend.holdings()))
    played = weekend.store.load(f"{weekend.run('playtest').id}-0").log
    assert any(b'"kind":"offer"' in line for line in played.lines)
    texts, sessions, names = weekend.holdings()
    assert (len(texts), len(sessions), names) == (2, 3, [{"Asha the Bold": "Asha"}])
    return steps


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2000 if SOAK else 8))
def test_faults_in_any_steps_lose_and_double_nothing(tmp_path, undisturbed, seed):
    random, disk = Random(seed), FaultyDisk(seed)
    mishap = random.choice([each for each in MISHAPS if each != "stale"])
    weekend = Weekend(Store(tmp_path, disk=disk), mishap)
    for step, (points, before, after) in zip(weekend.steps, undisturbed, strict=True):
        # The try that follows a fault may meet another.
        for _ in range(random.choice([0, 1, 1, 2])):
            disk.fail(random.randrange(points), random.choice(FAULTS))
            try:
                step()
            except (Crash, StoreError):
                assert disk.struck
                disk.restart()
                # Until a repair is over, a ruined catalog lists nothing.
                assert step == weekend.repair or weekend.holdings() in (before, after)
            else:
                disk.restart()
                break
        else:
            step()
        assert weekend.holdings() == after
    require_sound(weekend.store)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(30 if SOAK else 1))
def test_a_killed_playtest_with_reactions_is_resumed_to_the_same_digest(desk, seed):
    (desk.folder / "duel.toml").write_text(WITH_REACTIONS)
    plan, store = ("playtest", "duel.toml", "-n", 60, "--seed", seed), Store(desk.store_path)
    with desk.start(*plan, "--workers", 1):
        wait_for(store.runs)
        time.sleep(Random(seed).uniform(0, 0.3))
    require_sound(store)
    resumed = desk.json("playtest", "--resume", "latest", "--workers", 1)
    assert anonymous(resumed) == anonymous(desk.json(*plan, "--workers", 1, "--store", "other"))


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(30 if SOAK else 1))
def test_a_killed_import_of_a_real_log_is_there_whole_or_not_at_all(desk, seed):
    lines = (
        grounds_line(f"{who}: [SKILL] Stealth", f"d20 = {face}") for who, face, _ in plays(300)
    )
    (desk.folder / "chatlog.html").write_text(grounds_heading() + "".join(lines))
    store = Store(desk.store_path)
    with desk.start("import", "chatlog.html"):
        wait_for(store.path.exists)
        time.sleep(Random(seed).uniform(0, 0.3))
    require_sound(store)
    again = desk.json("import", "chatlog.html")
    assert (again["added"], again["already"]) in ((300, 0), (0, 300))
    assert len(store.runs()) == 1


def test_an_import_that_is_tried_again_after_a_crash_is_not_doubled_by_repair(
    tmp_path, undisturbed
):
    for point in range(undisturbed[1][0] + 2):
        disk = FaultyDisk(point)
        store = Store(tmp_path / str(point), disk=disk)
        disk.fail(point, "crash")
        with suppress(Crash):
            import_record(store, log_of(FIRST_EVENING), "chat.db")
        disk.restart()
        import_record(store, log_of(FIRST_EVENING), "chat.db")
        assert repair(store)["runs"] == 1, point


def test_an_import_leaves_alone_a_run_that_an_old_catalog_lacks(tmp_path):
    store = Store(tmp_path)
    store.reserve_id()
    earlier = (tmp_path / "catalog.sqlite").read_bytes()
    run = import_record(store, log_of(FIRST_EVENING), "chat.db")["run"]
    merge_names(store, run, ["Asha the Bold"], "Asha")
    ruin_catalog(store, "stale", earlier)
    import_record(store, log_of(FIRST_EVENING), "chat.db")
    repair(store)
    assert merged_names(store.run(run)) == {"Asha the Bold": "Asha"}
