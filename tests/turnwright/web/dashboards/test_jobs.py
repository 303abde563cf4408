import psutil
import pytest

from analytics.database import Database
from tests.running import DUEL, duel, has_ended, posix_only, wait_for
from tests.turnwright.web.dashboards.stock import answer, client_of, play
from turnwright.operations.results import digest
from turnwright.web import app
from turnwright.web.jobs import queue
from turnwright.web.jobs.queue import MOST_UNDER_WAY

LONG = {"scenario": "rings-mirror", "sessions": 100_000}


def start(client, **order):
    response = client.post("/api/jobs", json=order)
    assert response.status_code == 202, response.text
    return f"/api/jobs/{response.json()['job']}"


def ended(client, job):
    wait_for(lambda: answer(client, job)["status"] in ("done", "cancelled", "failed"))
    return answer(client, job)


def test_a_comparison_plays_what_the_command_line_would(store):
    with client_of(store) as client:
        order = {"text": DUEL, "sessions": 5, "seed": 1, "variants": ["character.Ash.hp=1"]}
        job = ended(client, start(client, scenario="duel", **order))
        assert (job["status"], job["done"], job["planned"]) == ("done", 10, 10)
        found = answer(client, f"/api/runs/{job['run']}/comparison")
    assert found["baseline"]["digest"] == digest(store, play(store, duel(), 5))


def test_a_playtest_leaves_its_findings_ready_for_the_dashboard(store, monkeypatch):
    with client_of(store) as client:
        job = ended(client, start(client, scenario="duel", text=DUEL, sessions=5, seed=1))
        monkeypatch.delattr(Database, "query_sample")
        assert "The longest session" in client.get(f"/runs/{job['run']}/findings").text


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"scenario": "pyproject.toml"}, "no bundled scenario"),
        ({"scenario": "tests/benchmarks/brawl.toml"}, "never a file"),
        ({"text": DUEL.replace("hp = 6", "hq = 6", 1)}, "line 7"),
        ({"text": DUEL.replace("greedy", "examples/my_bot.py:Bot")}, "never runs code"),
        ({"text": DUEL, "policies": ["red=examples/my_bot.py:Bot"]}, "never runs code"),
        ({"text": DUEL, "variants": ["team.red.policy=my_bot.py:Bot"]}, "never runs code"),
        ({"text": DUEL, "sessions": 100_001}, "100000"),
        ({"text": DUEL, "session": 5}, "Did you mean 'sessions'?"),
    ],
)
def test_a_bad_order_is_refused_before_anything_is_stored(store, order, words):
    with client_of(store) as client:
        response = client.post("/api/jobs", json={"scenario": "duel"} | order)
        assert response.status_code == 400
        assert words in response.json()["error"]["message"]
        assert answer(client, "/api/jobs")["total"] == 0
    assert store.runs() == []


def test_the_queue_has_a_limit_and_a_cancelled_job_keeps_its_sessions(store):
    with client_of(store) as client:
        first, *waiting = [start(client, **LONG) for _ in range(MOST_UNDER_WAY)]
        assert client.post("/api/jobs", json=LONG).status_code == 429
        assert {client.delete(job).json()["status"] for job in waiting} == {"cancelled"}
        wait_for(lambda: answer(client, first)["done"])
        client.delete(first)
        job = ended(client, first)
    [run] = store.runs()
    assert (job["status"], job["run"], job["done"]) == ("cancelled", run.id, run.stored)
    assert not run.finished


def test_a_cancelled_comparison_has_some_of_each_run_and_says_that_it_is_not_finished(
    store, monkeypatch
):
    # Each further worker may be cut off a step behind the others, which would widen the gap.
    for module in app, queue:
        monkeypatch.setattr(module, "cores", lambda: 1)
    with client_of(store) as client:
        order = {"text": DUEL, "sessions": 100_000, "variants": ["character.Ash.hp=1"]}
        address = start(client, scenario="duel", **order)
        wait_for(lambda: answer(client, address)["done"] > 20)
        client.delete(address)
        job = ended(client, address)
        verdict = answer(client, f"/api/runs/{job['run']}")["verdict"]
    assert verdict.startswith(f"Not finished: {job['done']:,} of 200,000 sessions are played.")
    least, most = sorted(run.stored for run in store.runs())
    assert most - least <= max(10, least / 7)


@posix_only
def test_sigterm_stops_jobs_and_workers_with_status_0(own_service):
    job = start(own_service.http, **LONG)
    start(own_service.http, **LONG)
    wait_for(lambda: answer(own_service.http, job)["done"])
    workers = psutil.Process(own_service.process.pid).children(recursive=True)
    assert workers
    own_service.process.terminate()
    assert own_service.process.wait(60) == 0
    wait_for(lambda: all(map(has_ended, workers)))
    assert "Traceback" not in own_service.log.read_text()


def test_serve_needs_a_good_token_beyond_loopback(desk, monkeypatch):
    monkeypatch.delenv("TURNWRIGHT_TOKEN", raising=False)
    assert "TURNWRIGHT_TOKEN" in desk.run("serve", "--host", "0.0.0.0", status=2)[1]
    assert "16 or more" in desk.run("serve", "--token", "short", status=2)[1]
