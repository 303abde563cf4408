"""Reads whose view is asked for, and says whose view a page or a file is."""

import re
from contextlib import suppress

from engine.kernel.acquaintance import met
from engine.kernel.replay import Replay
from engine.typed_text import known_name, quoted
from events.command import GM
from events.errors import TurnwrightError, suggestion

SPECTATOR = "spectator"


def read_viewer(replay: Replay, text: str | None) -> str | None:
    """A character's name as the scenario spells it, `GM`, or None for a spectator."""
    if text is None or text == SPECTATOR:
        return None
    names = [*replay.rules.sheets, GM]
    with suppress(TurnwrightError):
        return known_name(text, names, "character")
    if text.casefold() == SPECTATOR:
        return None
    # A player may be looking on, so the hint keeps to those whom everyone has met.
    hint = suggestion(text, [SPECTATOR, *met(replay.state(), None)])
    raise TurnwrightError(f"there is no character {quoted(text)} to see it as. {hint}")


def viewer_word(viewer: str | None) -> str:
    """The text that `read_viewer` reads as this viewer."""
    return viewer.upper() if viewer == SPECTATOR else viewer or SPECTATOR


def whose_view(viewer: str | None) -> str:
    return {GM: "the GM's view", None: "a spectator's view"}.get(viewer, f"{viewer}'s view")


def file_warning(viewer: str | None) -> str:
    if viewer == GM:
        return "It holds the GM's secrets, so keep it from the players."
    return f"It holds only {whose_view(viewer)}."


def file_name(session: str, viewer: str | None, suffix: str) -> str:
    if viewer == GM:
        return f"{session}-GM-secrets{suffix}"
    name = "-".join(re.findall(r"\w+", viewer or SPECTATOR))[:50]
    return f"{session}-as-{name or 'a-character'}{suffix}"
