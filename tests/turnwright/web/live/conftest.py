import pytest

from tests.turnwright.web.service import running


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    """Tables do not touch one another, so these tests share a service."""
    with running(tmp_path_factory.mktemp("live") / "store") as started:
        yield started
