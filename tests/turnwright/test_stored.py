"""The commands that list, query and tidy a store."""

import pytest

from tests.running import DUEL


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
    desk.playtest(1)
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
    damaged = desk.playtest(3)["run"]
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
