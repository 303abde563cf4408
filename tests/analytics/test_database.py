import _thread
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from analytics import database as module
from analytics.database import Database
from analytics.sql import select
from events.errors import TurnwrightError
from events.kinds.combat import Damage, Rolled
from events.log import record_lines
from events.store import Store
from events.store.journal import Journal
from tests.events.logs import OUTCOME, log_of, log_with_undo, segment_of


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "Zoë's saves [run=old]")


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("sql") / "Zoë's saves [run=old]")
    playtest(store, range(3))
    Journal.create(store, b'{"seed":"secret"}', {}).close()
    with Database(store) as database:
        yield database


def playtest(store, indices):
    details = {"variant": "hp=2", "scenario": {"large": True}}
    run_id = store.create_run("playtest", "duel", seed="7", details=details).id
    store.publish(segment_of(run_id, indices))
    return run_id


def column(database, sql, *parameters):
    return [next(iter(row.values())) for row in database.query(sql, parameters)]


def test_data_is_stored_as_text_and_shown_as_json(database):
    types = "SELECT DISTINCT typeof(data) FROM {}"
    assert column(database, types.format("stored_events")) == ["VARCHAR"]
    assert column(database, types.format("history")) == ["JSON"]
    assert column(database, "SELECT DISTINCT data.kind FROM events WHERE kind = 'roll'") == [
        '"roll"'
    ]


def test_views_agree_with_the_logs(database):
    events = [event for index in range(3) for event in log_of(index).events()]
    assert column(database, "SELECT sum(amount) FROM events WHERE kind = 'damage'") == [
        sum(event.amount for event in events if isinstance(event, Damage))
    ]
    assert column(database, "SELECT faces FROM rolls ORDER BY session, seq") == [
        list(event.faces) for event in events if isinstance(event, Rolled)
    ]
    [run] = database.query("FROM runs")
    assert (run["stored"], json.loads(run["labels"])) == (3, {"variant": "hp=2"})
    [session] = database.query("FROM sessions WHERE index = 1")
    assert (session["seed"], session["receipt"]) == (log_of(1).header().seed, log_of(1).receipt)
    assert column(database, "SELECT DISTINCT header ->> '$.scenario.rules' FROM headers") == [
        "rings"
    ]
    assert database.query("FROM events WHERE session = ? AND seq = 22", [session["session"]]) == [
        {
            "run": run["run"],
            "session": f"{run['run']}-1",
            "seq": 22,
            "round": 1,
            "turn": 2,
            "kind": "command",
            "actor": "Bran",
            "target": log_of(1).events()[22].targets[0],
            "amount": 1,
            "rule": "rings.attack",
            "data": log_of(1).lines[22].decode(),
            "action": "attack",
        }
    ]


def test_what_was_undone_is_only_in_the_history(store):
    store.add_session("audit", "duel", log_with_undo(), OUTCOME)
    with Database(store) as database:
        assert column(database, "SELECT seq FROM history WHERE undone") == list(range(22, 30))
        assert column(database, "SELECT seq FROM events WHERE seq > 20") == [21, 30, 31]
        assert column(database, "SELECT seq FROM rolls") == [12, 16]


def test_odd_kinds_that_first_appear_after_100_000_events(store):
    odd = [
        b'{"kind":"dragon.hoard","gold":12,"amount":5,"actor":"Smaug"}',
        b'{"kind":"dragon.nap"}',
        b'{"kind":"dragon.odd","amount":"lots","actor":7,"action":"x"}',
        b'{"kind":"dragon.odd","amount":2.6,"actor":null}',
        b'{"kind":"dragon.odd","amount":99999999999999999999999,"target":[1]}',
    ]
    usual = log_of()
    log = record_lines(usual.header_line, usual.lines * 3000 + odd)
    store.add_session("import", "duel", log, OUTCOME)
    with Database(store) as database:
        sql = "SELECT actor, amount, data ->> 'gold', action FROM events WHERE kind ^@ 'dragon'"
        assert database.select(f"{sql} AND seq > 100000").rows == [
            ["Smaug", 5, "12", None],
            [None, None, None, None],
            ["7", None, None, None],
            [None, None, None, None],
            [None, None, None, None],
        ]


def test_an_absent_store_has_empty_views_of_the_same_shape(store, database):
    with Database(store) as empty:
        for view in "runs", "sessions", "history", "events", "rolls":
            assert empty.query(f"FROM {view}") == []
            assert empty.query(f"DESCRIBE {view}") == database.query(f"DESCRIBE {view}")
        assert empty.select("FROM rolls").rows == []
    assert not store.path.exists()


def test_a_database_can_be_narrowed_to_runs_that_share_a_segment(store):
    one, other = playtest(store, range(2)), playtest(store, range(3))
    store.compact()
    for runs, expected in ([one], [one]), (["latest", other], [other]), ([], []):
        with Database(store, runs) as database:
            for view in "runs", "sessions", "events":
                assert column(database, f"SELECT DISTINCT run FROM {view}") == expected
    with pytest.raises(TurnwrightError, match="no run 'nothing'"), Database(store, ["nothing"]):
        pass


def test_a_database_does_not_change_under_its_reader(store):
    run_id = playtest(store, range(2))
    with Database(store) as database:
        playtest(store, range(3))
        store.compact()
        store.delete(run_id)
        assert database.select("SELECT DISTINCT run FROM events").rows == [[run_id]]


def test_extra_sessions_show_once_beside_stored_ones(store):
    stored, live = playtest(store, [0]), store.reserve_id()
    extra = [segment_of(live, [0]), segment_of(stored, [0])]
    with Database(store, extra=extra) as database:
        sql = "SELECT run, source FROM sessions JOIN runs USING (run) ORDER BY source"
        assert database.select(sql).rows == [[live, "live"], [stored, "playtest"]]
    for run_id in live, stored:
        with Database(store, [run_id], extra=extra) as database:
            assert column(database, "SELECT run FROM sessions") == [run_id]


def test_no_figure_silently_leaves_out_a_damaged_segment(store):
    bad = playtest(store, [0])
    [path] = store.path.rglob("*.events.parquet")
    good = playtest(store, [0])
    path.write_bytes(b"PAR1")
    with pytest.raises(TurnwrightError, match=path.name), Database(store):
        pass
    with Database(store, [good]) as database:
        assert column(database, "SELECT run FROM sessions") == [good]
    with Database(store, skip_damaged=True) as database:
        assert column(database, "SELECT run FROM sessions") == [good]
        assert [damage.runs for damage in database.damage] == [(bad,)]


def test_views_may_come_in_any_order_and_unused_ones_are_not_made(store, monkeypatch):
    views = module.view_files() | {
        "early": "CREATE VIEW early AS SELECT n + 1 FROM late",
        "late": "CREATE VIEW late AS SELECT count(*) AS n FROM events",
        "broken": "CREATE VIEW broken AS FROM nowhere",
    }
    monkeypatch.setattr(module, "view_files", lambda: views)
    with Database(store) as database:
        assert column(database, "FROM early") == [1]


def test_every_view_can_be_the_first_that_is_asked_for(store):
    for name, definition in module.view_files().items():
        if "CREATE VIEW" in definition:
            with Database(store) as database:
                assert database.query(f"DESCRIBE {name}"), name


def test_databases_that_are_open_at_once_do_not_see_each_other(store):
    runs = playtest(store, range(2)), playtest(store, range(3))
    count = "SELECT count(DISTINCT session) FROM rolls"
    with Database(store, runs[:1]) as one, Database(store, runs[1:]) as other:
        assert [column(each, count) for each in (one, other, one)] == [[2], [3], [2]]


def test_ctrl_c_during_a_query_is_still_ctrl_c(database):
    column(database, "SELECT 1")
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
        for _ in range(100):
            database.query("SELECT sum(hash(range)) FROM range(50000000)")


def test_rounds_and_turns_follow_the_log(store):
    log = log_of(turns=20)
    store.add_session("audit", "duel", log, OUTCOME)
    place, expected = (0, 0), []
    for seq, event in enumerate(log.events()):
        place = (event.round, event.turn) if event.kind == "turn" else place
        expected.append((seq, *place, event.kind))
    with Database(store) as database:
        rows = database.query("SELECT seq, round, turn, kind FROM events")
    assert [tuple(row.values()) for row in rows] == expected


def test_threads_share_a_database(database):
    def ask(index):
        sql = f"SELECT index FROM sessions WHERE index = {index}"
        return database.select(sql).rows[0] + column(database, sql)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, [0, 1, 2])) == [[0, 0], [1, 1], [2, 2]]


@pytest.mark.parametrize(
    "sql",
    [
        "",
        "SELECT 1; SELECT 2",
        "SELEKT 1",
        "SELECT 1\0",
        "SELECT nothing FROM events",
        "SELECT error('no')",
        "DROP VIEW events",
        "CREATE TABLE t AS SELECT 1",
        "SET memory_limit = '10GB'",
        "PRAGMA version",
        "ATTACH '{folder}/new.duckdb'",
        "COPY (SELECT 1) TO '{segment}'",
        "WITH t AS (COPY (SELECT 1) TO '{segment}') SELECT 1",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '{segment}'",
        "FROM '{journal}'",
        "FROM read_text('{journal}')",
        "FROM glob('{folder}/*')",
        "SELECT (SELECT count(*) FROM enable_logging())",
        "DESCRIBE FROM read_text('{journal}')",
        "FROM query('FROM enable_logging()')",
        "PIVOT events ON kind; DROP VIEW events",
        "CREATE TABLE t AS PIVOT events ON kind",
        "COPY (PIVOT events ON kind) TO '{segment}'",
        "PIVOT duckdb_settings() ON name",
        "PIVOT events ON kind IN (SELECT name FROM duckdb_settings())",
        "PIVOT events ON kind USING max((SELECT count(*) FROM duckdb_settings()))",
        "SELECT " + "(" * 5000 + "1" + ")" * 5000,
        "SELECT 1" + " " * select.MAX_QUERY_CHARACTERS,
    ],
    ids=lambda sql: repr(sql[:40]),
)
def test_users_sql_only_reads_the_views(database, sql):
    folder = database.store.path
    paths = {
        "folder": folder,
        "segment": next(folder.rglob("*.parquet")),
        "journal": next(folder.rglob("*.jsonl")),
    }
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    with pytest.raises(TurnwrightError) as refusal:
        database.select(sql.format(**{k: str(v).replace("'", "''") for k, v in paths.items()}))
    assert "secret" not in str(refusal.value)
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_users_sql_as_people_type_it(database):
    sql = "select INDEX from Sessions order by index desc; -- newest first"
    assert database.select(sql).rows == [[2], [1], [0]]
    assert ["rolls"] in database.select("SHOW TABLES").rows
    with pytest.raises(TurnwrightError, match='Did you mean "sessions"'):
        database.select("FROM sesions")


@pytest.mark.parametrize(
    "sql",
    [
        "PIVOT (SELECT index % 2 AS odd FROM sessions) ON odd USING count(*); -- the end",
        """with "é on" as (select 'pivot (' AS x, index as i from sessions) /* ON ) */
        select "0", "1" from (pivot "é on" a join sessions b on a.i = b.index
        join runs using (run) on i % 2 using count(*) group by x)""",
    ],
    ids=["alone", "among joins"],
)
def test_a_pivot_finds_its_own_columns(database, sql):
    assert database.select(sql).records() == [{"0": 2, "1": 1}]


def test_large_whole_numbers_are_exact(database):
    sql = "SELECT 9007199254740993, 9007199254740993::DECIMAL(38, 0), 9007199254740993::HUGEINT"
    assert database.select(sql).rows == [[2**53 + 1] * 3]


def test_limits_on_rows_size_time_and_memory(store, monkeypatch):
    monkeypatch.setattr(select, "MAX_RESULT_BYTES", 1000)
    monkeypatch.setattr(select, "MEMORY_BYTES", 100_000_000)
    with Database(store) as database:
        result = database.select("FROM range(1000000000000)", max_rows=2)
        assert (result.rows, result.truncated) == ([[0], [1]], True)
        assert not database.select("FROM range(2)", max_rows=2).truncated
        result = database.select("SELECT repeat('x', 400) FROM range(10)")
        assert (len(result.rows), result.truncated) == (2, True)
        with pytest.raises(TurnwrightError, match="One row is larger"):
            database.select("SELECT repeat('x', 2000)")
        with pytest.raises(TurnwrightError, match=r"stopped after 0\.1 seconds"):
            database.select(
                "SELECT levenshtein(repeat('a', 900000), repeat('b', 900000))", seconds=0.1
            )
        with pytest.raises(TurnwrightError, match="of memory"):
            database.select("SELECT len(list(range)) FROM range(100000000)")


def test_values_are_safe_for_json(database):
    result = database.select(
        """SELECT 1.5 AS a, 'nan'::DOUBLE AS a, DATE '2020-01-02' AS day, 'x'::BLOB AS blob,
        {'k': [1.5]} AS nested, MAP {1: 2} AS map, 1e999 AS huge, '\udcff' AS odd,
        TIMESTAMPTZ '2020-06-15 12:00:00Z' AS zoned, INTERVAL 1 DAY AS span"""
    )
    [record] = json.loads(json.dumps(result.records(), allow_nan=False))
    assert record.pop("zoned").startswith("2020-06-1")
    assert record == {
        "a": 1.5,
        "a_1": None,
        "day": "2020-01-02",
        "blob": "78",
        "nested": {"k": [1.5]},
        "map": {"1": 2},
        "huge": None,
        "odd": "?",
        "span": "1 day, 0:00:00",
    }


def test_a_sample_is_the_same_rows_from_only_the_files_that_hold_them(store):
    run_id = playtest(store, range(5, 8))
    store.publish(segment_of(run_id, range(3)))
    before = set(store.path.rglob("*.events.parquet"))
    store.publish(segment_of(run_id, range(8, 12)))
    [beyond] = set(store.path.rglob("*.events.parquet")) - before
    sql = """SELECT session, count(*) AS events, max(data ->> 'kind') AS kind FROM events
        WHERE session_index(session) < 6 GROUP BY session ORDER BY session"""
    with Database(store) as database:
        expected = database.query(sql)
    with Database(store) as database:
        beyond.unlink()
        assert database.query_sample(sql, 6) == expected
    assert [row["session"] for row in expected] == [f"{run_id}-{index}" for index in (0, 1, 2, 5)]


def test_a_sample_leaves_out_undone_events_and_other_runs_and_changes_no_view(store):
    undoing = store.add_session("audit", "duel", log_with_undo(), OUTCOME).partition("-")[0]
    playtest(store, range(3))
    assert store.compact() == 1
    count = "SELECT count(*) AS events FROM events"
    with Database(store, [undoing]) as database:
        assert database.query_sample(count, 0) == [{"events": 0}]
        [sampled] = database.query_sample(count, 2)
        assert [sampled] == database.query(count)
        assert 0 < sampled["events"] < len(log_with_undo().lines)
        assert column(database, "SELECT DISTINCT typeof(data) FROM events") == ["JSON"]
