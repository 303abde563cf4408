"""A first look: one playtest, and one turn of it explained."""

from typing import Any

from analytics.database import Database
from engine.scenario.load import bundled_text, load_text
from events.store import session_id
from turnwright.operations.explain import explain
from turnwright.operations.playtest import PlaySettings, playtest
from turnwright.operations.replay import replay
from turnwright.operations.results import results

SCENARIO = "caravan"

# The first turn in which someone is talked into surrendering, or failing that, falls.
_TELLING_TURN = """
SELECT turn FROM events
WHERE session = ? AND kind IN ('surrender', 'fall')
ORDER BY kind = 'fall', seq LIMIT 1
"""


def demo(settings: PlaySettings) -> dict[str, Any]:
    store, run = settings.store, playtest(settings, load_text(bundled_text(SCENARIO), SCENARIO))
    session = session_id(run.id, 0)
    with Database(store, [run.id]) as database:
        turn = next((row["turn"] for row in database.query(_TELLING_TURN, [session])), 1)
    return {
        **results(store, run.id),
        "session": session,
        "turn": turn,
        "map": replay(store, session, turn=turn)["map"],
        "explanation": explain(store, session, turn=turn),
    }
