import pytest

from events.store import Store
from tests.turnwright.web.dashboards.stock import client_of


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


@pytest.fixture
def client(store):
    with client_of(store) as opened:
        yield opened
