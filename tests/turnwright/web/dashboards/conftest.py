"""A small store with every kind of run, and a client that calls the app in this process."""

import pytest

from actors.workers import Workers
from engine.scenario.load import load
from events.store import Store
from tests.running import duel
from tests.turnwright.web.dashboards.stock import client_of, odd_duel, play
from turnwright.operations.experiments.compare import compare
from turnwright.operations.playtest import PlaySettings


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    """The store, and the ids of its runs by name. Tests leave it as it is."""
    store = Store(tmp_path_factory.mktemp("stock") / "store")
    counts = {"caravan": 2, "ruins-oasis": 4, "rings-ambush": 4}
    runs = {name: play(store, load(name), count) for name, count in counts.items()}
    runs["odd"] = play(store, odd_duel(), 12)
    with Workers(1) as workers:
        variants = [("frail", duel("character.Ash.hp=1"))]
        found = compare(PlaySettings(store, workers, sessions=30, seed=1), duel(), variants)
    return store, runs | {"compare": found["group"]}


@pytest.fixture
def runs(stock):
    return stock[1]


@pytest.fixture
def client(stock):
    with client_of(stock[0]) as opened:
        yield opened


@pytest.fixture
def store(tmp_path):
    """An empty one."""
    return Store(tmp_path / "store")
