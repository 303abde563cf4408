"""A session's events as one character or a spectator saw them, as a file."""

import msgspec

from engine.kernel.knowledge import board_as_seen, snapshot, witnessed
from engine.kernel.replay import Replay
from engine.kernel.state import State


def export_view(session: str, played: Replay, viewer: str | None) -> bytes:
    """JSON Lines: how things stood at the start, and then each event."""
    start = State.opening(played.rules)
    opening = {
        "turnwright_view": 1,
        "session": session,
        "viewer": viewer,
        "verifiable": False,
        "note": f"Only what {viewer or 'a spectator'} knew. It cannot be verified or imported.",
        "rules": played.rules.ruleset.name,
        "board": board_as_seen(start, viewer),
        "state": snapshot(start, viewer),
    }
    seen = [{"seq": seq, **witnessed(state, event, viewer)} for seq, event, state in played.steps()]
    return msgspec.json.Encoder().encode_lines([opening, *seen])
