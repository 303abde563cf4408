"""The replayer: the state at any turn or event, from a log alone."""

from collections.abc import Iterator, Sequence

from engine.kernel.evolve import evolve
from engine.kernel.evolve.misfits import MISFITS, misfit
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.scenario.load import load_logged
from engine.words import counted
from events.errors import TurnwrightError
from events.event import Event
from events.header import OBSERVED, Header
from events.kinds.table import TurnStarted, Undone
from events.log import Log, Outcome


def undone(events: Sequence[Event]) -> set[int]:
    """The seq of every event that an undo has taken back."""
    ranges = sorted(
        (event.first, min(event.last + 1, seq))
        for seq, event in enumerate(events)
        if type(event) is Undone
    )
    gone: set[int] = set()
    reached = 0
    # An undo of an earlier command spans the undos before it, so each event is added only once.
    for first, stop in ranges:
        gone.update(range(max(first, reached), stop))
        reached = max(reached, stop)
    return gone


def fold(rules: Rulebook, events: Sequence[Event]) -> State:
    """The state after `events`, leaving out what they undo."""
    state = State.opening(rules)
    gone = undone(events)
    try:
        for event in events:
            if state.seq in gone:
                state.seq += 1
            else:
                evolve(state, event)
    except MISFITS as error:
        raise misfit(state, error) from None
    return state


def outcome_of(state: State) -> Outcome:
    return Outcome(state.winner, state.rounds, state.decisions, state.decided)


def rulebook_of(header: Header) -> Rulebook:
    if header.dice == OBSERVED:
        raise TurnwrightError(
            "This is a real table's own log: what was seen, with no rules to play it by. "
            "'replay' tells it, 'disputes' checks it, and 'results' gives its figures."
        )
    return load_logged(header.scenario)


class Replay:
    def __init__(self, log: Log) -> None:
        self.header = log.header()
        # A ruleset's own kinds of event are known once it is loaded.
        self.rules = rulebook_of(self.header)
        self.events = log.events()

    def state(self, seq: int | None = None) -> State:
        """The state just after event `seq`, as the table saw it then; by default, at the end."""
        if seq is None:
            return fold(self.rules, self.events)
        self.require(seq)
        return fold(self.rules, self.events[: seq + 1])

    def require(self, seq: int) -> None:
        if not 0 <= seq < len(self.events):
            raise TurnwrightError(
                f"There is no event {seq}: they run from 0 to {len(self.events) - 1}."
            )

    def steps(self) -> Iterator[tuple[int, Event, State]]:
        """Each event with the state just before it. Copy a state to keep it."""
        state = State.opening(self.rules)
        for seq, event in enumerate(self.events):
            yield seq, event, state
            if type(event) is Undone:
                state = fold(self.rules, self.events[: seq + 1])
                continue
            try:
                evolve(state, event)
            except MISFITS as error:
                raise misfit(state, error) from None

    def turn_span(self, turn: int) -> range:
        """The events of a turn that still counts, with anything undone in the course of it."""
        gone = undone(self.events)
        starts = [
            seq
            for seq, event in enumerate(self.events)
            if type(event) is TurnStarted and seq not in gone
        ]
        if not 1 <= turn <= len(starts):
            turns = counted(len(starts), "turn")
            raise TurnwrightError(f"There is no turn {turn}: the session has {turns}.")
        return range(starts[turn - 1], starts[turn] if turn < len(starts) else len(self.events))
