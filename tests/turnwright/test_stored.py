"""The commands that list, query and tidy a store."""

import inspect
import re
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

import turnwright
from analytics.sql import limits, select
from events.errors import TurnwrightError
from events.store import Store
from tests.running import DUEL, PATIENCE_SECONDS, ROOT, posix_only, python
from turnwright.web.dashboards import console


def test_an_empty_store_is_no_error_to_list_and_is_not_created(desk):
    assert desk.json("runs") == []
    assert "Nothing is stored" in desk.run("runs")[0]
    assert desk.json("sql", "SELECT count(*) AS n FROM events") == [{"n": 0}]
    assert desk.json("compact") == {"segments_removed": 0}
    for words in (["results"], ["sessions"], ["delete", "latest"], ["verify"]):
        assert "Nothing is stored" in desk.run(*words, status=2)[1]
    assert not desk.store_path.exists()


def test_runs_come_newest_first_and_the_variable_names_the_store(desk, monkeypatch):
    monkeypatch.setenv("TURNWRIGHT_STORE", "elsewhere")
    first, second = desk.playtest(2)["run"], desk.playtest(3)["run"]
    listed = [(run["run"], run["scenario"], run["sessions"]) for run in desk.json("runs")]
    assert listed == [(second, "duel", 3), (first, "duel", 2)]
    assert [line.split()[0] for line in desk.run("runs")[0].splitlines()[2:]] == [second, first]
    assert desk.json("runs", "--store", desk.store_path) == []


def test_sessions_are_listed_and_filtered(desk):
    found = desk.playtest(60)
    sessions = desk.json("sessions")
    assert [each["session"] for each in sessions] == [f"{found['run']}-{n}" for n in range(60)]
    assert sum(each["events"] for each in sessions) == found["events"]
    assert len(desk.json("sessions", "--winner", "red")) == found["teams"]["red"]["wins"]
    assert len(desk.json("sessions", "--winner", "draw")) == found["draws"]
    assert desk.json("sessions", found["run"], "--limit", 2) == sessions[:2]
    assert "These are the first 50" in desk.run("sessions")[0]
    assert "Did you mean 'red'" in desk.run("sessions", "--winner", "Rde", status=2)[1]


def test_a_team_called_draw_is_not_a_drawn_session(desk):
    scenario = DUEL.replace("team.red", "team.draw").replace('"red"', '"draw"')
    (desk.folder / "duel.toml").write_text(f"options.core.round_cap = 2\n{scenario}")
    found = desk.playtest(30, "--set", "character.Birch.hp=8", "--set", "character.Ash.hp=90")
    won, drawn = desk.json("sessions", "--winner", "draw"), desk.json("sessions", "--draws")
    assert [each["winner"] for each in won] == ["draw"] * found["teams"]["draw"]["wins"] != []
    assert [each["winner"] for each in drawn] == [None] * found["draws"] != []
    rows = {line.split()[0]: line.split()[1:-2] for line in desk.run("sessions")[0].splitlines()}
    assert (rows[won[0]["session"]], rows[drawn[0]["session"]]) == (["won", "draw"], ["drawn"])
    assert "not both" in desk.run("sessions", "--winner", "draw", "--draws", status=2)[1]


def test_a_result_that_is_cut_short_names_the_limit_that_cut_it(desk, monkeypatch):
    monkeypatch.setattr(select, "MAX_RESULT_BYTES", 2_000_000)
    wide = "SELECT repeat('x', 900000) FROM range(5)"
    with pytest.raises(TurnwrightError, match=r"after 2 rows.* limited to 2 MB") as error:
        turnwright.query(wide, max_rows=1_000_000)
    assert "max_rows" not in str(error.value)
    assert "limited to 2 MB" in desk.run("sql", wide, "--json")[1]
    assert "raise --rows" in desk.run("sql", wide, "--json", "--rows", 1)[1]


def test_the_manual_gives_the_limits_that_queries_have(desk):
    manual = (ROOT / "docs" / "formats" / "store.md").read_text(encoding="utf-8")
    rows, seconds = re.findall(r"default: (\d+)", " ".join(desk.run("sql", "--help")[0].split()))[
        :2
    ]
    assert inspect.unwrap(turnwright.query).__kwdefaults__ == {
        "max_rows": int(rows),
        "seconds": int(seconds),
        "store": None,
    }
    for row in (
        f"| Rows | {int(rows):,} by default | {console.Query('').max_rows:,};",
        f"| Time | {seconds} seconds by default | {console.SECONDS} seconds |",
        f"| Result | {limits.MAX_RESULT_BYTES // 10**6} MB of JSON |",
        f"| Memory | {limits.MEMORY_BYTES // 10**6:,} MB",
        f"| Query text | {limits.MAX_QUERY_CHARACTERS:,} characters |",
    ):
        assert row in manual


@posix_only
@pytest.mark.parametrize("folder", ["a\\b [1]*", '**/it\'s "so"?/run=x/{a,b}'])
def test_a_store_works_at_an_awkward_path(desk, monkeypatch, folder):
    monkeypatch.setenv("TURNWRIGHT_STORE", folder)
    runs = [desk.playtest(2)["run"] for _ in range(2)]
    desk.run("compact")
    desk.run("delete", runs[0])
    (desk.folder / folder / "catalog.sqlite").unlink()
    assert desk.json("repair")["sessions"] == 2
    assert desk.json("sql", "SELECT DISTINCT run FROM events") == [{"run": runs[1]}]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a path is always text")
def test_a_store_at_a_path_that_is_not_text_is_refused_before_it_is_made(desk):
    _, err = desk.run("playtest", "duel.toml", "--store", "caf\udce9", status=2)
    assert "not UTF-8" in err
    assert not list(desk.folder.glob("caf*"))


WAITER = """
import os, signal, sys, threading
from events.store import Store

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
Store(sys.argv[1], wait_seconds=3600).reserve_id()
"""


@posix_only
def test_ctrl_c_ends_the_wait_for_a_locked_catalog(desk):
    Store(desk.store_path).reserve_id()
    with closing(sqlite3.connect(desk.store_path / "catalog.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with python("-c", WAITER, desk.store_path) as waiter:
            assert waiter.wait(PATIENCE_SECONDS) == -signal.SIGINT


def test_sql_has_the_promised_views(desk):
    found = desk.playtest(3)
    for view, columns in {
        "sessions": "run, session, seed, winner, rounds, events",
        "events": "run, session, seq, round, turn, kind, actor, target, amount, rule, data",
        "rolls": "run, session, seq, actor, faces",
    }.items():
        [row] = desk.json("sql", f"SELECT {columns} FROM {view} LIMIT 1")
        assert ", ".join(row) == columns
        assert row["run"] == found["run"]
    assert all(type(face) is int for face in row["faces"])
    out, err = desk.run("sql", "SELECT session FROM sessions ORDER BY 1", "--rows", 2)
    assert out.split()[2:] == [f"{found['run']}-0", f"{found['run']}-1"]
    assert "first 2 rows" in err


@pytest.mark.parametrize(
    "query", ["", "SELEKT 1", "SELECT * FROM event", "DROP VIEW events", "SELECT 1; SELECT 2"]
)
def test_bad_sql_is_a_message(desk, query):
    out, err = desk.run("sql", query, "--json", status=2)
    assert out == ""
    assert "query" in err or "SELECT" in err


def test_delete_removes_one_run_and_compact_changes_no_result(desk):
    doomed, *kept = (desk.playtest(sessions) for sessions in (2, 3, 4))
    assert desk.json("delete", doomed["run"])["sessions"] == 2
    assert "There is no run" in desk.run("results", doomed["run"], status=2)[1]
    assert desk.json("compact") == {"segments_removed": 1}
    assert [desk.json("results", each["run"]) for each in kept] == kept
    assert "Deleted the run " + kept[1]["run"] in desk.run("delete", "latest")[0]
    assert desk.json("sql", "SELECT count(*) AS n FROM sessions") == [{"n": 3}]
    desk.run("delete", status=2)


@pytest.mark.parametrize("name", ["", "../..", "x' OR '1", "\x1b[2J", "\udcff", "a" * 9999])
def test_odd_ids_are_messages(desk, name):
    desk.play(1)
    for words in (["results"], ["sessions"], ["delete"], ["playtest", "--resume"]):
        _, err = desk.run(*words, name, status=2)
        assert "There is no run" in err
        assert "\x1b" not in err
    assert len(desk.json("runs")) == 1


def test_names_stay_text(desk):
    name, team = "[bold]Zoë[/] :fire: d'Or", "[red]'; --"
    scenario = DUEL.replace("character.Ash", f'character."{name}"').replace('"red"', f'"{team}"')
    (desk.folder / "[blink]'s.toml").write_text(
        scenario.replace("team.red", f'team."{team}"'), encoding="utf-8"
    )
    out, _ = desk.run("playtest", "[blink]'s.toml", "-n", 9, "--seed", 1, "--workers", 1)
    assert all(text in out for text in (name, team, "[blink]'s"))
    assert "[blink]'s" in desk.run("runs")[0]
    assert team in desk.run("sessions", "--winner", team)[0]
    out, _ = desk.run("sql", "SELECT DISTINCT actor, chr(27) || '[2J' AS \"[b]\" FROM events")
    assert all(text in out for text in (name, "[b]", r"\x1b[2J"))


def test_a_reader_that_has_had_enough_is_no_error(desk):
    with desk.start("sql", "SELECT * FROM range(50000)", "--json") as command:
        command.stdout.readline()
        command.stdout.close()
        assert command.stderr.read() == ""


@pytest.mark.parametrize("harm", ["flip a bit", "cut short", "remove"])
def test_a_damaged_segment_is_named_and_can_be_deleted(desk, harm):
    damaged = desk.play(3)
    [path] = (desk.store_path / "segments").glob("*.events.parquet")
    sound = desk.playtest(4)
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data if harm == "flip a bit" else data[:100])
    if harm == "remove":
        path.unlink()

    count = "sql", "SELECT count(*) AS n FROM sessions"
    for words in (("results", damaged), ("sessions", damaged), count):
        out, err = desk.run(*words, status=2)
        assert out == ""
        assert path.name in err
        assert f"turnwright delete {damaged}" in err
    assert path.name in str(desk.json("verify", status=1)["faults"])

    desk.run("compact")
    assert desk.json("results", sound["run"]) == sound
    assert desk.json("verify", sound["run"])["intact"]
    assert desk.json(*count, "--run", sound["run"]) == [{"n": 4}]
    assert desk.playtest(4)["digest"] == sound["digest"]

    desk.run("delete", damaged)
    assert not path.exists()
    assert desk.json(*count) == [{"n": 8}]
    assert desk.json("verify")["intact"]
