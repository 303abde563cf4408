"""Seeded fault schedules over every way of writing to a store. `make soak` runs thousands."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from analytics.database import Database
from events.log import check_log
from events.store import Store, compaction, session_id
from events.store.journal import Journal, unsealed
from events.store.records import StoreError
from events.store.repair import repair
from events.store.segment_reader import read_receipts
from tests.events.faults import FAULTS, MISHAPS, Crash, FaultyDisk, ruin_catalog
from tests.events.logs import OUTCOME, log_of, segment_of
from tests.running import SOAK

LIVE = log_of(7)
BATCHES = [LIVE.lines[:8], LIVE.lines[8:20], LIVE.lines[20:]]
SEGMENTS = [range(2), range(1, 4)]


class Evening:
    """A playtest, an audit and a live table share a store, which is then tidied.

    Each step is all or nothing. It can be taken again after a fault, as its user would.
    """

    def __init__(self, store):
        self.store, self.journal, self.audits_tried = store, None, 0
        playtest = {"playtest": [log_of(index) for index in range(4)]}
        others = {"audit": [log_of(9)], "live": [LIVE]}
        # Each step, and what it sets: the logs by source, the journal's lines, the playtest's end.
        self.steps = [
            (self.create_run, {"playtest": []}),
            (lambda: self.publish(0), {"playtest": playtest["playtest"][:2]}),
            (self.audit, {"audit": others["audit"]}),
            (self.create_journal, {"journal": []}),
            (lambda: self.append(0), {"journal": LIVE.lines[:8]}),
            (lambda: self.publish(1), playtest),
            (lambda: self.append(1), {"journal": LIVE.lines[:20]}),
            (lambda: self.append(2), {"journal": LIVE.lines}),
            (self.seal, {"journal": None, "live": others["live"]}),
            (lambda: store.finish_run(self.run("playtest")), {"finished": True}),
            (store.compact, {}),
            (lambda: store.delete(self.run("audit")), {"audit": None}),
        ]

    def run(self, source):
        return next(run.id for run in self.store.runs() if run.source == source)

    def create_run(self):
        self.store.create_run("playtest", "duel", planned=4)

    def publish(self, number):
        self.store.publish(segment_of(self.run("playtest"), SEGMENTS[number]))

    def audit(self):
        self.audits_tried += 1
        self.store.add_session("audit", "duel", log_of(9), OUTCOME)

    def create_journal(self):
        self.journal = Journal.create(self.store, LIVE.header_line, {})

    def append(self, number):
        self.journal.append(BATCHES[number])

    def seal(self):
        self.journal.seal("duel", OUTCOME)

    def restart(self):
        """What a new process finds, in the terms of `steps`."""
        if self.journal:
            self.journal.close()
        self.store.disk.restart()
        found = {run.source: [] for run in self.store.runs()}
        assert len(found) == len(self.store.runs())
        for session in self.store.sessions():
            found[session.run.source].append(session.log)
        if any(run.finished for run in self.store.runs() if run.source == "playtest"):
            found["finished"] = True
        for run_id in unsealed(self.store):
            assert "journal" not in found
            self.journal = Journal.reopen(self.store, run_id)
            found["journal"] = list(self.journal.lines)
        return found


def play(evening, before_each_try=lambda: None):
    """Take every step, and after a fault see that the store is as before it or as after it."""
    disk, before = evening.store.disk, {}
    for step, changes in evening.steps:
        after = {key: value for key, value in (before | changes).items() if value is not None}
        while True:
            before_each_try()
            try:
                step()
                break
            except (Crash, StoreError):
                assert disk.struck
                found = evening.restart()
                assert found in (before, after)
                if found == after:
                    break
        if disk.struck:
            assert evening.restart() == after
        before = after
    assert evening.restart() == before


@pytest.fixture(autouse=True)
def compact_early(monkeypatch):
    monkeypatch.setattr(compaction, "PILE", 3)


@pytest.fixture(scope="module")
def write_points(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compaction, "PILE", 3)
        disk = FaultyDisk()
        play(Evening(Store(tmp_path_factory.mktemp("clean"), disk=disk)))
    return disk.points


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1000 if SOAK else 16))
def test_a_fault_at_any_write_loses_and_doubles_nothing(store, write_points, seed):
    # The soak takes each fault to each point in turn, and the short run takes a sample.
    schedule = seed if SOAK else Random(seed).randrange(write_points) * len(FAULTS) + seed % 4
    point, fault = divmod(schedule, len(FAULTS))
    disk = FaultyDisk(seed)
    disk.fail(point % write_points, FAULTS[fault])
    play(Evening(Store(store.path, disk=disk)))
    assert require_nothing_lost(store).set_aside == []


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(5400 if SOAK else 8))
def test_nor_does_one_fault_after_another(store, seed):
    random, disk = Random(seed), FaultyDisk(seed)

    def set_a_fault():
        # Many are due after the step has ended, so each step gets through in the end.
        disk.fail(random.randrange(random.choice([4, 12, 100])), random.choice(FAULTS))

    evening = Evening(Store(store.path, disk=disk))
    play(evening, set_a_fault)
    # If a compaction's sweep and then the delete are both cut short, repair lists the merged
    # segment afresh, and sets aside the half of an old one. That holds nothing of its own.
    for path in require_nothing_lost(store, evening.audits_tried).set_aside:
        held = {(each.run.id, each.log.receipt) for each in store.sessions()}
        assert {(run, receipt) for (run, _), receipt in read_receipts(path).items()} <= held


def require_nothing_lost(store, audits=1):
    # An audit whose storing or deleting was never acknowledged looks like one that a catalog has
    # lost, so it may come back. Nothing else may change.
    before = store.runs()
    found = repair(store, never_needed)
    returned = [run.source for run in store.runs() if run.stored and run not in before]
    assert returned == ["audit"] * len(returned) and len(returned) <= audits
    assert found.lost == {}
    require_compact(store, 5 + len(returned))
    return found


def never_needed(*run):
    raise AssertionError("A run's details were lost")


def require_compact(store, sessions):
    store.compact()
    assert len(list((store.path / "segments").iterdir())) == 2
    with Database(store) as database:
        [events] = database.query("SELECT count(*) AS n FROM events")
    assert events["n"] == sessions * len(LIVE.lines)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(600 if SOAK else 12))
def test_a_ruined_catalog_loses_nothing_though_work_goes_on_and_repair_fails(store, seed):
    random, disk = Random(seed), FaultyDisk(seed)
    store = Store(store.path, disk=disk)
    evening, copies = Evening(store), []
    for step, _ in evening.steps:
        step()
        copies.append((store.path / "catalog.sqlite").read_bytes())
    runs, sessions = store.runs(), list(store.sessions())

    mishap = MISHAPS[seed // 2 % len(MISHAPS)] if seed % 2 else "stale"
    ruin_catalog(store, mishap, random.choice(copies))
    with suppress(StoreError):  # Without a catalog, all of this is refused.
        later = store.add_session("later", "duel", log_of(3), OUTCOME)
        runs, sessions = [*runs, store.run(later[:-2])], [*sessions, store.load(later)]
        unsealed(store)
        store.compact()

    disk.fail(random.randrange(8), random.choice(FAULTS))
    with suppress(Crash, StoreError):
        repair(store, never_needed)
    disk.restart()
    assert repair(store, never_needed).lost == {}
    assert (store.runs(), list(store.sessions())) == (runs, sessions)
    assert not repair(store, never_needed).changed
    require_compact(store, len(sessions))


WRITER = """
import sys
from events.store import Store, compaction
from tests.events.logs import OUTCOME, log_of

compaction.PILE = 4
store = Store(sys.argv[1])
for _ in range(int(sys.argv[2])):
    print(store.add_session("audit", "duel", log_of(), OUTCOME), flush=True)
"""


def start_writer(store, sessions):
    command = [sys.executable, "-c", WRITER, str(store.path), str(sessions)]
    root = Path(__file__).parents[2]
    return subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True)


@pytest.mark.soak
def test_a_killed_writer_loses_nothing_that_it_acknowledged(store):
    random, acknowledged = Random(0), set()
    for kills in range(1, 101 if SOAK else 3):
        with start_writer(store, 1000) as writer:
            acknowledged.add(writer.stdout.readline().strip())
            time.sleep(random.uniform(0, 0.3))
            writer.kill()
            acknowledged.update(writer.stdout.read().split())
        sessions = list(store.sessions())
        ids = [session.id for session in sessions]
        assert ids == [session_id(run.id, 0) for run in store.runs()]
        assert acknowledged <= set(ids)
        assert len(ids) <= len(acknowledged) + kills
        assert not any(check_log(session.log) for session in sessions)


def test_several_processes_write_compact_repair_and_read_at_once(store):
    log, seen = log_of(), 0
    with start_writer(store, 10) as one, start_writer(store, 10) as other:
        while one.poll() is None or other.poll() is None:
            with Database(store) as database:
                [runs] = database.query("SELECT count(*) AS n FROM runs")
                store.compact()
                found = repair(store, never_needed) if runs["n"] else None
                assert not found or not (found.changed or found.set_aside)
                assert not store.unlisted_notice()
                [events] = database.query("SELECT count(*) AS n FROM events")
            assert events["n"] == runs["n"] * len(log.lines)
            assert runs["n"] >= seen
            seen = runs["n"]
            assert all(session.log == log for session in store.sessions())
        acknowledged = (one.stdout.read() + other.stdout.read()).split()
    assert (one.returncode, other.returncode, len(acknowledged)) == (0, 0, 20)
    assert sorted(session.id for session in store.sessions()) == sorted(acknowledged)
