import pytest

from events.store import Store


@pytest.fixture
def store(tmp_path):
    # Brackets, a quote and an equals sign each mean something to DuckDB in a file's name.
    return Store(tmp_path / "Zoë's saves [run=old]")
