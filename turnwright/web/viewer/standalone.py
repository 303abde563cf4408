"""The viewer as a single HTML file, which needs no server and holds only what its viewer saw."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec

from engine.explain import explain
from engine.replay import Replay
from engine.state import State
from events.command import GM
from events.store import Store, StoredSession
from events.store.disk import explained
from turnwright.web.plumbing.pages import joined, packed, templates
from turnwright.web.viewer.assets import SCRIPTS
from turnwright.web.viewer.film import Camera, setting, standpoint_of
from turnwright.web.viewer.sources import SPECTATOR, stored_source


def write_standalone(
    store: Store, session: str, path: Path, *, viewer: str | None = GM, start: int | None = None
) -> None:
    """The page opens at the event `start`."""
    html = standalone(store.load(session), viewer, start)
    with explained("write", path):
        path.write_bytes(html)


def standalone(
    stored: StoredSession, viewer: str | None = GM, start: int | None = None, *, alone: bool = False
) -> bytes:
    """A GM's file can be seen as any character, unless `alone`. Others' have only their view."""
    source = stored_source(stored, viewer or SPECTATOR)
    replay = source.replay
    seer = source.eyes(State.opening(replay.rules))
    audiences = _audiences(replay) if seer == GM and not alone else [(seer, [seer or SPECTATOR])]
    reels = [_reel(replay, *audience) for audience in audiences]
    data = {"about": source.about, "setting": setting(replay.rules), "reels": reels, "start": start}
    html = templates.get_template("viewer/standalone.html").render(
        about=source.about,
        viewers=[name for reel in reels for name in reel["viewers"]],
        styles=joined("base.css", "viewer/viewer.css"),
        scripts=joined("base.js", *SCRIPTS, "viewer/standalone.js"),
        data=packed(msgspec.json.encode(data)),
    )
    return html.encode(errors="replace")


def _audiences(replay: Replay) -> list[tuple[str | None, list[str]]]:
    """Characters who see the same from start to end share one film."""
    if not replay.rules.hides_sheets:
        return [(GM, [GM])]
    histories: dict[str, list[tuple[int, object]]] = {name: [] for name in replay.rules.sheets}

    def note(seq: int, state: State) -> None:
        for name, history in histories.items():
            standpoint = standpoint_of(state, name)
            if not history or history[-1][1] != standpoint:
                history.append((seq, standpoint))

    for seq, _, state in replay.steps():
        note(seq, state)
    note(len(replay.events), replay.state())
    alike = defaultdict(list)
    for name, history in histories.items():
        alike[repr(history)].append(name)
    return [(GM, [GM]), *((names[0], names) for names in alike.values()), (None, [SPECTATOR])]


def _reel(replay: Replay, viewer: str | None, names: list[str]) -> dict[str, Any]:
    film = Camera(replay.rules, replay.events, lambda state: viewer).film(len(replay.events))
    return {"viewers": names, "film": film, "explanations": explain(replay, None, viewer)}
