import json
import re
import shutil
from pathlib import Path

import pytest

from analytics.database import Database
from engine.scenario.load import load, load_text
from events.store import Store
from tests.running import DUEL, duel, start_playtest, wait_for
from tests.turnwright.web.dashboards.stock import answer, client_of, play
from tests.turnwright.web.dashboards.test_jobs import LONG, ended, start
from turnwright.operations.building.draft import Draft
from turnwright.operations.results import digest, rules_of
from turnwright.operations.run_scenarios.changes import changes_of
from turnwright.operations.run_scenarios.reopening import reopen
from turnwright.web import app
from turnwright.web.jobs import queue

NOTED = DUEL.replace("board.size", "# A narrow bridge.\nboard.size")
HP = "character.Birch.hp"


@pytest.fixture
def client(store, monkeypatch):
    """These jobs are short, and would spend most of their time on starting more workers."""
    for module in app, queue:
        monkeypatch.setattr(module, "cores", lambda: 1)
    with client_of(store) as opened:
        yield opened


def played(client, **order):
    job = ended(client, start(client, **{"scenario": "duel", "text": NOTED, "seed": 1} | order))
    assert job["status"] == "done", job
    return job


def assert_reopens(store, run):
    found = reopen(store, run)
    assert (
        Draft(found.text, found.files).rules().resolved == rules_of(store, store.run(run)).resolved
    )
    return found


def test_a_run_from_the_page_reopens_with_its_comments_files_and_changes(client, store):
    house = {"name": "house", "text": "# Ours.\nability.sword.range = 2"}
    client.post("/api/saved/rules", json=house)
    order = {"text": f'use = "house.toml"{NOTED}', "set": ["character.Ash.hp=5"], "sessions": 1}
    job = played(client, scenario="a/b", **order, policies=["blue=random"], variants=[f"{HP}=9"])
    client.delete("/api/saved/rules?name=house")
    for run in store.runs():
        found = assert_reopens(store, run.id)
        assert (found.name, found.files) == ("a/b", {"house.toml": house["text"]})
        assert "# A narrow bridge." in found.text
    client.delete(f"/api/runs/{job['run']}")
    assert not assert_reopens(store, run.id).as_written


@pytest.mark.parametrize("name", ["rings-boss", "caravan", "5e-goblins", "aubaine-day"])
def test_any_other_run_is_written_out_without_its_game(store, name):
    found = assert_reopens(store, start_playtest(store, load(name), sessions=1).run.id)
    assert "[game" not in found.text
    assert "options.core" not in found.text


def test_the_runs_of_the_first_release_reopen(tmp_path):
    [catalog] = (Path(__file__).parents[3] / "archive" / "1.0").rglob("catalog.sqlite")
    store = Store(shutil.copytree(catalog.parent, tmp_path / "old"))
    assert [assert_reopens(store, run.id) for run in store.runs()]


def test_a_run_says_what_changed_since_the_last_of_its_name(client, store):
    def begin(rules):
        return start_playtest(store, rules, sessions=1).run.id

    first, _ = begin(duel()), begin(load_text(DUEL, "other"))
    second = begin(duel(f"{HP}=12", "character.Cedar={team='red', at=[0, 0], hp=1}"))
    assert changes_of(store, first).since is None
    found = answer(client, f"/api/runs/{second}/changes")
    words = [each["words"] for each in found["changes"]]
    assert (found["since"], words) == (first, ["Birch, hp: from 6 to 12", "Cedar: added"])
    assert "Birch, hp: from 6 to 12" in client.get(f"/runs/{second}/sessions").text


def test_a_tune_and_a_sweep_answer_in_the_pages_words_with_changes_to_apply(client):
    vary = {"path": HP, "low": 1, "high": 40}
    job = played(client, vary=vary | {"target": 0.9}, team="red", sessions=4)
    found = answer(client, f"/api/runs/{job['run']}/answer", called="Birch's HP")
    [change] = found["chosen"]["changes"]
    assert f"With Birch's HP at {change['value']}, red wins" in found["verdict"]
    assert (job["kind"], job["done"], job["planned"]) == ("tune", *[found["sessions"]] * 2)
    job = played(client, vary=vary, team="blue", sessions=4)
    found = answer(client, f"/api/runs/{job['run']}/answer", called="Birch's HP")
    baseline, *swept = found["tried"]
    assert baseline["changes"] == []
    assert [each["changes"][0]["value"] for each in swept] == [1, 7, 14, 20, 27, 33, 40]
    assert (found["team"], swept[-1]["rate"]) == ("blue", 1)
    assert HP not in found["verdict"]
    for deleted in (8, 0):
        assert len(client.delete(f"/api/runs/{job['run']}?whole=true").json()["runs"]) == deleted


def test_a_lone_foe_can_be_swept_into_several(client):
    text = DUEL.replace("[4, 1]", "[6, 3]")
    job = played(client, text=text, vary={"path": "character.Birch.count"}, sessions=1)
    _, *swept = answer(client, f"/api/runs/{job['run']}/answer")["tried"]
    assert [each["changes"][0]["value"] for each in swept] == [1, 2, 3, 4, 5]


def test_a_run_is_resumed_once_however_often_that_is_asked(client, store):
    run = start_playtest(store, duel(), sessions=5, seed=1).run.id
    assert f'Resume<span class="visually-hidden"> {run}' in client.get("/").text
    blocking = start(client, **LONG)
    first, second = (client.post(f"/api/runs/{run}/resume").json()["job"] for _ in range(2))
    assert first == second
    assert client.delete(f"/api/runs/{run}").json()["error"]["code"] == "under_way"
    client.delete(blocking)
    assert ended(client, f"/api/jobs/{first}")["done"] == 5
    assert digest(store, run) == digest(store, play(store, duel(), 5))
    assert client.post(f"/api/runs/{run}/resume").json()["error"]["code"] == "finished"


def test_a_cancelled_tune_is_resumed_to_its_answer(client):
    order = {"text": DUEL, "vary": {"path": HP, "target": 0.5}, "sessions": 20}
    address = start(client, scenario="duel", **order)
    wait_for(lambda: answer(client, address)["run"])
    client.delete(address)
    job = ended(client, address)
    assert job["status"] == "cancelled"
    resumed = client.post(f"/api/runs/{job['run']}/resume").json()
    done = ended(client, f"/api/jobs/{resumed['job']}")["done"]
    found = answer(client, f"/api/runs/{job['run']}/answer")
    assert (found["finished"], found["sessions"]) == (True, done)


def test_a_run_is_named_as_text_and_deleted_by_its_id_alone(client, store):
    run = play(store, duel(), 1)
    client.put(f"/api/runs/{run}/title", json={"title": " <i>Friday</i> "})
    for address in ("/", f"/runs/{run}/sessions"):
        assert "&lt;i&gt;Friday&lt;/i&gt;</" in client.get(address).text
    assert client.delete("/api/runs/latest").status_code == 400
    assert client.delete(f"/api/runs/{run}").json() == {"runs": [run]}
    assert store.runs() == []


def test_the_sessions_tab_leaves_out_those_in_which_the_chosen_one_never_acts(client, store):
    run = play(store, duel(f"{HP}=1"), 12)
    with Database(store, [run]) as database:
        asked = "SELECT session FROM events WHERE kind = 'command' AND actor = 'Birch'"
        acted = {row["session"] for row in database.query(f"{asked} AND action <> 'end'")}
    assert 0 < len(acted) < 12
    for chosen in ("character=Birch", "team=blue"):
        html = client.get(f"/runs/{run}/sessions?{chosen}").text
        assert set(re.findall(r'href="/sessions/(\w+-\d+)', html)) == acted


def test_an_answer_gives_the_players_risk_of_a_death_at_each_value(client):
    text = DUEL.replace('team.red.policy = "greedy"', "team.red.players = true")
    for team, risks in (("red", [0, 1]), ("blue", [None, None])):
        variants = ["character.Ash.hp=900", f"{HP}=900"]
        job = played(client, text=text, variants=variants, team=team, sessions=2)
        _, *tried = answer(client, f"/api/runs/{job['run']}/answer")["tried"]
        assert [each["death"] and each["death"]["rate"] for each in tried] == risks


def test_the_sessions_tab_hands_the_filter_on(client, store):
    run = play(store, duel(f"{HP}=40"), 2)
    html = client.get(f"/runs/{run}/sessions?character=Birch&limit=1").text
    assert f'href="/runs/{run}/damage?character=Birch"' in html
    assert 'href="?character=Birch&amp;limit=1&amp;offset=1"' in html


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"variants": ["hp"]}, "The variant hp: write it as PATH=VALUE"),
        ({"variants": [f"{HP}=+1"]}, f"The change {HP}=+1: a + could"),
        ({"variants": [f"{HP}=-4"]}, "duel.toml, as changed: "),
        ({"policies": ["green=random"]}, "The policy green=random: there is no team"),
        ({"policies": ["red=bot.py:Bot"]}, "play it from the command line"),
        ({"sessions": 0}, "“sessions” must be at least 1."),
        ({"seed": 1.5}, "“seed” must be a whole number or empty."),
        ({"scenario": ""}, "“scenario” must have at least 1 character."),
        ({"variants": ["a=1"] * 13}, "“variants” must have at most 12 items."),
        ({"vary": {"target": 0.5}}, "“path” is missing from “vary”."),
        ({"vary": {"path": HP, "low": 3}}, "two different ends"),
        ({"vary": {"path": HP, "low": -3, "high": 3}}, "as changed"),
        ({"vary": {"path": "rules"}}, "rules"),
    ],
)
def test_a_refusal_names_no_flag_and_no_json_path(client, store, order, words):
    refused = client.post("/api/jobs", json={"scenario": "duel", "text": DUEL} | order)
    message = refused.json()["error"]["message"]
    assert words in message
    assert not re.search(r"--\w|\$\.", message)
    assert store.runs() == []


@pytest.mark.parametrize("asked", [{"set": [f"{HP}=1"]}, {"dice": "x"}])
def test_nor_does_a_what_ifs(client, store, asked):
    refused = client.post(
        f"/api/sessions/{play(store, duel(), 1)}-0/whatif", json={"seq": 9} | asked
    )
    message = refused.json()["error"]["message"]
    assert re.match("The (change|dice)", message)
    assert "--" not in message


def test_a_job_reuses_stored_sessions_unless_it_is_fresh_and_may_stop_early(client):
    def asked(**order):
        job = played(client, variants=[f"{HP}=1"], **order)
        found = answer(client, f"/api/runs/{job['run']}/answer")
        assert job["done"] == found["sessions"]
        return found["sessions"], found["reused"]

    assert asked(sessions=4) == (8, 0)
    assert asked(sessions=4, fresh=True) == (8, 0)
    assert asked(sessions=500, stop_early=True) == (200, 8)


def test_a_report_opens_with_who_fought_and_the_chance_of_a_death(client):
    text = """rules = "5e"
board.size = [4, 3]
team = { party = { players = true }, foes = {} }
character.Ila = { like = "commoner", team = "party", at = [1, 0] }
character.Ogre = { like = "ogre", team = "foes", at = [2, 0], size = 1, count = 2, hp = 70 }
"""
    report = client.get(f"/api/runs/{played(client, text=text, sessions=2)['run']}/report").text
    assert "<dt>party</dt><dd>Ila (commoner, 4 HP)</dd>" in report
    assert "<dt>foes</dt><dd>Ogre \N{MULTIPLICATION SIGN} 2 (70 HP)</dd>" in report
    assert "<dt>A death in party</dt><dd><strong>100.0%</strong> likely 34.2% to" in report


def test_polls_are_left_out_of_the_log_unless_they_fail(own_service):
    job = played(own_service.http, sessions=1)
    own_service.http.put("/api/estimates/page", json={"text": DUEL}).raise_for_status()
    own_service.http.get("/api/estimates/page").raise_for_status()
    own_service.http.get(f"/api/jobs/{job['job']}x")
    wait_for(lambda: '"status": 404' in own_service.log.read_text())
    lines = map(json.loads, own_service.log.read_text().splitlines())
    logged = [(line["method"], line["status"]) for line in lines]
    assert logged == [("POST", 202), ("PUT", 200), ("GET", 404)]
