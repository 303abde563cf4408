"""Finding records in a store."""

from engine.records.campaign import Evening, evenings_of
from events.errors import TurnwrightError
from events.log import Outcome
from events.store import Run, Store
from events.store.records import MERGED_NAMES, NotStoredError

# The source of a run that holds a real table's log.
RECORD = "record"
# Nobody is known to have won a real evening, and no policy decided anything in it.
UNDECIDED = Outcome(winner=None, rounds=0, decisions=0, finished=False)


def is_record(store: Store, name: str) -> bool:
    """Whether a run, or the run of a session, is an imported log."""
    try:
        return store.run(name.partition("-")[0]).source == RECORD
    except NotStoredError:
        return False  # It may be a live table's; if not, whoever opens it says so.


def record_run(store: Store, name: str) -> Run:
    run = store.run(name)
    if run.source != RECORD:
        raise TurnwrightError(f"The run {run.id} is not a real table's log: 'import' stores those.")
    return run


def merged_names(run: Run) -> dict[str, str]:
    return dict(run.details.get(MERGED_NAMES, {}))


def open_campaign(store: Store, name: str, *, secrets: bool = False) -> tuple[Run, list[Evening]]:
    run = record_run(store, name)
    sessions = ((session.id, session.log) for session in store.sessions(run.id))
    return run, evenings_of(sessions, merged_names(run), secrets=secrets)
