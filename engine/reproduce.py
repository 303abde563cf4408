"""Gives a log's inputs to today's rules, to see whether the same events come of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import NamedTuple

import attrs

from engine.audit.judge import play
from engine.kernel.evolve.misfits import MISFITS
from engine.kernel.game import Game
from engine.kernel.knowledge import witnessed
from engine.kernel.replay import Replay
from engine.kernel.state import State
from engine.story import narrate
from events.errors import LogError
from events.event import Event
from events.kinds.disputes import OptionsChanged, Overruled
from events.kinds.table import Asked, Declared, Forfeited, Refused, Undone

# What comes from outside the rules. All other events follow from these.
INPUTS = (Asked, Forfeited, OptionsChanged)


class Divergence(NamedTuple):
    """The first event at which a log and the rules part. None: that side has no more to say."""

    seq: int
    logged: Event | None
    today: Event | None


def feed(game: Game, given: Event) -> None:
    """Play one of a log's inputs."""
    if isinstance(given, Asked):
        play(game, given.command)
    else:
        game.note(given)


def reproduce(game: Game, events: Sequence[Event]) -> Divergence | None:
    """Play on from wherever `game` stands in `events`, as far as the two agree."""
    while (seq := len(game.events)) < len(events):
        if not isinstance(events[seq], INPUTS):
            return Divergence(seq, events[seq], None)
        try:
            feed(game, events[seq])
        except (*MISFITS, LogError):
            return Divergence(seq, events[seq], None)
        made = game.events[seq:]
        if made != (logged := events[seq : seq + len(made)]):
            if divergence := first_difference(seq, logged, made):
                return divergence
    return None


@contextmanager
def blaming_the_log(played: Replay) -> Iterator[None]:
    """For playing on from a log. The rules trust the state, which a forged log can make absurd."""
    try:
        yield
    except (*MISFITS, ExceptionGroup):
        if not (divergence := reproduce(Game.resume(played.header, ()), played.events)):
            raise
        raise LogError(
            f"Play cannot go on from this session, whose event {divergence.seq} is not what the "
            "rules give. 'verify' says more."
        ) from None


def first_difference(seq: int, logged: Sequence[Event], made: Sequence[Event]) -> Divergence | None:
    for offset, (old, new) in enumerate(zip_longest(logged, made)):
        if _unworded(old) != _unworded(new):
            return Divergence(seq + offset, old, new)
    return None


def _unworded(event: Event | None) -> Event | None:
    """A refusal that is only worded anew is the same refusal."""
    return attrs.evolve(event, message="") if isinstance(event, Refused | Overruled) else event


def without_bookkeeping(event: Event) -> Event:
    """Less what differs in any branch: whether a row may overrule, and the seqs in an undo."""
    if isinstance(event, Asked):
        return attrs.evolve(event, details=None)
    return attrs.evolve(event, first=0, last=0) if type(event) is Undone else event


def contrast(
    state: State,
    divergence: Divergence,
    viewer: str | None,
    *,
    log: str = "the log",
    rules: str = "the rules",
) -> str:
    """Both sides in words. `state` is that before the event at which they part."""
    _, logged, today = divergence
    if isinstance(logged, Refused) and isinstance(today, Declared):
        return f'{log} has "{_told(state, logged, viewer)}", and {rules} allow it'
    if isinstance(logged, Declared) and isinstance(today, Refused):
        return f'{log} allows it, and {rules} give "{_told(state, today, viewer)}"'
    old, new = (_told(state, event, viewer) for event in (logged, today))
    if logged is None or today is None:
        old, new = (f'"{words}"' if words else "nothing" for words in (old, new))
        return f"{log} has {old}, and {rules} give {new}"
    if old != new:
        return f'{log} has "{old}", and {rules} give "{new}"'
    was, now = witnessed(state, logged, viewer), witnessed(state, today, viewer)
    fields = [
        f"{key} {was[key]} in {log} and {now.get(key)} by {rules}"
        for key in was
        if was[key] != now.get(key)
    ]
    return f'"{old}" has ' + ("; ".join(fields) or f"other hidden values by {rules}")


def _told(state: State, event: Event | None, viewer: str | None) -> str:
    if event is None:
        return ""
    try:
        return narrate(state, event, viewer) or f"A '{event.kind}' event."
    except LogError:
        return f"A '{event.kind}' event that does not fit the scenario."
