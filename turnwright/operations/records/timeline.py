"""One session of a real log, told moment by moment. It needs no map."""

from typing import Any

import attrs
import msgspec

from engine.kernel.viewers import SPECTATOR
from engine.records.campaign import Moment, moments_of, names_in, part_of
from engine.records.checks import checks_of
from engine.records.story import tell
from engine.typed_text import quoted
from engine.words import counted
from events.command import GM
from events.errors import TurnwrightError, suggestion
from events.kinds.records import RoundSeen, TurnSeen
from events.store import Store, StoredSession
from turnwright.operations.records.stored import merged_names


def timeline(
    store: Store,
    session: str,
    *,
    turn: int | None = None,
    seq: int | None = None,
    viewer: str | None = GM,
) -> dict[str, Any]:
    """Up to the end of `turn`, or to `seq`. Only the GM sees what was secret."""
    if turn is not None and seq is not None:
        raise TurnwrightError("Give a turn or a seq, not both.")
    stored = store.load(session)
    moments, viewer = _as_seen(stored, viewer)
    story, events = _story(moments), len(stored.log.lines)
    if seq is not None:
        if not 0 <= seq < events:
            raise TurnwrightError(f"There is no event {seq}: they run from 0 to {events - 1}.")
        story = [line for line in story if line["seq"] <= seq]
    if turn is not None:
        turns = [line["turn"] for line in story if line["kind"] == TurnSeen.kind]
        if turn not in turns:
            marked = counted(len(turns), "turn")
            raise TurnwrightError(f"There is no turn {turn}: the log marks {marked} here.")
        story = [line for line in story if line["turn"] <= turn]
    part = part_of(stored.log.header())
    assert part
    return {
        "session": stored.id,
        "run": stored.run.id,
        "name": stored.run.scenario,
        "viewer": viewer,
        "format": part.format,
        "title": part.title or f"Evening {part.evening}",
        "seq": story[-1]["seq"] if story else 0,
        "events": events,
        "secrets_left_out": events - len(moments),
        "story": story,
    }


def explain_moments(
    store: Store, session: str, viewer: str | None, who: str | None, **place: int | None
) -> list[dict[str, Any]]:
    """The lines of the story that fit all that is given: a `seq`, a `turn`, a `round`, `who`."""
    wanted = {key: value for key, value in place.items() if value is not None}
    lines = [
        line
        for line in timeline(store, session, viewer=viewer)["story"]
        if wanted.items() <= line.items()
        and (who is None or who.casefold() in map(str.casefold, line["names"]))
    ]
    if not lines:
        raise TurnwrightError("Nothing in this session fits. 'replay' numbers its events.")
    return lines


def export_timeline(stored: StoredSession, viewer: str | None) -> bytes | None:
    """What was not secret, as JSON Lines. None for the GM, who is given the log itself."""
    moments, viewer = _as_seen(stored, viewer)
    if viewer == GM:
        return None
    opening = {
        "turnwright_view": 1,
        "session": stored.id,
        "viewer": viewer,
        "verifiable": False,
        "note": "Only what was not secret. It cannot be verified or imported.",
    }
    lines = [{"seq": seq, "kind": seen.kind, **attrs.asdict(seen)} for _, seq, seen in moments]
    return msgspec.json.Encoder().encode_lines([opening, *lines])


def _as_seen(stored: StoredSession, viewer: str | None) -> tuple[list[Moment], str | None]:
    """Even a roller may not have seen a blind roll, so all but the GM see the same."""
    merged = merged_names(stored.run)
    is_gm = viewer is not None and viewer.upper() == GM
    moments = list(moments_of(stored.id, stored.log, merged, secrets=is_gm))
    if is_gm or viewer is None or viewer.casefold() == SPECTATOR:
        return moments, GM if is_gm else None
    names = {name: name for moment in moments for name in names_in(moment.seen)} | merged
    if known := [
        name for written, name in names.items() if written.casefold() == viewer.casefold()
    ]:
        return moments, known[0]
    hint = suggestion(viewer, [SPECTATOR, *names])
    raise TurnwrightError(f"there is no character {quoted(viewer)} to see it as. {hint}")


def _story(moments: list[Moment]) -> list[dict[str, Any]]:
    checks = {check.moment.seq: check for check in checks_of(moments, {})}
    story, round, turn, fight = [], 0, 0, None
    for _, seq, seen in moments:
        if isinstance(seen, RoundSeen | TurnSeen):
            round, turn = seen.round, seen.turn
        elif seen.fight != fight:
            round = 0
        fight, check = seen.fight, checks.get(seq)
        story.append(
            {
                "seq": seq,
                "round": round,
                "turn": turn,
                "kind": seen.kind,
                "words": tell(seen),
                "undone": False,
                "fight": fight,
                "time": seen.time,
                "where": seen.where,
                "secret": seen.secret,
                "names": names_in(seen),
                "check": check and {"verdict": check.verdict, "why": check.words},
            }
        )
    return story
