"""Plays a whole table log, and says what was found in it."""

from collections.abc import Sequence
from copy import copy
from itertools import takewhile
from typing import Any

import attrs
from attrs import frozen

from engine import limits
from engine.audit.data_rules.answers import with_answers
from engine.audit.dice import DICE_RULE
from engine.audit.judge import TABLE_LOG, play, with_details
from engine.audit.misses import SCORING, misses_in
from engine.audit.open_rolls.table_dice import has_notes
from engine.audit.order import starts_fight, tie_order
from engine.audit.turns import play_in_turn
from engine.kernel.game import Game
from engine.kernel.resolution import ANSWERS, DECLINE
from engine.kernel.rulebook import Rulebook
from engine.story import narrate
from events.command import GM, Command
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.disputes import Mismatched, Overruled, Unchecked
from events.kinds.table import Asked, Refused

# It draws the lots that the log leaves open, which are marked as guesses, and never rolls a die.
SEED = b"table"
# Tracing violations to their causes plays the log again for each. This many events bound it.
_EVENTS_TO_TRACE = 250_000
# Folding an event again for an undo is about this many times quicker than playing it.
_FOLDS_IN_A_PLAY = 10
# About what it takes to try a row's open rolls.
_EVENTS_IN_A_SEARCH = 500
_FEWEST_TRIALS = 10


@frozen
class Violation:
    line: int
    rule: str
    message: str
    # The row's command in the log.
    seq: int
    # Whether the table's version stands, as the GM's ruling.
    applied: bool
    # The line of an earlier violation without which this would be none.
    follows: int | None = None


@frozen
class AuditResult:
    game: Game
    violations: list[Violation]
    # For each row that was taken on trust: its line, and each rule with what was missing.
    unchecked: list[dict[str, Any]]


def audit(
    rules: Rulebook, rows: Sequence[Command], *, apply: bool = False, no_map: bool = False
) -> AuditResult:
    rows = _with_trials([with_details(row, apply=apply, no_map=no_map) for row in rows])
    game = _Playing(rules, rows).play_on(rows)
    violations = _violations(game)
    undos = sum(row.action == "undo" for row in rows)
    work = len(game.events) * (1 + undos // _FOLDS_IN_A_PLAY)
    work += _EVENTS_IN_A_SEARCH * sum(map(_was_searched, game.events))
    plays = 0 if apply else _EVENTS_TO_TRACE // work
    causes = _causes(rules, rows, [each.line for each in violations], plays)
    traced = [attrs.evolve(each, follows=causes.get(each.line)) for each in violations]
    return AuditResult(game, traced, _unchecked(game.events))


def _with_trials(rows: Sequence[Command]) -> list[Command]:
    """The rows that may leave a roll open share the trials that one log can have."""

    def may_be_open(row: Command) -> bool:
        return bool(row.details and (row.details.result or has_notes(row.details.dice)))

    share = limits.AUDIT_TRIALS // max(sum(map(may_be_open, rows)), 1)
    trials = max(min(share, limits.TRIALS), _FEWEST_TRIALS)
    return [with_details(row, trials=trials) if may_be_open(row) else row for row in rows]


def _was_searched(event: Event) -> bool:
    if type(event) is Unchecked:
        return event.missing in ("dice", "faces")
    return type(event) is Refused and event.rule == DICE_RULE


class _Playing:
    """A log as far as it has been played."""

    def __init__(self, rules: Rulebook, rows: Sequence[Command]) -> None:
        ties = () if rules.stages else tie_order(rules, rows)
        self._rules, self._game = rules, Game(rules, SEED)
        self._played = self._undos = 0
        play(self._game, Command(GM, "begin", ties, ("by_hand", TABLE_LOG)))

    def copy(self) -> "_Playing":
        twin = copy(self)
        twin._game = self._game.copy()
        return twin

    def play_on(self, rows: Sequence[Command], until_line: int | None = None) -> Game:
        """`rows` are all of the log's. It stops before a line, and any row that this answers."""
        rules, game = self._rules, self._game
        for position, (row, *answers) in with_answers(rules, rows):
            if position < self._played:
                continue
            if until_line is not None and until_line in map(_line_of, (row, *answers)):
                break
            if starts_fight(row) and game.state.phase == "camp":
                row = row._replace(targets=tie_order(rules, rows[position + 1 :]))
            play_in_turn(game, row, answers)
            self._played = position + 1
            self._undos += row.action == "undo"
            _require_bounded(row, len(game.events), self._undos)
        return game


def _line_of(row: Command) -> int | None:
    return row.details.line if row.details else None


def _require_bounded(row: Command, events: int, undos: int) -> None:
    most = min(limits.AUDIT_EVENTS, limits.UNDOS_TIMES_EVENTS // max(undos, 1))
    if events > most:
        raise TurnwrightError(
            f"line {_line_of(row)}: the session has {events:,} events by here, "
            f"counting the turns that nobody wrote down, and the limit is {most:,}."
        )


def _rows_in(events: Sequence[Event]) -> list[tuple[int, int, list[Event]]]:
    """For each row: its line, its seq, and its command with the audit's remarks on it."""
    rows: list[tuple[int, int, list[Event]]] = []
    # Those on the turns that were ended to reach a row belong to that row.
    remarks: list[Event] = []
    waiting: list[Event] = []
    for seq, event in enumerate(events):
        if isinstance(event, Asked) and event.details and event.details.line is not None:
            remarks, waiting = [event, *waiting], []
            rows.append((event.details.line, seq, remarks))
        elif isinstance(event, Asked):
            # An answer that is implied goes on with the row before it.
            remarks = remarks if event.action in (DECLINE, ANSWERS["choice"]) else waiting
        elif isinstance(event, Overruled | Mismatched | Unchecked):
            remarks.append(event)
    return rows


def _faults_among(events: Sequence[Event]) -> list[Refused | Overruled | Mismatched]:
    return [each for each in events if isinstance(each, Refused | Overruled | Mismatched)]


def _violations(game: Game) -> list[Violation]:
    violations = []
    for line, seq, events in _rows_in(game.events):
        if faults := _faults_among(events):
            words = [
                narrate(game.state, e) or "" if isinstance(e, Mismatched) else e.message
                for e in faults
            ]
            if game.rules.resolver and any(getattr(e, "field", None) in SCORING for e in faults):
                words = [*_misses_of(game.events, seq), *words]
            applied = all(getattr(fault, "applied", type(fault) is Overruled) for fault in faults)
            violations.append(Violation(line, faults[0].rule, " ".join(words), seq, applied))
    return violations


def _misses_of(events: Sequence[Event], seq: int) -> list[str]:
    """In the row at `seq`, and the answers that break into it."""

    def is_within(event: Event) -> bool:
        return not isinstance(event, Asked) or event.action in (DECLINE, *ANSWERS.values())

    row, later = events[seq], (events[at] for at in range(seq + 1, len(events)))
    assert isinstance(row, Asked)
    return misses_in(row.actor or GM, takewhile(is_within, later))


def _unchecked(events: Sequence[Event]) -> list[dict[str, Any]]:
    return [
        {"line": line, "seq": seq, "rule": rule, "missing": missing}
        | ({"possible": True} if possible else {})
        for line, seq, remarks in _rows_in(events)
        for rule, missing, possible in dict.fromkeys(
            (e.rule, e.missing, e.possible) for e in remarks if type(e) is Unchecked
        )
    ]


def _causes(
    rules: Rulebook, rows: Sequence[Command], lines: list[int], most_plays: int
) -> dict[int, int]:
    """A violation follows from an earlier one if it goes away once that one is let stand."""
    causes: dict[int, int] = {}
    # What comes before a line is played once for it and all those after it.
    opening: _Playing | None = None
    for line in lines[:-1]:
        if line not in causes and most_plays > 0:
            most_plays -= 1
            opening = opening or _Playing(rules, rows)
            opening.play_on(rows, until_line=line)
            rows = [with_details(r, apply=True) if _line_of(r) == line else r for r in rows]
            events = opening.copy().play_on(rows).events
            left = {number for number, _, own in _rows_in(events) if _faults_among(own)}
            causes |= {n: line for n in lines if n > line and n not in left and n not in causes}
    return causes
