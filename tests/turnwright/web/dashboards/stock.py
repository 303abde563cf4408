"""Ways to fill a store and to look at it."""

from starlette.testclient import TestClient

from actors.batches import Workers
from engine.scenario.load import load_text
from tests.running import DUEL
from turnwright.operations.playtest import Playtest
from turnwright.web.app import create_app

MARKUP, FORMULA = "<b>x</b>", "=1"


def odd_duel():
    text = DUEL.replace("Ash", f'"{MARKUP}"').replace("Birch", f'"{FORMULA}"')
    return load_text(text.replace("team.red", 'team."r\'d"').replace('"red"', '"r\'d"'), "odd")


def play(store, rules, sessions):
    with Workers(1) as workers:
        return Playtest.start(store, rules, sessions=sessions, seed=1).play(workers).id


def client_of(store, **options):
    return TestClient(create_app(store, **options), "http://localhost", backend="trio")


def answer(client, address, **query):
    response = client.get(address, params=query or None)
    assert response.status_code == 200, response.text
    return response.json()


def charts_of(client, run, section, **filters):
    found = answer(client, f"/api/runs/{run}/charts/{section}", **filters)["charts"]
    return {chart["name"]: chart for chart in found}
