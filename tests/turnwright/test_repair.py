"""What users can do with a store after its catalog is lost or put back, and they repair it."""

import json
import shutil
from pathlib import Path

import pytest

import turnwright
from events.store import Store
from tests.events.faults import ruin_catalog
from tests.records import d20, store_campaign

ARCHIVE = Path(__file__).parents[1] / "archive" / "1.0"
TABLE_LOG = "who,action,target,using,dice\nAsh,attack,Birch,sword,6 5 1\nAsh,end\n"


def test_every_kind_of_run_comes_back_whole(desk):
    played = desk.playtest(3)["run"]
    words = "-n", 3, "--workers", 1, "--vs", "character.Ash.hp=9"
    group = desk.json("compare", "duel.toml", *words)["group"]
    (desk.folder / "table.csv").write_text(TABLE_LOG)
    desk.json("audit", "duel.toml", "table.csv")
    branch = desk.json("whatif", f"{played}-0", "--turn", 1, "--do", "end", "-n", 0)["session"]
    store = Store(desk.store_path)
    before = store.runs(), list(store.sessions()), desk.json("comparison", group)

    ruin_catalog(store, "lost")
    assert "turnwright repair" in desk.run("playtest", "duel.toml", status=2)[1]
    found = desk.json("repair")
    assert (found["catalog"], found["sessions"], found["whole"]) == ("missing", 11, True)
    assert not any(run["unknown"] for run in found["restored"])
    assert (store.runs(), list(store.sessions()), desk.json("comparison", group)) == before
    assert store.load(branch).parent == f"{played}-0"
    assert desk.json("verify")["reproduced"]
    assert "nothing to repair" in desk.run("repair")[0]


def test_every_command_says_when_the_catalog_is_behind(desk):
    desk.playtest(2)
    earlier = (desk.store_path / "catalog.sqlite").read_bytes()
    later = desk.playtest(3)["run"]
    ruin_catalog(Store(desk.store_path), "stale", earlier)
    for words, status in (["runs"], 0), (["results", later], 2), (["compact"], 0):
        assert "3 sessions that its catalog does not list" in desk.run(*words, status=status)[1]
    with pytest.warns(UserWarning, match="turnwright repair"):
        turnwright.query("SELECT 1")
    assert desk.run("repair")[1] == desk.run("results", later)[1] == ""


def test_sessions_that_are_lost_are_named_and_can_be_played_again(desk):
    before = desk.playtest(3)
    for path in desk.store_path.glob("segments/*"):
        path.write_bytes(b"ruined")
    assert f"Lost: 3 sessions of the run {before['run']}" in desk.run("repair", status=1)[0]
    assert desk.json("playtest", "--resume", before["run"], "--workers", 1) == before
    assert desk.json("repair")["whole"]


def test_a_store_of_the_first_release_gives_back_its_sessions_and_says_what_it_cannot(desk):
    shutil.copytree(ARCHIVE / "store", desk.store_path)
    store, runs = Store(desk.store_path), desk.json("runs")
    catalog = (desk.store_path / "catalog.sqlite").read_bytes()
    logs = {session.id: session.log for session in store.sessions()}
    ruin_catalog(store, "lost")

    assert "Not known of" in desk.run("repair")[0]
    assert {session.id: session.log for session in store.sessions()} == logs
    found = {run["run"]: run for run in desk.json("runs")}
    digests = json.loads((ARCHIVE / "expected.json").read_text(encoding="utf-8"))["digests"]
    for run in runs:
        source = "recovered" if run["source"] == "audit" else run["source"]
        assert (found[run["run"]]["seed"], found[run["run"]]["source"]) == (run["seed"], source)
        assert desk.json("results", run["run"])["digest"] == digests[run["run"]]

    ruin_catalog(store, "stale", catalog)
    desk.run("repair")
    assert desk.json("runs") == runs


def test_a_store_of_the_first_release_keeps_its_details_once_it_has_been_written_to(desk):
    shutil.copytree(ARCHIVE / "store", desk.store_path)
    desk.playtest(1)
    store = Store(desk.store_path)
    runs = store.runs()
    ruin_catalog(store, "overwritten")
    assert desk.json("repair")["catalog"] == "damaged"
    assert store.runs() == runs


def test_an_imported_log_comes_back_from_its_segments_alone(desk):
    store = Store(desk.store_path)
    run = store_campaign(store, [d20("Ash", 3, "attack")] * 3)
    ruin_catalog(store, "lost")
    shutil.rmtree(desk.store_path / "runs")
    assert "which of its names were merged" in desk.run("repair")[0]
    assert desk.json("names", run)["characters"][0]["name"] == "Ash"


def test_a_folder_that_is_no_store_is_left_alone(desk):
    assert "no store" in desk.run("repair", "--store", ".", status=2)[1]
    assert sorted(path.name for path in desk.folder.iterdir()) == ["bots.py", "duel.toml"]
