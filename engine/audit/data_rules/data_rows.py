"""Judges one row under data rules. Offers may break into it, so it is rehearsed first."""

import copy

from engine.audit.checks import Check, character_of, overruled, refusal_for, refusal_for_dice
from engine.audit.conditions import UNWRITTEN, checks
from engine.audit.data_rules.matching_dice import best_reading, over_all_throws
from engine.audit.data_rules.rehearsal import as_written, resolved
from engine.audit.data_rules.row_dice import RowDice
from engine.audit.data_rules.standing_results import rest_of_results, weigh_results
from engine.audit.data_rules.unwritten import other_pasts
from engine.audit.data_rules.written import Written
from engine.audit.dice import DICE_RULE, AssumedDice
from engine.audit.open_rolls.table_dice import has_notes
from engine.audit.open_rolls.weighing import (
    Finding,
    doubts_after,
)
from engine.audit.unknown_spots import doubts, guesses
from engine.kernel.decide import check, events_of
from engine.kernel.game import Game
from engine.kernel.resolution import ANSWERS
from engine.kernel.state import State
from events.command import GM, Command, Details
from events.event import Event
from events.kinds.combat import Damage
from events.kinds.disputes import Overruled, Unchecked


def play_implied(game: Game, command: Command) -> None:
    """What the audit plays for nobody: the end of a turn, or an answer that was not written."""
    if refusal := check(game.state, command):
        game.commit(command, refusal)
        return
    offer, notes = game.state.offer, list[Event]()
    if offer and command.action == ANSWERS["choice"]:
        notes.append(Unchecked(command.actor, "choice", offer.rules[0]))
    _commit(game, game.state, command, as_written(command), notes)


def judge_data_row(game: Game, command: Command, details: Details) -> None:
    who = character_of(command)
    past, state = _past_that_fits(game, command, details)
    found = list(checks(state, command))
    broken = [each for each in found if each.holds is False]
    if refusal := refusal_for(broken, details):
        game.commit(command, refusal)
        return
    notes = overruled(command, broken)
    notes += [
        Unchecked(who, _lacking(each, details), each.rule) for each in found if each.holds is None
    ]
    notes += [Unchecked(who, "earlier roll", event.rule) for event in past]  # type: ignore[attr-defined]

    row, trial = best_reading(game, state, command, details)
    finding = over_all_throws(game, state, command, row, trial)
    if finding and row.picks:
        row, trial = best_reading(game, state, command, details, finding.picks(with_gaps=False))
    notes += finding.remarks(who) if finding else ()
    if row.assumed and not (finding and finding.has_gaps):
        notes.append(Unchecked(who, "dice", DICE_RULE))
    fault, is_senseless = trial.row.fault or (finding and finding.objection), trial.row.is_senseless
    if fault:
        row.is_excused = True
        if not is_senseless and _dice_rest_on_a_guess(state, command, row, finding):
            notes.append(Unchecked(who, "map" if details.no_map else "spot", DICE_RULE))
        elif details.apply and not is_senseless:
            notes.append(Overruled(who, fault, DICE_RULE))
        else:
            game.commit(command, refusal_for_dice(broken, fault))
            return
    notes += _leave_out_hazards(state, command, row)
    is_on_trust = bool(row.assumed or (finding and finding.is_on_trust))
    notes += weigh_results(state, command, row, trial, is_on_trust=is_on_trust)
    notes += doubts_after(finding, state, command, trial.game.state) if finding else ()
    _commit(game, state, command, row, [*dict.fromkeys(notes), *past])


def _lacking(unchecked: Check, details: Details) -> str:
    return "earlier roll" if unchecked.words == UNWRITTEN else "map" if details.no_map else "spot"


def _past_that_fits(game: Game, command: Command, details: Details) -> tuple[list[Event], State]:
    """A row that is right only if an unwritten roll went the other way shows that it did."""

    def fits(state: State) -> bool:
        if any(c.holds is False or c.words == UNWRITTEN for c in checks(state, command)):
            return False
        trial = best_reading(game, state, command, details)[1]
        return not (trial.row.fault or trial.left)

    pasts = list(other_pasts(game.state))
    if pasts and not fits(game.state):
        for events, state in pasts:
            if fits(state):
                return events, state
    return [], game.state


def _dice_rest_on_a_guess(
    state: State, command: Command, row: Written, finding: Finding | None
) -> bool:
    """Whether the rules look at a spot that the table never gave, before its dice go wrong."""
    if finding and (finding.objection or finding.is_right_elsewhere or has_notes(row.groups)):
        return finding.is_right_elsewhere
    dice, no_map = RowDice(copy.deepcopy(row)), command.details and command.details.no_map
    names = list(state.characters if no_map else guesses.unplaced(state))
    looked = guesses.looks_at(state, names, lambda unknown: resolved(unknown, command, dice))
    return looked and not dice.row.fault


def _leave_out_hazards(state: State, command: Command, row: Written) -> list[Event]:
    if command.actor == GM or not state.rules.actions[command.action].speed:
        return []

    def outcome(layout: State) -> list[Event]:
        events = events_of(layout, command, AssumedDice(None))
        return [event for event in events if type(event) is Damage]

    left_out = guesses.doubtful(state, command.actor, command.to, outcome).values()
    row.left_out = tuple(event.rule for event in left_out if type(event) is Damage)
    return doubts.remarks(command.actor, left_out)


def _commit(game: Game, state: State, command: Command, row: Written, notes: list[Event]) -> None:
    dice = RowDice(row)
    declared, *events = resolved(state, command, dice)
    game.commit(command, [declared, *notes, *events])
    for finished in dice.finish():
        for event in rest_of_results(game, finished):
            game.note(event)
