import pickle
import sqlite3
import threading
from contextlib import closing

import pytest
from attrs import evolve

from events.errors import TurnwrightError
from events.log import record, record_lines
from events.store import Entry, Store, build_segment, compaction, connection
from events.store.transactions import writing
from tests.events.faults import FaultyDisk, flip_a_bit
from tests.events.logs import OUTCOME, fight, header, log_of, log_with_undo, segment_of
from tests.support import stored_indices


def playtest(store, *batches):
    run = store.create_run("playtest", "duel", seed="7", planned=10, details={"group": "g"})
    for indices in batches:
        store.publish(segment_of(run.id, indices))
    return run.id


def files(store, table="events"):
    return sorted((store.path / "segments").glob(f"*.{table}.parquet"))


def indices(store, run_id):
    return [summary.index for summary in store.summaries(run_id)]


def test_sessions_come_back_exactly_and_in_order(store):
    run_id = playtest(store)
    logs = [
        log_with_undo(),
        record(header(), []),
        record(header(), fight(0, 2)[8:]),
        record_lines(b'{ "seed" : "\\u0031" }', [b'{"kind":"x",\t"text":"\\n\\u0000" }']),
        log_of(5, turns=300),
    ]
    entries = [Entry(index, log, OUTCOME, "other-3", 12) for index, log in enumerate(logs)]
    for batch in entries[3:], entries[2::-1]:
        store.publish(pickle.loads(pickle.dumps(build_segment(run_id, iter(batch)))))
    for _ in "as published", "as merged":
        assert [session.log for session in store.sessions(run_id)] == logs
        assert [store.load(f"{run_id}-{index}").log for index in range(5)] == logs
        assert list(store.summaries(run_id)) == [
            (index, OUTCOME, log.receipt, len(log.lines)) for index, log in enumerate(logs)
        ]
        store.compact()
    session = store.load(f"{run_id}-4")
    assert (session.run.id, session.parent, session.parent_seq) == (run_id, "other-3", 12)


def test_a_segment_of_several_row_groups_is_small_and_keeps_its_order(store):
    run_id = playtest(store)
    logs = [log_of(index, turns=60) for index in range(200)]
    store.publish(build_segment(run_id, [Entry(*pair, OUTCOME) for pair in enumerate(logs)]))
    assert [session.log for session in store.sessions()] == logs
    assert store.load("latest").log == logs[-1]
    size = sum(path.stat().st_size for path in store.path.rglob("*") if path.is_file())
    assert size / sum(len(log.lines) for log in logs) < 12


def test_a_run_keeps_its_details_and_progress(store):
    run_id = playtest(store, [0, 1], [5, 7])
    run = store.run(run_id.upper())
    assert (run.seed, run.planned, run.stored, run.finished) == ("7", 10, 4, False)
    assert stored_indices(store, run_id) == {0, 1, 5, 7}
    store.finish_run(run_id, {"digest": "abc"})
    [run] = store.runs()
    assert (run.finished, run.details) == (True, {"group": "g", "digest": "abc"})


def test_publishing_again_doubles_nothing(store):
    run_id = playtest(store, range(2, 4), range(2, 4), range(6))
    assert [session.log for session in store.sessions(run_id)] == [log_of(n) for n in range(6)]
    assert (indices(store, run_id), len(files(store))) == (list(range(6)), 2)


def test_a_reserved_id_takes_one_session_once(store):
    run_id = store.reserve_id()
    assert store.runs() == []
    for _ in range(2):
        assert store.add_session("live", "duel", log_of(), OUTCOME, run_id=run_id) == f"{run_id}-0"
    with pytest.raises(TurnwrightError, match="already holds"):
        store.add_session("live", "duel", log_of(1), OUTCOME, run_id=run_id)
    assert [session.log for session in store.sessions()] == [log_of()]


def test_naming_a_session(store):
    many = playtest(store, range(3))
    assert store.load("latest").id == f"{many}-2"
    assert store.load("latest-1").id == f"{many}-1"
    single = store.add_session("audit", "duel", log_of(), OUTCOME)
    empty = playtest(store)
    assert store.load("latest").id == store.load(single[:-2]).id == single
    for name, message in [
        (many, f"Name one session.*3 sessions, {many}-0 to {many}-2"),
        (f"{many}-3", "There is no session"),
        (f"{many}-{'9' * 5000}", "There is no session"),
        (f"{many}x-1", f"Did you mean '{many}'"),
        (empty, "no stored sessions"),
        ("\udcff", "There is no run"),
    ]:
        with pytest.raises(TurnwrightError, match=message):
            store.load(name)


def test_reading_an_absent_store_does_not_make_it(store):
    assert (store.runs(), list(store.sessions()), store.compact()) == ([], [], 0)
    for ask in store.load, store.run, store.delete:
        with pytest.raises(TurnwrightError, match="Nothing is stored"):
            ask("latest")
    assert not store.path.exists()


def test_small_segments_are_merged_unasked(store, monkeypatch):
    monkeypatch.setattr(compaction, "PILE", 4)
    ids = [store.add_session("audit", "duel", log_of(n), OUTCOME) for n in range(9)]
    assert len(files(store)) < 4
    assert [store.load(id_).log for id_ in ids] == [log_of(n) for n in range(9)]
    assert [session.id for session in store.sessions()] == ids


def test_an_unasked_merge_holds_a_bounded_number_of_sessions(store, monkeypatch):
    monkeypatch.setattr(compaction, "PILE", 2)
    monkeypatch.setattr(compaction, "MANY_SESSIONS", 4)
    run_id = playtest(store, *([n, n + 1] for n in range(0, 10, 2)))
    store.finish_run(run_id)
    merged = files(store)
    assert len(merged) == 3
    # Those that are full neither count towards the next pile nor are written again.
    store.add_session("audit", "duel", log_of(0), OUTCOME)
    assert len({*merged} & {*files(store)}) == 2
    assert store.compact() == 2
    assert indices(store, run_id) == [*range(10)]


def test_deleting_takes_a_run_out_of_a_shared_segment(store):
    first, second, third = (playtest(store, [0, 1], [2]) for _ in range(3))
    assert store.compact() == 5
    store.delete(second)
    assert [session.run.id for session in store.sessions()] == [first] * 3 + [third] * 3
    with store.snapshot() as snapshot:
        assert (snapshot.files["events"], snapshot.has_other_runs) == (files(store), False)
    with pytest.raises(TurnwrightError, match="no run"):
        store.publish(segment_of(second, [3]))


def test_a_reader_keeps_its_files_until_it_is_done(store):
    run_id = playtest(store, [0], [1], [2])
    reader = store.sessions()
    next(reader)
    store.compact()
    store.delete(run_id)
    assert [session.log for session in reader] == [log_of(1), log_of(2)]
    store.compact()
    assert files(store) == []


def test_leftovers_are_swept_and_other_files_are_not(store):
    run_id = playtest(store, [0])
    folder = store.path / "segments"
    (folder / "notes.txt").touch()
    (folder / "mine.parquet").touch()
    (folder / "0123456789abcdef.notes.parquet").touch()
    (folder / "fedcba9876543210.events.parquet").write_text("of which nothing is known")
    (folder / "fedcba9876543210.sessions.parquet").write_text("of which nothing is known")
    kept = set(folder.iterdir())
    (folder / "0123456789abcdef.events.parquet.tmp").touch()
    (folder / "0123456789abcdef.sessions.parquet").touch()
    store.finish_run(run_id)
    assert set(folder.iterdir()) == kept


@pytest.mark.parametrize("table", ["events", "sessions"])
@pytest.mark.parametrize("harm", [flip_a_bit, lambda path: path.unlink()], ids=["bit", "missing"])
def test_a_damaged_segment_is_named_and_the_rest_is_usable(store, table, harm):
    bad = playtest(store, [0, 1])
    [path] = files(store, table)
    good = playtest(store, [0], [1])
    harm(path)
    store.compact()
    for read in store.sessions, store.summaries:
        with pytest.raises(TurnwrightError, match=f"{path.name}.*{bad}-0, {bad}-1"):
            list(read(bad))
    with pytest.raises(TurnwrightError, match=path.name):
        store.load(f"{bad}-0")
    damage = []
    assert [session.run.id for session in store.sessions(on_damage=damage.append)] == [good] * 2
    assert [(found.path, found.runs) for found in damage] == [(path, (bad,))]
    store.delete(bad)
    assert len(list(store.sessions())) == 2


def test_a_newer_store_is_refused(store):
    playtest(store)
    with closing(sqlite3.connect(store.path / "catalog.sqlite")) as catalog:
        catalog.execute("PRAGMA user_version = 2")
    for use in store.runs, store.reserve_id:
        with pytest.raises(TurnwrightError, match="Install a newer"):
            use()


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_segments_outlive_a_lost_catalog(store, content):
    playtest(store, [0])
    catalog = store.path / "catalog.sqlite"
    catalog.unlink()
    if content is not None:
        catalog.write_bytes(content)
    for use in store.runs, store.compact, store.reserve_id:
        with pytest.raises(TurnwrightError, match="catalog"):
            use()
    assert len(files(store)) == 1


def test_a_store_that_cannot_be_a_folder_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TurnwrightError, match="is a file"):
        Store(tmp_path / "file").runs()
    with pytest.raises(TurnwrightError, match="Cannot write to the store"):
        Store(tmp_path / "file" / "inside").reserve_id()


@pytest.mark.parametrize("line", [b'{"kind":\n"x"}', b'{"kind":"\xff"}', b'{"kind"'])
def test_a_line_that_could_not_come_back_is_not_stored(store, line):
    log = log_of()
    with pytest.raises(TurnwrightError):
        store.add_session("import", "duel", evolve(log, lines=[line, *log.lines[1:]]), OUTCOME)
    assert store.runs() == []


def test_what_is_cached_for_a_run_goes_with_it_and_does_not_come_back(store):
    kept, deleted = playtest(store, range(2)), playtest(store, range(2))
    assert store.cache.read(kept, "notes") == b""
    for run_id in kept, deleted:
        store.cache.write(run_id, "notes", run_id.encode())
    (mine := store.path / "cache" / "mine.txt").touch()
    store.delete(deleted)
    store.cache.write(deleted, "notes", b"too late")

    assert set((store.path / "cache").iterdir()) == {store.cache.path(kept, "notes"), mine}
    assert store.cache.read(kept, "notes") == kept.encode()


def test_a_cache_that_is_no_folder_stops_nothing(store):
    run_id = playtest(store, range(2))
    (store.path / "cache").write_text("in the way")
    store.cache.write(run_id, "notes", b"lost")
    assert store.cache.read(run_id, "notes") == b""
    store.delete(run_id)
    assert store.runs() == []


def test_the_cache_gives_way_to_a_writer(store):
    run_id = playtest(store, range(2))
    with writing(store.path, store.disk):
        store.cache.write(run_id, "notes", b"not worth the wait")
    assert store.cache.read(run_id, "notes") == b""


def test_a_full_disk_does_not_stop_a_delete_from_making_room(store):
    shared = playtest(store, [0]), playtest(store, [0])
    store.compact()
    merged, own = files(store), playtest(store, [0], [1])
    full = Store(store.path, disk=FaultyDisk())
    full.disk.fail(0, "full")
    with pytest.raises(TurnwrightError, match="No space"):
        full.reserve_id()

    full.delete(own)
    full.delete(shared[0])
    assert (files(store), [run.id for run in store.runs()]) == (merged, [shared[1]])
    store.compact()
    assert len(files(store)) == 1
    assert files(store) != merged
    assert [session.run.id for session in store.sessions()] == [shared[1]]


def test_a_damaged_readers_lock_is_harmless(store):
    run_id = playtest(store, [0], [1])
    (store.path / "readers.lock").write_text("not a database" * 100)
    reader = store.sessions()
    next(reader)
    store.delete(run_id)
    assert [session.log for session in reader] == [log_of(1)]
    (store.path / "readers.lock").write_text("not a database" * 100)
    store.compact()
    assert files(store) == []


def test_a_locked_catalog_is_waited_for_and_then_named(store, monkeypatch):
    playtest(store)
    with closing(sqlite3.connect(store.path / "catalog.sqlite", check_same_thread=False)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(TurnwrightError, match="keeps its catalog locked"):
            Store(store.path, wait_seconds=0).runs()
        with monkeypatch.context() as patch, pytest.raises(TurnwrightError, match="locked"):
            patch.setattr(connection, "stopping", threading.Event())
            threading.Timer(0.1, connection.stopping.set).start()
            Store(store.path, wait_seconds=3600).runs()
        threading.Timer(0.2, other.rollback).start()
        assert len(store.runs()) == 1


def test_an_import_says_why_it_cannot_take_its_lock(store):
    (store.path / "import.lock").mkdir(parents=True)
    with pytest.raises(TurnwrightError, match="Cannot write to the store"), store.importing():
        pass
