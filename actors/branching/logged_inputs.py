"""A stored session as a row of inputs: who gave each, and how it fared."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.kernel.game import Game
from engine.kernel.replay import Replay, undone
from engine.reproduce import INPUTS
from events.command import Group
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.combat import Rolled
from events.kinds.disputes import Mismatched, OptionsChanged, Overruled
from events.kinds.table import Asked, Declared, Forfeited, Refused, TurnStarted

Violation = Refused | Overruled | Mismatched


def inputs(events: Sequence[Event], start: int = 0, stop: int | None = None) -> Iterator[int]:
    seqs = range(start, len(events) if stop is None else stop)
    return (seq for seq in seqs if isinstance(events[seq], INPUTS))


def caused_by(events: Sequence[Event], seq: int) -> list[Event]:
    """The input at `seq`, with all that follows from it."""
    return list(events[seq : next(inputs(events, seq + 1), len(events))])


def before(replay: Replay, seq: int) -> Game:
    return Game.resume(replay.header, replay.events[:seq])


def line_of(event: Event) -> int | None:
    """The line of a table log, if the event is one of its rows."""
    return event.details.line if isinstance(event, Asked) and event.details else None


def is_by_policy(event: Event) -> bool:
    """For any log but a live table's, where a person's command looks like a policy's."""
    if not isinstance(event, Asked):
        return isinstance(event, Forfeited)
    is_implied = event.details is not None and event.details.implied
    return event.actor is not None and line_of(event) is None and not is_implied


def faults_of(events: Sequence[Event], seq: int) -> list[Violation]:
    """What an audit holds against the row at `seq`."""
    found = caused_by(events, seq) if line_of(events[seq]) is not None else []
    return [event for event in found if isinstance(event, Violation)]


def stands(fault: Violation) -> bool:
    """Whether the log has the table's version."""
    return fault.applied if isinstance(fault, Mismatched) else isinstance(fault, Overruled)


def faces_of(events: Sequence[Event], seq: int) -> tuple[Group, ...]:
    """The dice thrown for the command at `seq`, even if it was refused."""
    given = events[seq]
    if isinstance(given, Asked) and given.details and given.details.dice:
        return given.details.dice
    return tuple(event.faces for event in caused_by(events, seq) if type(event) is Rolled)


def _can_change(given: Event) -> bool:
    is_opening = type(given) is Declared and given.action == "begin"
    return not is_opening and type(given) is not OptionsChanged


def find_point(replay: Replay, start: int, *, rolling: bool = False) -> int:
    """The first command from `start` on; if `rolling`, the first in that turn to throw dice."""
    events, gone = replay.events, undone(replay.events)
    commands = (seq for seq in inputs(events, start) if _can_change(events[seq]))
    point = next((seq for seq in commands if seq == start or seq not in gone), None)
    if point is None:
        raise TurnwrightError("No command was given from there on, so there is none to change.")
    if not rolling:
        return point
    for seq in takewhile(lambda s: type(events[s]) is not TurnStarted, range(point, len(events))):
        if isinstance(events[seq], Asked) and (seq == point or seq not in gone):
            if faces_of(events, seq):
                return seq
    raise TurnwrightError("Nobody rolled from there to the end of the turn, so no dice can change.")
