"""Divides a log into steps, and finds those that someone asks about."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.kernel.acquaintance import met
from engine.kernel.knowledge import asked_in_secret, knows_sheets
from engine.kernel.replay import Replay, undone
from engine.reproduce import INPUTS
from engine.typed_text import known_name
from events.command import GM
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.table import Asked, FightEnded, TurnStarted, Undone


class Step(NamedTuple):
    """A command or the start of a turn, at `seq`, with all that follows up to `stop`."""

    seq: int
    stop: int
    round: int
    turn: int
    who: str
    # The line of a table log.
    line: int | None
    undone: bool


def find_steps(events: Sequence[Event]) -> list[Step]:
    gone, steps = undone(events), []
    round = turn = 0
    for seq, event in enumerate(events):
        if isinstance(event, TurnStarted | Undone):
            round, turn = event.round, event.turn
        elif isinstance(event, FightEnded):
            round = 0
        if isinstance(event, (*INPUTS, TurnStarted)):
            line = event.details.line if isinstance(event, Asked) and event.details else None
            who = getattr(event, "actor", None) or GM
            steps.append(Step(seq, len(events), round, turn, who, line, seq in gone))
    return [s._replace(stop=after.seq) for s, after in pairwise(steps)] + steps[-1:]


def steps_seen(replay: Replay, viewer: str | None) -> list[Step]:
    """One that would betray a secret offer becomes part of the step before it."""
    steps = find_steps(replay.events)
    if viewer == GM or not (replay.rules.resolver and replay.rules.hides_sheets):
        return steps
    secret = {
        seq
        for seq, event, state in replay.steps()
        if (asked := asked_in_secret(event, state.offer)) and not knows_sheets(state, viewer)(asked)
    }
    seen: list[Step] = []
    for step in steps:
        seen.append(seen.pop()._replace(stop=step.stop) if seen and step.seq in secret else step)
    return seen


def select_steps(
    replay: Replay,
    *,
    turn: int | None = None,
    seq: int | None = None,
    line: int | None = None,
    round: int | None = None,
    who: str | None = None,
    viewer: str | None = GM,
) -> list[Step]:
    """Those that fit all that is given. It is an error if none does."""
    steps = steps_seen(replay, viewer)
    if turn is not None:
        span = replay.turn_span(turn)
        steps = [step for step in steps if step.seq in span]
    if seq is not None:
        replay.require(seq)
        steps = [step for step in steps if step.seq <= seq < step.stop]
    if line is not None:
        lines = [step.line for step in steps if step.line is not None]
        if line not in lines:
            held = f"its rows are on lines {lines[0]} to {lines[-1]}" if lines else "it has no rows"
            raise TurnwrightError(f"Line {line} is no row of this session's table log: {held}.")
        steps = [step for step in steps if step.line == line]
    if round is not None:
        last = max((step.round for step in steps), default=0)
        if not (steps := [step for step in steps if step.round == round]):
            raise TurnwrightError(f"There is no round {round}: the last is {last}.")
    if who is not None:
        names = replay.rules.sheets if viewer == GM else met(replay.state(), viewer)
        who = known_name(who, [*names, GM], "character")
        steps = [step for step in steps if step.who == who]
    if not steps:
        raise TurnwrightError(f"{who or 'The session'} has no action there.")
    return steps
