from types import SimpleNamespace

import psutil
import pytest
import trio

from actors.workers import StoppedError, Workers
from analytics.database import Database
from analytics.results.risk import risk_results
from engine.scenario.load import load_text
from tests.running import DUEL, start_playtest, wait_for
from tests.turnwright.web.dashboards.stock import answer, client_of
from turnwright.operations import estimate
from turnwright.operations.results import results
from turnwright.web import app
from turnwright.web.estimates import queue
from turnwright.web.jobs import queue as jobs

PARTY = DUEL.replace('team.red.policy = "greedy"', "team.red.players = true")
# Nobody here can be brought down in time.
ENDLESS = DUEL.replace("hp = 6", "hp = 900")
ADDRESS = "/api/estimates/tab"


def finished(client, text, sessions, address=ADDRESS):
    assert client.put(address, json={"text": text, "sessions": sessions}).status_code == 200
    wait_for(lambda: answer(client, address)["status"] != "running")
    return answer(client, address)


def test_an_estimate_is_what_a_playtest_would_find_and_stores_nothing(client, store):
    found = finished(client, PARTY, 30)
    assert (found["status"], found["figures"]["sessions"]) == ("done", 30)
    chances = {(each["what"], each["team"]): each for each in found["figures"]["chances"]}
    watched = client.get(f"/estimates/tab/{chances['win', 'blue']['example']}")
    assert "script-src 'sha256-" in watched.headers["content-security-policy"]
    assert client.get("/estimates/tab/30").status_code == 404
    assert not store.path.exists()

    rules = load_text(PARTY, "duel")
    with Workers(1) as workers:
        run = start_playtest(store, rules, sessions=30, seed=estimate.SEED).play(workers).id
    for team, wins in results(store, run, with_findings=False)["teams"].items():
        chance = chances["win", team]
        assert [chance[key] for key in ("times", "rate", "low", "high")] == list(wins.values())
    with Database(store, [run]) as database:
        risk = risk_results(database, run, rules, "red", "slot")
    for what in ("death", "loss"):
        assert chances[what, "red"]["times"] == risk[what]["times"] > 0


def test_the_pace_leaves_out_what_the_first_step_spent_on_starting(store, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(estimate, "time", SimpleNamespace(monotonic=lambda: clock.now))
    found, paces = estimate.Estimate(store, load_text(DUEL, "duel")), []
    with Workers(1) as workers:

        def play(batches):
            clock.now += (0 if clock.now else 30) + 2 * len(batches[0].indices)
            return workers.play(batches)

        for _ in range(3):
            found.play_more(SimpleNamespace(count=1, play=play), 400)
            paces.append(found.figures.pace)
    assert paces == [None, 2, 2]


def test_an_edit_replaces_the_estimate_and_a_comment_does_not(client):
    client.put(ADDRESS, json={"text": ENDLESS})
    client.put("/api/estimates/other", json={"text": ENDLESS})
    assert client.delete("/api/estimates/other").json()["status"] == "cancelled"
    found = finished(client, DUEL.replace("hp = 6", "hp = 90", 1), 5)
    assert [each["times"] for each in found["figures"]["chances"]] == [5, 0]
    commented = "# Ash is tough.\n" + DUEL.replace("hp = 6", "hp = 90", 1)
    assert client.put(ADDRESS, json={"text": commented, "sessions": 5}).json() == found


@pytest.fixture
def two_cores(store, monkeypatch):
    """A client, and the worker processes that its service has at any moment."""
    for module in app, jobs:
        monkeypatch.setattr(module, "cores", lambda: 2)
    others = set(psutil.Process().children())
    with client_of(store) as client:
        yield client, lambda: set(psutil.Process().children()) - others
    assert set(psutil.Process().children()) <= others


def start_job(client, sessions):
    order = {"scenario": "duel", "text": DUEL, "sessions": sessions}
    address = f"/api/jobs/{client.post('/api/jobs', json=order).json()['job']}"
    wait_for(lambda: answer(client, address)["done"])
    return address


def test_a_job_takes_over_the_workers_of_an_estimate_and_the_next_estimate_need_not_wait(two_cores):
    client, processes = two_cores
    finished(client, DUEL, 4)
    warm, job = processes(), start_job(client, 100_000)
    assert len(warm) == 2 and processes() == warm
    assert finished(client, PARTY, 2)["status"] == "done"
    assert answer(client, job)["status"] == "running"


def test_a_job_leaves_a_core_to_a_table_that_is_being_played(two_cores):
    client, processes = two_cores
    # A table's dice are not seeded, and a short duel may end before red has a turn.
    table = client.post("/api/tables", json={"text": ENDLESS, "seats": {"red": "person"}}).json()
    address = f"ws://localhost/api/tables/{table['session']}/socket"
    with client.websocket_connect(address) as socket:
        socket.send_json({"token": table["seats"]["red"]})
        socket.receive_json()
        start_job(client, 100_000)
        assert len(processes()) == 1


def stand_in_workers(*, are_busy=False):
    """In place of workers, the work is given the question whether to stop."""

    async def run(work, stop):
        work(stop)

    return SimpleNamespace(count=1, are_busy=are_busy, run=run)


@pytest.mark.parametrize(("is_beside_a_job", "seconds"), [(False, 60), (True, 10)])
async def test_a_slow_estimate_goes_in_short_steps_and_gives_way_to_a_job(
    monkeypatch, is_beside_a_job, seconds
):
    monkeypatch.setattr(queue, "KeptWorkers", lambda count: stand_in_workers())
    steps = []

    def play_more(workers, most):
        steps.append(most - slow.figures.sessions)
        slow.figures = estimate.Figures(most, most / 2, None, [], pace=0.5)

    slow = SimpleNamespace(figures=estimate.Figures(4, 2, None, [], pace=0.5), play_more=play_more)
    async with trio.open_nursery() as nursery:
        queue.Estimates(nursery, stand_in_workers(are_busy=is_beside_a_job)).start("tab", slow, 400)
    assert (set(steps), slow.figures.seconds) == ({4}, seconds)


async def test_a_step_is_broken_off_once_its_page_has_gone():
    is_stopped = []

    def play_more(should_stop, most):
        is_stopped.append(should_stop())
        watched.asked_at -= 11
        is_stopped.append(should_stop())
        raise StoppedError

    slow = SimpleNamespace(figures=estimate.Figures(0, 0, None, []), play_more=play_more)
    async with trio.open_nursery() as nursery:
        watched = queue.Estimates(nursery, stand_in_workers()).start("tab", slow, 400)
    assert (is_stopped, watched.status) == ([False, True], "cancelled")


@pytest.mark.parametrize(
    ("text", "words"),
    [(DUEL.replace("hp", "hq", 1), "line 7"), (DUEL.replace("greedy", "b.py:B"), "never runs")],
)
def test_what_cannot_be_played_is_refused(client, text, words):
    assert words in client.put(ADDRESS, json={"text": text}).json()["error"]["message"]
    assert client.get(ADDRESS).status_code == 404
