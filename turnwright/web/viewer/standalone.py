"""The viewer as a single HTML file, which needs no server and holds only what its viewer saw."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec

from engine.explain import explain
from engine.kernel.acquaintance import met
from engine.kernel.replay import Replay
from engine.kernel.state import State
from engine.kernel.viewers import file_name, file_warning, read_viewer, viewer_word, whose_view
from events.command import GM
from events.output import write_file
from events.store import Store, StoredSession
from turnwright.web.plumbing.pages import joined, packed, templates
from turnwright.web.viewer.assets import SCRIPTS
from turnwright.web.viewer.replay_frames import FrameReader, setting, standpoint_of
from turnwright.web.viewer.sources import about_stored, viewers_on_offer


def write_standalone(
    store: Store, session: str, path: Path, *, viewer: str | None = GM, start: int | None = None
) -> Path:
    """The page opens at the event `start`. If `path` is a folder, it is named for its view."""
    stored = store.load(session)
    html = standalone(stored, viewer, start)
    if path.is_dir():
        path /= file_name(stored.id, read_viewer(Replay(stored.log), viewer), ".html")
    write_file(path, html)
    return path


def standalone(
    stored: StoredSession, viewer: str | None = GM, start: int | None = None, *, alone: bool = False
) -> bytes:
    """A GM's file can be seen as any character, unless `alone`. Others' have only their view."""
    replay = Replay(stored.log)
    viewer = read_viewer(replay, viewer)
    viewers = viewers_on_offer(replay, GM) if viewer == GM and not alone else [viewer_word(viewer)]
    data = {
        "about": about_stored(stored, replay.rules, viewer),
        "setting": setting(State.opening(replay.rules), viewer),
        "views": [_view(stored, replay, words) for words in _audiences(replay, viewers)],
        "start": start,
    }
    html = templates.get_template("viewer/standalone.html").render(
        about=data["about"],
        viewers=viewers,
        whose_view=whose_view(viewer),
        warning=file_warning(viewer),
        styles=joined("base.css", "viewer/viewer.css"),
        scripts=joined("base.js", *SCRIPTS, "viewer/standalone.js"),
        data=packed(msgspec.json.encode(data)),
    )
    return html.encode(errors="replace")


def _audiences(replay: Replay, viewers: list[str]) -> list[list[str]]:
    """Those who see the same from start to end share one set of frames."""
    if len(viewers) == 1:
        return [viewers]
    names = {word: read_viewer(replay, word) for word in viewers if word != GM}
    histories: dict[str, list[tuple[int, object]]] = {word: [] for word in names}

    def note(seq: int, state: State) -> None:
        for word, history in histories.items():
            standpoint = standpoint_of(state, names[word])
            if not history or history[-1][1] != standpoint:
                history.append((seq, standpoint))

    for seq, _, state in replay.steps():
        note(seq, state)
    note(len(replay.events), replay.state())
    alike = defaultdict(list)
    for word, history in histories.items():
        alike[repr(history)].append(word)
    return [[GM], *alike.values()]


def _view(stored: StoredSession, replay: Replay, viewers: list[str]) -> dict[str, Any]:
    viewer = read_viewer(replay, viewers[0])
    frames = FrameReader(replay.rules, replay.events, lambda state: viewer).read(len(replay.events))
    return {
        "viewers": viewers,
        "met": [viewer_word(name) for name in met(replay.state(), GM if viewer == GM else None)],
        "about": about_stored(stored, replay.rules, viewer),
        "frames": frames,
        "explanations": explain(replay, None, viewer),
    }
