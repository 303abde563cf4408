"""Faults under the real operations, and real kills of the command. `make soak` runs far more."""

import json
import re
import time
from contextlib import ExitStack
from random import Random

import httpx2
import psutil
import pytest

from actors.workers import Workers, batch_runner
from analytics.database import Database
from events.store import Store
from events.store.records import StoreError
from tests.events.faults import FAULTS, Crash, FaultyDisk
from tests.running import (
    PATIENCE_SECONDS,
    SOAK,
    anonymous,
    duel,
    has_ended,
    output_of,
    playtest_words,
    start_playtest,
    wait_for,
)
from tests.support import stored_indices
from turnwright.operations.audit import audit
from turnwright.operations.exchange import export_session, import_session
from turnwright.operations.playtest import Playtest
from turnwright.operations.results import digest
from turnwright.operations.verify import verify

TABLE_LOG = b"who,action,target,using,dice\nAsh,attack,Birch,sword,6 5 1\nAsh,end\n"


def require_sound(store):
    """It opens and verifies, and SQL sees each session once and whole."""
    verdict = verify(store)
    assert (verdict["intact"], verdict["reproduced"], verdict["faults"]) == (True, True, [])
    with Database(store) as database:
        listed = database.query("SELECT session, events FROM sessions ORDER BY session")
        assert listed == database.query(
            "SELECT session, count(*) AS events FROM history GROUP BY session ORDER BY session"
        )
    assert len(listed) == verdict["sessions"] == sum(run.stored for run in store.runs())


class Afternoon:
    """Someone playtests, audits and imports. After a fault they do what the manual says."""

    def __init__(self, store, exported):
        self.store, self.exported = store, exported
        # The sessions that they have been told are stored, by source.
        self.acknowledged = {}

    def run_of(self, source):
        return next((run for run in self.store.runs() if run.source == source), None)

    def playtest(self):
        if run := self.run_of("playtest"):
            test = Playtest.resume(self.store, run.id)
        else:
            test = start_playtest(self.store, duel(), sessions=3, seed=5)
        with Workers(1) as workers:
            test.play(workers, lambda stored, planned: self.acknowledged.update(playtest=stored))

    def audit(self):
        if not self.run_of("audit"):
            audit(self.store, duel(), TABLE_LOG, "table.csv")
        self.acknowledged["audit"] = 1

    def import_(self):
        import_session(self.store, self.exported, "session.jsonl")
        self.acknowledged["import"] = 1

    def spend(self):
        """What the store holds in the end."""
        disk = self.store.disk
        for step in (self.playtest, self.audit, self.import_):
            try:
                step()
            except (Crash, StoreError):
                assert disk.struck
                self.restart()
                step()
            if disk.struck:
                self.restart()
        require_sound(self.store)
        return [(run.source, run.finished, digest(self.store, run.id)) for run in self.store.runs()]

    def restart(self):
        self.store.disk.restart()
        require_sound(self.store)
        for source, sessions in self.acknowledged.items():
            assert (self.run_of(source).stored if sessions else 0) >= sessions


def one_session_to_a_segment(patch):
    patch.setattr(batch_runner, "_ENOUGH", [(0, 0)])


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """A file to import, the count of write points, and what the store comes to hold."""
    elsewhere, disk = Store(tmp_path_factory.mktemp("elsewhere")), FaultyDisk()
    with Workers(1) as workers:
        start_playtest(elsewhere, duel(), sessions=1, seed=6).play(workers)
    exported = export_session(elsewhere, "latest")
    with pytest.MonkeyPatch.context() as patch:
        one_session_to_a_segment(patch)
        held = Afternoon(Store(tmp_path_factory.mktemp("clean"), disk=disk), exported).spend()
    assert [run[:2] for run in held] == [("playtest", True), ("audit", True), ("import", True)]
    return exported, disk.points, held


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1000 if SOAK else 12))
def test_a_fault_at_any_write_loses_and_doubles_nothing(tmp_path, monkeypatch, undisturbed, seed):
    exported, points, held = undisturbed
    one_session_to_a_segment(monkeypatch)
    # The soak takes each fault to each point in turn, and the short run spreads over them.
    point = seed // len(FAULTS) % points if SOAK else seed * points // 12
    disk = FaultyDisk(seed)
    disk.fail(point, FAULTS[seed % len(FAULTS)])
    assert Afternoon(Store(tmp_path, disk=disk), exported).spend() == held
    assert disk.points > point


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100 if SOAK else 3))
def test_a_killed_playtest_is_resumed_to_the_same_digest(desk, seed):
    plan = [*playtest_words(500), "--until", 0.08] if seed % 2 else playtest_words(100)
    store, random = Store(desk.store_path), Random(seed)
    with desk.start(*plan, "--workers", 1 + seed % 3) as command:
        # Either as the run begins, or while its first segment is being written.
        if seed % 4:
            wait_for(lambda: any(desk.store_path.glob("segments/*")))
        else:
            wait_for(store.runs)
        time.sleep(random.choice([0, 0.003, 0.05, 0.5]) * random.random())
        seen = stored_indices(store, "latest")
        workers = psutil.Process(command.pid).children()
    wait_for(lambda: all(map(has_ended, workers)))

    require_sound(store)
    assert stored_indices(store, "latest") >= seen
    resumed = desk.json("playtest", "--resume", "latest", "--workers", 1)
    assert anonymous(resumed) == anonymous(desk.json(*plan, "--workers", 1, "--store", "other"))
    desk.run("compact")
    assert len(list(desk.store_path.glob("segments/*"))) == 2


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(40 if SOAK else 2))
def test_a_killed_audit_or_import_is_there_whole_or_not_at_all(desk, undisturbed, seed):
    (desk.folder / "table.csv").write_bytes(TABLE_LOG)
    (desk.folder / "session.jsonl").write_bytes(undisturbed[0])
    words = ("audit", "duel.toml", "table.csv") if seed % 2 else ("import", "session.jsonl")
    store = Store(desk.store_path)
    with desk.start(*words, "--json", PYTHONUNBUFFERED="1") as command:
        wait_for(store.path.exists)
        time.sleep(Random(seed).uniform(0, 0.4))
        command.kill()
        acknowledged = command.stdout.read()
    require_sound(store)
    before = [(run.stored, run.finished) for run in store.runs()]
    assert before == [(1, True)] or (before == [] and not acknowledged)
    desk.json(*words)
    # An audit is a new session each time, and an import is not.
    assert len(store.runs()) == 1 + (len(before) if seed % 2 else 0)


def test_two_playtests_an_audit_and_the_service_share_a_store(desk):
    (desk.folder / "table.csv").write_bytes(TABLE_LOG)
    words = *playtest_words(100), "--workers", 1, "--json"
    count = {"sql": "SELECT (SELECT sum(events) FROM sessions) AS listed, count(*) FROM history"}
    with ExitStack() as stack:
        service = stack.enter_context(desk.start("serve", "--port", 0))
        address = re.search(r"http://127\.0\.0\.1:\d+", service.stdout.readline())[0]
        client = stack.enter_context(
            httpx2.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False)
        )
        writers = [
            stack.enter_context(desk.start(*each))
            for each in (words, words, ("audit", "duel.toml", "table.csv", "--json"))
        ]
        while any(writer.poll() is None for writer in writers):
            [[listed, present]] = (
                client.post("/api/sql", json=count).raise_for_status().json()["rows"]
            )
            assert (listed or 0) == present
        one, other, audited = (json.loads(output_of(writer)[0]) for writer in writers)
        served = client.get(f"/api/runs/{one['run']}/results").raise_for_status().json()
    assert served["digest"] == one["digest"] == other["digest"]
    store = Store(desk.store_path)
    require_sound(store)
    assert store.load(audited["session"]).log.receipt == audited["receipt"]
    assert sorted(run.stored for run in store.runs()) == [1, one["sessions"], one["sessions"]]
