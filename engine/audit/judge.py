"""Judges one row of a table log. It goes by the command and the state alone, so it repeats."""

from contextlib import suppress
from typing import Any

import attrs

from engine.audit import data_rows, doubts, guesses, results
from engine.audit.conditions import Check, checks, goes_unseen, is_row, placed
from engine.audit.dice import DICE_RULE, AssumedDice, DiceAsPlayed
from engine.audit.rehearsal import at_the_table
from engine.dice import Dice, TypedDice, WrongDiceError
from engine.kernel.decide import Refusal, actor_of, resolve
from engine.kernel.game import Game
from engine.kernel.state import State
from engine.mechanics.lingering import dangers
from events.command import GM, Command, Details
from events.event import Event
from events.kinds.combat import Attempted, Damage, Moved, Recover, Rolled, Shrugged
from events.kinds.disputes import Doubted, Overruled, Unchecked
from events.kinds.table import Declared

# Among the words of the command that begins an audit.
TABLE_LOG = "table_log"


def play(game: Game, command: Command) -> None:
    """Submit any command: a table's row is judged, and all others go straight to the rules."""
    state = game.state
    judged = is_row(state, command) and _is_known(state, command)
    table, is_audits = game, judged or _leads_to_a_row(state, command)
    details, has_stack = command.details or Details(), state.rules.resolver is not None
    if is_audits and has_stack:
        table = at_the_table(game)
    elif is_audits and state.rules.revision >= 2:
        table = doubts.DoubtingGame.sharing(game)
    if not judged and has_stack and is_audits and command.actor != GM:
        data_rows.play_implied(table, command)
    elif (
        judged
        and has_stack
        and command.action != "undo"
        and not goes_unseen(state, command, details)
    ):
        data_rows.judge(table, command, details)
    elif judged:
        _judge(table, command)
    else:
        table.submit(command)
    game.state = table.state


def with_details(command: Command, **changes: Any) -> Command:
    return command._replace(details=attrs.evolve(command.details or Details(), **changes))


def _leads_to_a_row(state: State, command: Command) -> bool:
    """An audit begins the session, and ends the turns that nobody wrote down, giving the round."""
    if command.action == "begin":
        return TABLE_LOG in command.using
    details = command.details or Details()
    return state.by_hand and details.implied and details.round is not None


def _is_known(state: State, command: Command) -> bool:
    return actor_of(state, command) is not None and command.action in state.rules.actions


def _judge(game: Game, command: Command) -> None:
    state, details = game.state, command.details
    assert details is not None
    who = None if command.actor == GM else command.actor
    found = list(checks(state, command))
    broken = [each for each in found if each.holds is False]
    if broken and (not details.apply or any(each.firm for each in broken)):
        game.commit(command, Refusal(broken[0].rule, broken[0].words))
        return
    notes: list[Event] = [Overruled(who, each.words, each.rule) for each in broken]
    unmapped = dict.fromkeys(each.rule for each in found if each.holds is None)
    notes += [Unchecked(who, "map" if details.no_map else "spot", rule) for rule in unmapped]
    try:
        events, is_unchecked = _outcome(game, command, details, notes)
    except WrongDiceError as error:
        first = broken[0] if broken else Check(DICE_RULE, False, str(error))
        game.commit(command, Refusal(first.rule, first.words))
        return
    if isinstance(game, doubts.DoubtingGame):
        events = _what_is_sure(game, command, details, events)

    as_played = with_details(command, apply=True)
    wrong, trusted = results.compare(game, as_played if is_unchecked else command, events)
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


def _what_is_sure(
    game: Game, command: Command, details: Details, events: list[Event]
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
            return _outcome(Game(game.rules, game.seed, layout), command, details, [])[0]
        except WrongDiceError:
            return events

    left_out = guesses.doubtful(state, name, command.to, outcome)
    return doubts.without(state, events, left_out) + doubts.remarks(name, left_out.values())


def _outcome(
    game: Game, command: Command, details: Details, notes: list[Event]
) -> tuple[list[Event], bool]:
    """The command's events, and whether they rest on the table's word alone."""
    state, who = game.state, None if command.actor == GM else command.actor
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


def _as_typed(state: State, command: Command, details: Details) -> list[Event]:
    typed = TypedDice(details.dice or ())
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
