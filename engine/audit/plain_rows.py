"""Judges one row in a game with no data rules, where nothing can break into a command."""

from contextlib import suppress
from functools import partial

import attrs

from engine.audit import results
from engine.audit.checks import character_of, overruled, refusal_for, refusal_for_dice
from engine.audit.conditions import checks, goes_unseen, placed
from engine.audit.dice import DICE_RULE, AssumedDice, DiceAsPlayed
from engine.audit.open_rolls.picks import Picks
from engine.audit.open_rolls.search import Trial
from engine.audit.open_rolls.table_dice import TableDice, has_notes
from engine.audit.open_rolls.weighing import (
    Finding,
    Weighing,
    doubts_after,
    is_tried,
    may_stop_early,
)
from engine.audit.unknown_spots import doubts, guesses
from engine.dice import Dice, TypedDice, WrongDiceError
from engine.kernel.decide import resolve
from engine.kernel.game import Game
from engine.kernel.state import State
from engine.mechanics.lingering import dangers
from events.command import GM, Command, Details
from events.event import Event
from events.kinds.combat import Attempted, Damage, Moved, Recover, Rolled, Shrugged
from events.kinds.disputes import Doubted, Overruled, Unchecked
from events.kinds.table import Declared


def judge_plain_row(game: Game, command: Command) -> None:
    state, details = game.state, command.details
    assert details is not None
    who = character_of(command)
    found = list(checks(state, command))
    broken = [each for each in found if each.holds is False]
    if refusal := refusal_for(broken, details):
        game.commit(command, refusal)
        return
    notes = overruled(command, broken)
    unmapped = dict.fromkeys(each.rule for each in found if each.holds is None)
    notes += [Unchecked(who, "map" if details.no_map else "spot", rule) for rule in unmapped]
    finding = _over_all_throws(game, command, details)
    try:
        events, is_unchecked = _outcome(game, command, details, finding, notes)
    except WrongDiceError as error:
        game.commit(command, refusal_for_dice(broken, str(error)))
        return
    if isinstance(game, doubts.DoubtingGame):
        events = _what_is_sure(game, command, details, finding, events)

    as_played = command._replace(details=attrs.evolve(details, apply=True))
    wrong, trusted, _ = results.compare(game, as_played if is_unchecked else command, events)
    stated = [results.worked_out(state, each) for each in wrong]
    results.amend(state, command, events, stated + [t for t in trusted if t.field == "damage"])
    # With no dice the rules have no result to set against the table's, unless that is impossible.
    disputed = [w for w in wrong if not is_unchecked or not (w.applied or w.field == "success")]
    notes += [
        Unchecked(who, "spot", each.rule)
        for each in trusted
        if each.field != "at" and each.recorded != each.expected
    ]
    notes = [note for note in dict.fromkeys(notes) if note not in events]
    game.commit(command, [events[0], *notes, *events[1:], *disputed])
    for ruling in results.rulings(game, stated + trusted):
        game.note(ruling)
    for each in trusted:
        for settled in doubts.settled(game.state, each.target, each.field):
            game.note(settled)
    for doubt in doubts_after(finding, state, command, game.state) if finding else ():
        game.note(doubt)


def _what_is_sure(
    game: Game, command: Command, details: Details, finding: Finding | None, events: list[Event]
) -> list[Event]:
    """Remarks take the place of the events that depend on a spot which is only a guess."""
    state, name = game.state, command.actor
    if name == GM:
        return events
    if goes_unseen(state, command, details):
        events = events + doubts.anywhere(state, name)
        if dangers(state, state.characters[name]):
            events.append(Doubted(name, "hp", True, None, doubts.RULE))
        return events

    def outcome(layout: State) -> list[Event]:
        try:
            return _outcome(Game(game.rules, game.seed, layout), command, details, finding, [])[0]
        except WrongDiceError:
            return events

    left_out = guesses.doubtful(state, name, command.to, outcome)
    return doubts.without(state, events, left_out) + doubts.remarks(name, left_out.values())


def _over_all_throws(game: Game, command: Command, details: Details) -> Finding | None:
    """None unless the row leaves a roll open."""
    state, play = game.state, partial(_try, game, command, details)
    if not is_tried(details) or command.action == "undo":
        return None
    if not has_notes(details.dice):
        with suppress(WrongDiceError):
            _as_typed(state, command, details)
            return None
        if not may_stop_early(state, details, play):
            return None
    return Weighing(state, command, play, Picks(fills_gaps=bool(details.result))).finding()


def _try(game: Game, command: Command, details: Details, state: State, picks: Picks) -> Trial:
    try:
        events = _as_typed(state, command, details, TableDice(details.dice or (), picks))
    except WrongDiceError as error:
        return Trial(picks, str(error), {}, (), [], state)
    events, trial = picks.as_logged(events), type(game)(game.rules, game.seed, state.copy())
    trial.commit(command, events)
    found = results.mismatches(state, trial, command, events)
    return Trial(picks, None, found.right, found.disputed, events, trial.state)


def _as_found(
    game: Game, command: Command, details: Details, finding: Finding, notes: list[Event]
) -> list[Event]:
    who, fault = character_of(command), finding.trial.fault
    if (fault := finding.objection or fault) and not finding.is_right_elsewhere:
        if not details.apply:
            raise WrongDiceError(fault)
        notes.append(Overruled(who, fault, DICE_RULE))
    notes += finding.remarks(who)
    if not any(details.dice or ()):
        return _assumed(game, command, details)
    picks = finding.picks(with_gaps=True)
    dice = TableDice(details.dice or (), picks, as_played=True)
    events = _resolve(game.state, command, details, dice)
    if any(roll.is_gap for roll in picks.opened):
        made_up = [rolled for rolled, logged in picks.stand_ins if logged is None]
        known = min(map(events.index, made_up))
        decided = Attempted | Damage | Shrugged | Recover
        events[known:] = [event for event in events[known:] if not isinstance(event, decided)]
    return picks.as_logged(events)


def _outcome(
    game: Game, command: Command, details: Details, finding: Finding | None, notes: list[Event]
) -> tuple[list[Event], bool]:
    """The command's events, and whether they rest on the table's word alone."""
    state, who = game.state, character_of(command)
    if finding:
        return _as_found(game, command, details, finding, notes), finding.is_on_trust
    try:
        return _as_typed(state, command, details), False
    except WrongDiceError as error:
        if details.result and not any(details.dice or ()):
            notes.append(Unchecked(who, "dice", DICE_RULE))
            return _assumed(game, command, details), True
        for possible in guesses.with_unseen_statuses(state, command.actor):
            with suppress(WrongDiceError):
                events = _as_typed(possible, command, details)
                notes.append(Unchecked(who, "spot", DICE_RULE))
                return events, False
        if not details.apply:
            raise
        notes.append(Overruled(who, str(error), DICE_RULE))
        return _resolve(state, command, details, DiceAsPlayed(details.dice or ())), False


def _as_typed(
    state: State, command: Command, details: Details, typed: TypedDice | None = None
) -> list[Event]:
    typed = typed or TypedDice(details.dice or ())
    events = _resolve(state, command, details, typed)
    typed.check_all_used()
    return events


def _assumed(game: Game, command: Command, details: Details) -> list[Event]:
    """What comes of failing, or of succeeding if the results say so, less what dice decide."""
    failure = _resolve(game.state, command, details, AssumedDice(None))
    events = failure
    if results.compare(game, command, failure).wrong:
        events = _resolve(game.state, command, details, AssumedDice(command.actor))
    return [
        event
        for event in events
        if not isinstance(event, Rolled | Attempted)
        and (event in failure or not isinstance(event, Damage | Shrugged | Recover))
    ]


def _resolve(state: State, command: Command, details: Details, dice: Dice) -> list[Event]:
    if goes_unseen(state, command, details):
        # Nobody is known to be near, and no hazard to be crossed.
        alone = state.copy()
        for character in alone.characters.values():
            character.down = character.name != command.actor
        events = resolve(alone, placed(state, command, details), dice)
        events = [event for event in events if not isinstance(event, Moved | Damage)]
    else:
        events = resolve(state, command, dice)
    declared = events[0]
    assert type(declared) is Declared
    # An action out of turn takes nothing from whoever has the turn.
    cost = declared.amount if command.actor == state.active else 0
    return [attrs.evolve(declared, to=command.to, amount=cost), *events[1:]]
