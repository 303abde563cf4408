import pytest

from events.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "turnwright-data")
