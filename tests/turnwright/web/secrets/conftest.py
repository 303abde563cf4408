import pytest

from engine.scenario.load import load
from events.store import Store
from tests.support import play_session
from tests.tables import stored
from tests.turnwright.web.secrets.marks import SCENARIO, SHEET
from tests.turnwright.web.service import running
from turnwright.operations.audit import audit
from turnwright.operations.whatif import whatif


@pytest.fixture(scope="package")
def store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("secrets") / "store")


@pytest.fixture(scope="package")
def sessions(store):
    """One of each source that is stored whole."""
    rules = load(SCENARIO)
    playtest = stored(store, play_session(rules, 5))
    return {
        "playtest": playtest,
        "audit": audit(store, rules, SHEET.encode(), "walrus.csv")["session"],
        "rulings": audit(store, rules, SHEET.encode(), "walrus.csv", apply=True)["session"],
        "branch": whatif(store, playtest, turn=1, command="Asha,threaten")["session"],
    }


@pytest.fixture(scope="package")
def service(store, sessions):
    with running(store.path) as started:
        yield started
