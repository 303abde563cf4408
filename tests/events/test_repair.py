import shutil
import sqlite3
from contextlib import closing

import pytest

from events.store import Entry, build_segment
from events.store.journal import Journal, unsealed
from events.store.repair import repair
from tests.events.faults import flip_a_bit, ruin_catalog
from tests.events.logs import OUTCOME, log_of, segment_of
from tests.events.test_faults import never_needed
from tests.events.test_store import files, indices, playtest


def catalog(store):
    return (store.path / "catalog.sqlite").read_bytes()


def mend(store, *undelete):
    return repair(store, never_needed, undelete)


def test_what_an_old_catalog_does_not_list_is_kept_told_of_and_given_back(store):
    runs = [playtest(store, [0, 1]), playtest(store, [0], [1])]
    earlier = catalog(store)
    runs.append(playtest(store, [0, 1, 2]))
    store.compact()
    assert store.unlisted_notice() is None
    ruin_catalog(store, "stale", earlier)

    runs.append(store.finish_run(playtest(store, [0])).id)
    store.compact()
    store.delete(runs.pop(0))
    assert "3 sessions that its catalog does not list" in store.unlisted_notice()
    found = mend(store)
    assert (found.restored, found.lost) == ({runs[0]: 2, runs[1]: 3}, {})
    assert [(run.id, run.stored) for run in store.runs()] == list(zip(runs, [2, 3, 1], strict=True))
    assert store.unlisted_notice() is None


def test_copies_left_by_merging_count_once_and_stand_in_for_a_damaged_segment(store):
    run_id = playtest(store, [0], [1], [2])
    before = files(store)
    with store.snapshot():  # A reader keeps the old files in place.
        store.compact()
    ruin_catalog(store, "lost")
    assert mend(store).restored == {run_id: 3}
    assert indices(store, run_id) == [0, 1, 2]

    [merged] = set(files(store)) - set(before)
    merged.write_bytes(b"gone")
    store.compact()
    assert mend(store).lost == {}
    assert [session.log for session in store.sessions()] == [log_of(n) for n in range(3)]


def test_a_deleted_run_comes_back_only_when_asked_for(store, tmp_path):
    run_id = playtest(store, [0, 1])
    shutil.copytree(store.path, tmp_path / "backup")
    store.delete(run_id)
    shutil.copytree(tmp_path / "backup", store.path, dirs_exist_ok=True)
    store.compact()
    assert (mend(store).deleted, store.runs()) == ([run_id], [])
    assert mend(store, run_id).restored == {run_id: 2}
    assert (mend(store).deleted, store.run(run_id).details) == ([], {"group": "g"})


def test_a_run_that_the_catalog_alone_knows_to_be_deleted_stays_so(store):
    run_id = playtest(store, [0, 1])
    with store.snapshot():
        store.delete(run_id)
    shutil.rmtree(store.path / "runs")
    assert (mend(store).deleted, store.runs()) == ([run_id], [])


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM runs",
        "DELETE FROM spans",
        "DELETE FROM segments",
        "UPDATE spans SET last = 0",
        "UPDATE spans SET last = 999999999999",
        "UPDATE runs SET details = '{'",
        "UPDATE runs SET created = 'never'",
        "DROP TABLE issued",
    ],
)
def test_a_catalog_that_opens_and_is_wrong_is_put_right(store, harm):
    playtest(store, [0, 1])
    before = list(store.sessions())
    with closing(sqlite3.connect(store.path / "catalog.sqlite", isolation_level=None)) as other:
        other.execute(harm)
    assert mend(store).lost == {}
    assert list(store.sessions()) == before


def test_an_id_that_is_deleted_and_stored_again_is_not_taken_for_deleted(store):
    store.add_session("import", "duel", log_of(), OUTCOME, run_id="again")
    store.delete("again")
    store.add_session("import", "duel", log_of(), OUTCOME, run_id="again")
    ruin_catalog(store, "lost")
    assert mend(store).restored == {"again": 1}


@pytest.mark.parametrize("table", ["sessions", "events"])
@pytest.mark.parametrize("share", [0.02, 0.4, 0.999])
def test_damage_is_never_listed_as_sound_nor_deleted(store, table, share):
    run_id = playtest(store, [0, 1])
    [path] = files(store, table)
    store.publish(segment_of(run_id, [2]))
    store.finish_run(run_id)
    flip_a_bit(path, share)
    damaged = path.read_bytes()
    ruin_catalog(store, "lost")

    found = mend(store)
    held = indices(store, run_id)
    assert [session.log for session in store.sessions()] == [log_of(index) for index in held]
    assert 2 in held
    assert len(held) + found.lost.get(run_id, 0) == 3
    assert store.run(run_id).finished == (len(held) == 3)
    assert [each.read_bytes() for each in store.path.rglob(path.name)] == [damaged]


def test_a_lost_file_that_is_put_back_makes_its_run_whole_again(store):
    run_id = playtest(store, [0], [1])
    whole = store.finish_run(run_id)
    backup = {path: path.read_bytes() for path in (store.path / "segments").iterdir()}
    files(store)[0].unlink()
    found = mend(store)
    assert (found.lost, len(found.set_aside)) == ({run_id: 1}, 1)
    assert not store.run(run_id).finished
    for path, data in backup.items():
        path.write_bytes(data)
    assert (mend(store).lost, store.runs()) == ({}, [whole])


def test_another_session_under_a_listed_id_is_set_aside_and_not_deleted(store):
    run_id = playtest(store)
    earlier = catalog(store)
    store.publish(segment_of(run_id, [0, 1]))
    [first] = files(store)
    ruin_catalog(store, "stale", earlier)
    store.publish(build_segment(run_id, [Entry(0, log_of(8), OUTCOME)]))
    store.compact()
    assert first.name in [path.name for path in mend(store).set_aside]
    assert [session.log for session in store.sessions()] == [log_of(8), log_of(1)]


def test_a_journal_is_kept_while_its_stored_copy_cannot_be_read(store):
    log = log_of()
    with Journal.create(store, log.header_line, {}) as journal:
        journal.append(log.lines)
    store.add_session("live", "duel", log, OUTCOME, run_id=journal.run_id)
    files(store)[0].unlink()
    assert (unsealed(store), journal.path.exists()) == ([], True)
    mend(store)
    assert unsealed(store) == [journal.run_id]


def test_a_table_that_went_on_after_a_failed_sealing_is_left_to_its_journal(store):
    log = log_of()
    with Journal.create(store, log.header_line, {}) as journal:
        journal.append(log.lines[:20])
        earlier = catalog(store)
        store.add_session("live", "duel", journal.log(), OUTCOME, run_id=journal.run_id)
        ruin_catalog(store, "stale", earlier)
        journal.append(log.lines[20:])
        found = mend(store)
        assert (found.restored, found.lost, store.unlisted_notice()) == ({}, {}, None)
        assert store.load(journal.seal("duel", OUTCOME)).log == log
