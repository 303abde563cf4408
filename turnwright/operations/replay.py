"""A stored session's story, and its state at any point."""

from typing import Any

from engine.audit.unknown_spots.guesses import unplaced
from engine.kernel.knowledge import snapshot
from engine.kernel.replay import Replay, undone
from engine.kernel.viewers import read_viewer
from engine.story import draw_map, narrate
from events.command import GM
from events.errors import TurnwrightError
from events.kinds.table import TurnStarted, Undone
from events.store import Store
from turnwright.operations.legend import legend_of
from turnwright.operations.records.stored import is_record
from turnwright.operations.records.timeline import timeline


def open_session(store: Store, session: str, viewer: str | None) -> tuple[str, Replay, str | None]:
    """The session's full id, its replay, and the viewer's name as the scenario spells it."""
    stored = store.load(session)
    played = Replay(stored.log)
    return stored.id, played, read_viewer(played, viewer)


def seq_after(played: Replay, turn: int | None, seq: int | None) -> int | None:
    """The last event of a turn, or else the event that is named."""
    if turn is not None and seq is not None:
        raise TurnwrightError("Give a turn or a seq, not both.")
    return seq if turn is None else played.turn_span(turn).stop - 1


def replay(
    store: Store,
    session: str,
    *,
    turn: int | None = None,
    seq: int | None = None,
    viewer: str | None = GM,
) -> dict[str, Any]:
    """At the end, after a turn, or after an event. A real table's log has a story and no state."""
    if is_record(store, session):
        return timeline(store, session, turn=turn, seq=seq, viewer=viewer)
    session, played, viewer = open_session(store, session, viewer)
    state = played.state(seq_after(played, turn, seq))
    return {
        "session": session,
        "viewer": viewer,
        "rules": played.rules.ruleset.name,
        "seq": state.seq - 1,
        "events": len(played.events),
        "story": story(played, range(state.seq), viewer),
        "state": snapshot(state, viewer),
        "unplaced": list(unplaced(state)),
        "legend": legend_of(played.rules),
        "map": draw_map(state),
    }


def story(played: Replay, span: range, viewer: str | None = GM) -> list[dict[str, Any]]:
    """A sentence for each event of `span` that has one."""
    gone, told = undone(played.events[: span.stop]), []
    round = turn = 0
    for seq, event, state in played.steps():
        if seq >= span.stop:
            break
        if isinstance(event, TurnStarted | Undone):
            round, turn = event.round, event.turn
        if seq in span and (words := narrate(state, event, viewer)):
            place = {"seq": seq, "round": round, "turn": turn}
            told.append({**place, "kind": event.kind, "words": words, "undone": seq in gone})
    return told
