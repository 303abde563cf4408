import pytest

from tests.engine.records.foundry.samples import read, write_db


@pytest.fixture
def logged(tmp_path):
    return lambda *messages: read(write_db(tmp_path / "messages.db", messages))
