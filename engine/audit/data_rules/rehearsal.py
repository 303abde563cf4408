"""Plays a row under data rules: for good, or on a copy and with its answers, to see how it goes."""

import copy
from typing import NamedTuple

import attrs

from engine.audit.data_rules import reactions
from engine.audit.data_rules.answers import ROLL, answering
from engine.audit.data_rules.row_dice import LotsOnly, RowDice
from engine.audit.data_rules.written import Written
from engine.audit.misses import SCORING
from engine.audit.open_rolls.picks import Picks
from engine.audit.open_rolls.table_dice import has_notes
from engine.audit.unknown_spots.doubts import DoubtingGame
from engine.kernel.decide import check, resolve
from engine.kernel.game import Game
from engine.kernel.state import State
from events.command import GM, Command, Details
from events.event import Event
from events.kinds.table import Declared


class Rehearsal(NamedTuple):
    game: Game
    # What became of the row's dice.
    row: Written
    # The answers that came up, in order, and those that did not.
    taken: list[Command]
    left: list[Command]


def at_the_table(game: Game, state: State | None = None) -> Game:
    """The game as an audit plays it, with no dice of its own. Or another, to try from `state`."""
    table = DoubtingGame(game.rules, game.seed, state.copy() if state else game.state)
    table.dice = LotsOnly(game.seed)
    if state is None:
        table.events, table.dice.counters = game.events, game.dice.counters
    return table


def as_written(command: Command) -> Written:
    details = command.details or Details()
    row = Written(command.actor, command.action, details.line, list(details.dice or ()))
    row.picks = Picks() if has_notes(row.groups) else None
    row.is_scored = any(each.field in SCORING for each in details.result)
    if command.action == ROLL and row.groups:
        row.missing = "asked"
    elif details.line is not None and command.actor != GM and command.action not in ("end", ROLL):
        row.missing = "fault"
    return row


def resolved(state: State, command: Command, dice: RowDice) -> list[Event]:
    """Its events, as far as the first offer."""
    if dice.row.is_forced:
        state = reactions.as_if_offered(state, command)
    declared, *events = resolve(state, command, dice)
    assert type(declared) is Declared
    # An action out of turn takes nothing from whoever has the turn.
    cost = declared.amount if command.actor == state.active else 0
    return [attrs.evolve(declared, amount=cost), *events]


def rehearse(
    game: Game, state: State, command: Command, row: Written, *, in_any_order: bool = False
) -> Rehearsal:
    trial, dice = at_the_table(game, state), RowDice(copy.deepcopy(row))
    trial.commit(command, resolved(trial.state, command, dice))
    rows, taken = [*dice.finish()], []
    waiting = list((command.details and command.details.answers) or ())
    while answer := answering(trial.state, waiting, in_any_order=in_any_order):
        details = answer.details or Details()
        taken += [answer] * (details.line is not None)
        if found := _answer(trial.state, answer, details):
            trial.commit(answer, found[0])
            rows += found[1]
    own = next((each for each in rows if each.line == row.line), dice.row)
    return Rehearsal(trial, own, taken, waiting)


def _answer(
    state: State, answer: Command, details: Details
) -> tuple[list[Event], list[Written]] | None:
    """Its events, and the rows that it finishes. None if it is going to be refused."""
    if check(state, answer):
        return None
    dice = RowDice(own := as_written(answer))
    if details.result and not any(own.groups):
        own.assumed = "success"
    elif details.result and own.picks:
        own.picks.fills_gaps = True
    events, rows = resolved(state, answer, dice), dice.finish()
    is_refused = own.is_senseless or (own.fault and not details.apply)
    return None if is_refused and details.line is not None else (events, rows)
