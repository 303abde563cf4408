import sys
from contextlib import suppress

import pytest

from events.errors import LogError, TurnwrightError
from events.store import Store
from events.store.journal import Journal, JournalBusyError, unsealed
from tests.events.faults import Crash, FaultyDisk
from tests.events.logs import OUTCOME, log_of

LOG = log_of()
SEATS = {"seats": {"red": "hash of a token"}}


@pytest.fixture
def journal(store):
    with Journal.create(store, LOG.header_line, SEATS) as journal:
        journal.append(LOG.lines[:8])
        journal.append(LOG.lines[8:10])
        yield journal


def test_a_session_is_resumed_and_sealed_under_its_own_id(store, journal):
    journal.close()
    assert (unsealed(store), store.runs()) == ([journal.run_id], [])
    with Journal.reopen(store, journal.run_id) as resumed:
        assert (resumed.metadata, resumed.lines) == (SEATS, LOG.lines[:10])
        resumed.append(LOG.lines[10:])
        assert resumed.seal("duel", OUTCOME) == journal.session
        with pytest.raises(TurnwrightError, match="closed"):
            resumed.append(LOG.lines[:1])
    assert store.load(journal.session).log == LOG
    assert list(journal.path.parent.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_a_journal_is_private(journal):
    assert journal.path.stat().st_mode & 0o077 == 0
    assert journal.path.parent.stat().st_mode & 0o077 == 0


def test_a_journal_has_one_owner(store, journal):
    assert unsealed(store) == [journal.run_id]
    with pytest.raises(JournalBusyError):
        Journal.reopen(store, journal.run_id)


@pytest.mark.parametrize("name", ["absent", "../catalog"])
def test_an_unknown_journal_is_an_error(store, name):
    with pytest.raises(TurnwrightError, match="no live session"):
        Journal.reopen(store, name)


def test_a_batch_torn_at_any_byte_is_dropped_whole(store, journal):
    journal.close()
    data = journal.path.read_bytes()
    for size in range(data.rindex(b"\n", 0, -1) + 1, len(data)):
        journal.path.write_bytes(data[:size])
        with Journal.reopen(store, journal.run_id) as resumed:
            assert resumed.lines == LOG.lines[:8]
    with Journal.reopen(store, journal.run_id) as resumed:
        resumed.append(LOG.lines[8:9])
    with Journal.reopen(store, journal.run_id) as resumed:
        assert resumed.lines == LOG.lines[:9]


def test_damage_before_the_last_batch_is_an_error_and_nothing_is_removed(store, journal):
    journal.close()
    damaged = journal.path.read_bytes().replace(b"core.setup", b"core.setuq", 1)
    journal.path.write_bytes(damaged)
    with pytest.raises(LogError, match="damaged at line 2"):
        Journal.reopen(store, journal.run_id)
    assert journal.path.read_bytes() == damaged


@pytest.mark.parametrize("point", [0, 1], ids=["write", "sync"])
def test_a_failed_append_leaves_no_trace(store, journal, point):
    journal.close()
    before, disk = journal.path.read_bytes(), FaultyDisk()
    with Journal.reopen(Store(store.path, disk=disk), journal.run_id) as resumed:
        disk.fail(after=point, fault="error")
        with pytest.raises(TurnwrightError, match="Cannot write the journal"):
            resumed.append(LOG.lines[20:])
        assert journal.path.read_bytes() == before
        resumed.append(LOG.lines[10:12])
    with Journal.reopen(store, journal.run_id) as resumed:
        assert resumed.lines == LOG.lines[:12]


def test_a_journal_left_behind_by_sealing_is_cleared_away(store, journal):
    data = journal.path.read_bytes()
    journal.seal("duel", OUTCOME)
    journal.path.write_bytes(data)
    assert unsealed(store) == []
    assert not journal.path.exists()
    assert [run.stored for run in store.runs()] == [1]


def test_what_follows_a_crash_in_its_making_outlasts_a_power_cut(tmp_path):
    taken_up = 0
    for point in range(12):
        disk = FaultyDisk(point)
        store = Store(tmp_path / str(point), disk=disk)
        disk.fail(point, "crash")
        with suppress(Crash):
            Journal.create(store, LOG.header_line, SEATS).close()
        crashed = disk.struck
        disk.restart()
        for run_id in unsealed(store):
            taken_up += bool(crashed)
            with Journal.reopen(store, run_id) as resumed:
                resumed.append(LOG.lines)
            disk.struck = "power cut"
            disk.restart()
            with Journal.reopen(store, run_id) as resumed:
                assert resumed.lines == LOG.lines
    assert taken_up


def test_a_folder_whose_making_was_cut_short_is_synced_before_it_is_used(tmp_path):
    disk, folder = FaultyDisk(), tmp_path / "journals"
    disk.fail(0, "crash")
    with pytest.raises(Crash):
        disk.make_folder(folder)
    disk.restart()
    disk.make_folder(folder)
    (folder / "file").touch()
    disk.make_folder(folder)
    assert disk.points == 2
