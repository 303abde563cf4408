"""A row that broke a rule: the table's version against the rules'."""

from collections.abc import Sequence

import attrs
from msgspec import UNSET

from actors.branching.commands import BranchRefusedError
from actors.branching.following import by_the_rules, follow
from actors.branching.lines import Fork, ending_of, start_lines
from actors.branching.logged_inputs import before, faults_of, inputs, is_by_policy, line_of, stands
from engine.audit.data_rules.answers import with_answers
from engine.audit.judge import with_details
from engine.audit.turns import play_in_turn
from engine.kernel.game import Game
from engine.kernel.replay import Replay, undone
from engine.reproduce import feed
from events.command import Command
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.disputes import Mismatched
from events.kinds.table import Asked, Refused

# Each earlier violation that is tried as a cause plays the whole record again.
_MOST_CAUSES = 20


def find_violations(events: Sequence[Event]) -> dict[int, int]:
    """The seq of each row that breaks a rule, by its line."""
    rows = ((line_of(events[seq]), seq) for seq in inputs(events) if faults_of(events, seq))
    return {line: seq for line, seq in rows if line is not None}


def fork_violation(replay: Replay, point: int) -> tuple[Replay, Fork]:
    """The record as the table played it, and a fork in that record.

    All other rows stand as the table played them, whether or not the audit let them.
    """
    table, line = Replay(_as_the_table_played(replay).log()), line_of(replay.events[point])
    assert line is not None
    if line not in find_violations(table.events) and not _is_contradicted(replay, line):
        line = _cause_of(replay, line)
    seq = next(seq for seq in inputs(table.events) if line_of(table.events[seq]) == line)
    lines, row = start_lines(table, seq, {}), table.events[seq]
    unplayable = f"The table's version of line {line} cannot be played"
    if type(row) is Refused:
        raise BranchRefusedError(unplayable, row, lines.unchanged.game.state)
    if seq in undone(table.events):
        raise TurnwrightError(f"The GM took line {line} back, so neither version of it counts.")

    written = replay.events[find_violations(replay.events)[line]]
    assert isinstance(written, Asked)

    def followed_to(stop: int) -> Fork:
        return follow(
            table.events,
            range(seq, stop),
            lines,
            options={},
            choices=range(seq + 1, stop),
            first=by_the_rules(written),
        )

    alone = attrs.evolve(followed_to(seq + 1), handover=None)
    if alone.is_alike() and not all(map(stands, faults_of(table.events, seq))):
        raise TurnwrightError(f"{unplayable}: no ruling can give the result that is written.")
    if alone.is_alike() and _is_contradicted(replay, line):
        raise TurnwrightError(f"{unplayable}: write what came of it as well, such as damage=3.")
    whole = followed_to(len(table.events))
    return table, whole if _settles_something(whole) else alone


def _settles_something(made: Fork) -> bool:
    """Later rows that reach no result and no parting would only add their luck to both lines."""
    assert made.handover is not None
    if made.handover.reason == "end":
        return ending_of(made.unchanged.game, made.fight()).finished
    return made.handover.reason in ("verdict", "standing")


def _as_the_table_played(replay: Replay, but: int | None = None) -> Game:
    """The rows with every violation let stand, `but` that of one line."""
    events = replay.events
    start = min(find_violations(events).values())
    game, rows = before(replay, start), list[Command]()

    def play_rows() -> None:
        for _, (row, *answers) in with_answers(game.rules, rows):
            play_in_turn(game, row, answers)
        rows.clear()

    for seq in inputs(events, start):
        given = events[seq]
        if is_by_policy(given):
            break
        if not isinstance(given, Asked):
            play_rows()
            feed(game, given)
        elif not (given.details and given.details.implied):
            row = with_details(given.command, apply=line_of(given) != but)
            if line_of(given) != but and _contradicts_its_dice(events, seq):
                row = with_details(row, dice=(), trials=UNSET)
            rows.append(row)
    play_rows()
    return game


def _contradicts_its_dice(events: Sequence[Event], seq: int) -> bool:
    """Such a row can stand only as one without dice, on the table's word."""
    faults = faults_of(events, seq)
    return any(type(fault) is Mismatched and fault.field == "success" for fault in faults)


def _is_contradicted(replay: Replay, line: int) -> bool:
    seq = find_violations(replay.events).get(line)
    return seq is not None and _contradicts_its_dice(replay.events, seq)


def _cause_of(replay: Replay, line: int) -> int:
    """The earlier violation without which `line` is none."""
    earlier = [each for each in find_violations(replay.events) if each < line]
    for cause in reversed(earlier[-_MOST_CAUSES:]):
        faulty = find_violations(_as_the_table_played(replay, but=cause).events)
        if line in faulty and cause in faulty:
            return cause
    raise TurnwrightError(
        f"Line {line} breaks no rule once the rows before it stand as the table played them."
    )
