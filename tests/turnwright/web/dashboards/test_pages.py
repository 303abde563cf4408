import csv
import io
import re
from html import unescape

import pytest

from actors.workers import Workers
from analytics.database import Database
from engine.kernel.replay import outcome_of
from events.store import Store
from tests.running import duel, start_playtest
from tests.support import play_session
from tests.turnwright.web.dashboards.stock import (
    FORMULA,
    MARKUP,
    answer,
    charts_of,
    client_of,
    play,
)


def text_of(client, address):
    response = client.get(address)
    assert response.status_code == 200, response.text
    return response.text


@pytest.mark.parametrize("name", ["caravan", "odd", "compare"])
def test_every_chart_has_figures_in_words_and_sql_that_runs(stock, runs, client, name):
    run, queries = runs[name], set()
    for section in answer(client, f"/api/runs/{run}")["sections"]:
        page = text_of(client, f"/runs/{run}/{section}")
        for chart in charts_of(client, run, section).values():
            assert chart["sentence"] in unescape(page)
            assert re.search(r"\d", chart["sentence"]) or not chart["figure"]
            queries.add(chart["sql"])
    with Database(stock[0]) as database:
        assert sum(bool(database.query(sql)) for sql in queries) >= 4


def test_filters_narrow_every_section(runs, client):
    run = runs["caravan"]
    headline = answer(client, f"/api/runs/{run}")
    for filters, names in (
        ({"team": "desert"}, headline["teams"]["desert"]),
        ({"character": "Asha"}, ["Asha"]),
    ):
        shown = {
            row["character"]
            for section in headline["sections"]
            for chart in charts_of(client, run, section, **filters).values()
            for row in chart["rows"]
            if "character" in row
        }
        assert shown and shown <= set(names)
    mistyped = client.get(f"/runs/{run}?character=Ahsa")
    assert mistyped.status_code == 400
    assert "Did you mean 'Asha'?" in unescape(mistyped.text)


def test_names_stay_text_in_pages_and_spreadsheets(runs, client):
    run = runs["odd"]
    for address in ("damage", "actions", "luck", "findings", f"sessions?actor={MARKUP}"):
        assert MARKUP not in text_of(client, f"/runs/{run}/{address}")
    sheet = text_of(client, f"/api/runs/{run}/charts/damage/dealt.csv")
    assert [row[0] for row in csv.reader(io.StringIO(sheet))][1:] == [MARKUP, f"'{FORMULA}"]
    sheet = client.post("/api/sql.csv", json={"sql": "SELECT '=1+1' AS \"@a\", -2 AS b"}).text
    assert sheet.splitlines() == ["\ufeff'@a,b", "'=1+1,-2"]


def test_an_empty_store_says_what_to_do_and_new_data_needs_no_restart(store):
    with client_of(store) as client, Workers(1) as workers:
        assert "Nothing has been played yet" in text_of(client, "/")
        assert client.get("/runs/latest").status_code == 404
        test = start_playtest(store, duel(), sessions=9, seed=1)
        assert "There is no session to show" in text_of(client, "/runs/latest/damage")
        for count in (4, 9):
            test.play_to(count, workers)
            wins = charts_of(client, "latest", "overview")["wins"]["rows"]
            assert sum(row["wins"] for row in wins) == count
            assert sum(answer(client, "/api/runs")["items"][0]["results"].values()) == count


def test_a_real_table_shows_beside_the_simulation(store):
    playtest, game = play(store, duel(), 10), play_session(duel())
    session = store.add_session("audit", "duel", game.log(), outcome_of(game.state))
    with client_of(store) as client:
        for run in (playtest, session.partition("-")[0]):
            [row] = charts_of(client, run, "overview")["real"]["rows"]
            assert (row["session"], row["rounds"]) == (session, game.state.rounds)
            assert f'href="/sessions/{session}"' in text_of(client, f"/runs/{run}")


def test_a_live_table_shows_in_the_dashboards_and_in_sql(store):
    with client_of(store) as client:
        order = {"scenario": "rings-mirror", "seats": {"red": "remote"}}
        run = client.post("/api/tables", json=order).json()["session"].partition("-")[0]
        assert f'href="/runs/{run}"' in text_of(client, "/")
        for section in [*answer(client, f"/api/runs/{run}")["sections"], "sessions"]:
            assert "no winner yet" in text_of(client, f"/runs/{run}/{section}")
        found = client.post("/api/sql", json={"sql": "SELECT run, seed FROM sessions"})
        assert found.json()["rows"] == [[run, None]]


def test_a_damaged_segment_is_named(store):
    with client_of(store) as client, Workers(1) as workers:
        test = start_playtest(store, duel(), sessions=6, seed=1)
        test.play_to(2, workers)
        [victim] = (store.path / "segments").glob("*events*")
        test.play_to(6, workers)
        assert victim.name not in text_of(client, "/runs/latest")
        victim.write_bytes(victim.read_bytes()[:-1])
        for address in ("/", "/runs/latest", "/runs/latest/damage", "/runs/latest/sessions"):
            assert victim.name in text_of(client, address)
        wins = charts_of(client, "latest", "overview")["wins"]["rows"]
        assert sum(row["wins"] for row in wins) == 4
        refused = client.get("/api/runs/latest/charts/overview/wins.csv").json()["error"]
        assert (refused["code"], victim.name in refused["message"]) == ("damaged", True)


def test_lists_come_in_pages(runs, client):
    for address in ("/api/runs", f"/api/runs/{runs['odd']}/sessions"):
        whole = answer(client, address)
        assert answer(client, address, limit=2, offset=3)["items"] == whole["items"][3:5]
        beyond = answer(client, address, offset=500)
        assert (beyond["items"], beyond["total"]) == ([], len(whole["items"]))


@pytest.mark.parametrize(
    "words",
    [
        ("sweep", "duel.toml", "--vary", "character.Ash.hp=5..8"),
        ("tune", "duel.toml", "--vary", "character.Ash.hp=2..9", "--target", "0.5"),
        ("tournament", "duel.toml", "greedy", "random"),
    ],
    ids=lambda words: words[0],
)
def test_each_kind_of_experiment_has_its_comparison(desk, words):
    group = desk.json(*words, "-n", 6, "--seed", 1, "--workers", 1)["group"]
    store = Store(desk.store_path)
    with client_of(store) as client:
        shown = charts_of(client, "latest", "comparison")["variants"]["rows"]
        assert [row["run"] for row in shown] == [run.id for run in store.runs() if run.stored]
        assert "Change in wins" in text_of(client, f"/runs/{group}/comparison")
        assert set(re.findall(r'href="/runs/(\w+)', text_of(client, "/"))) == {group}


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("fight=3&outcome=won", "in which the party won “3. the toll”"),
        ("kind=rest&what=short&actor_team=guards", "that have Short Rests by a member of guards"),
        ("kind=stage&stage=2&member=Asha", "that reached “2. rest offered” with Asha in the party"),
        ("kind=recover&positive=false", "that have “recover” events that gained nothing"),
        ("luck_team=guards&luck_band=-1&first=9", "the dice of guards were worse"),
    ],
)
def test_a_list_of_sessions_says_which_they_are(runs, client, query, words):
    assert words in unescape(text_of(client, f"/runs/{runs['caravan']}/sessions?{query}"))
