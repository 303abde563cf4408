"""Judges one row of a table log. It goes by the command and the state alone, so it repeats."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from engine.audit import results
from engine.audit.dice import AssumedDice, DiceAsPlayed
from engine.decide import Refusal, actor_of, findings, resolve
from engine.dice import Dice, TypedDice, WrongDiceError
from engine.game import Game
from engine.state import State
from events.command import GM, Command, Details
from events.event import Event
from events.kinds.combat import Attempted, Damage, Moved, Recover, Rolled, Shrugged
from events.kinds.disputes import Overruled, Unchecked
from events.kinds.table import Declared

DICE_RULE = "core.dice_count"


class Check(NamedTuple):
    """A condition as it bears on a command. `holds` is None if it could not be checked."""

    rule: str
    holds: bool | None
    words: str
    firm: bool = False


def play(game: Game, command: Command) -> None:
    """Submit any command: a table's row is judged, and all others go straight to the rules."""
    if _is_row(game.state, command) and _is_known(game.state, command):
        _judge(game, command)
    else:
        game.submit(command)


def _is_known(state: State, command: Command) -> bool:
    return actor_of(state, command) is not None and command.action in state.rules.actions


def _is_row(state: State, command: Command) -> bool:
    return state.by_hand and command.details is not None and command.details.line is not None


def checks(state: State, command: Command) -> Iterator[Check]:
    """The conditions that `decide` goes through, and those that a table's row adds or waives."""
    details = command.details if command.details and _is_row(state, command) else Details()
    if late := _out_of_order(state, command, details.round):
        yield late
    for rule, holds, words, condition in findings(state, _placed(state, command, details)):
        if details.no_map and condition.spatial and not condition.firm:
            yield Check(rule, None, "Not checked, since the table kept no map.")
        elif not (late and rule == late.rule and not condition.firm):
            yield Check(rule, holds, words, condition.firm)


def _out_of_order(state: State, command: Command, round: int | None) -> Check | None:
    actor = state.characters.get(command.actor)
    if round is None or state.phase != "fight" or actor is None or actor.down:
        return None
    if (state.round, state.active) == (round, actor.name):
        return None
    words = (
        f"{actor.name}'s turn in round {round} has passed: it is {state.active}'s turn in round "
        f"{state.round}. The order is {', '.join(state.order)}."
    )
    return Check("core.turn_order", False, words)


def _goes_unseen(state: State, command: Command, details: Details) -> bool:
    is_move = command.action in state.rules.actions and state.rules.actions[command.action].speed
    return bool(details.no_map and is_move and command.to is None and command.actor != GM)


def _placed(state: State, command: Command, details: Details) -> Command:
    """A move that nobody mapped is taken to go somewhere close by."""
    if not _goes_unseen(state, command, details):
        return command
    here = state.characters[command.actor].at
    return command._replace(to=here and state.rules.board.nearest_free(here, [here]))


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
    notes += [Unchecked(who, "map", rule) for rule in unmapped]
    try:
        events, is_unchecked = _outcome(game, command, details, notes)
    except WrongDiceError as error:
        first = broken[0] if broken else Check(DICE_RULE, False, str(error))
        game.commit(command, Refusal(first.rule, first.words))
        return

    as_played = command._replace(details=attrs.evolve(details, apply=True))
    wrong = results.mismatches(game, as_played if is_unchecked else command, events)
    stated = [results.worked_out(state, each) for each in wrong]
    results.amend(state, command, events, stated)
    # With no dice the rules have no result to set against the table's, unless that is impossible.
    disputed = [w for w in wrong if not is_unchecked or not (w.applied or w.field == "success")]
    game.commit(command, [events[0], *notes, *events[1:], *disputed])
    for ruling in results.rulings(game, stated):
        game.note(ruling)


def _outcome(
    game: Game, command: Command, details: Details, notes: list[Event]
) -> tuple[list[Event], bool]:
    """The command's events, and whether they rest on the table's word alone."""
    state, who = game.state, None if command.actor == GM else command.actor
    typed = TypedDice(details.dice or ())
    try:
        events = _resolve(state, command, details, typed)
        typed.check_all_used()
    except WrongDiceError as error:
        if details.result and not any(details.dice or ()):
            notes.append(Unchecked(who, "dice", DICE_RULE))
            return _assumed(game, command, details), True
        if not details.apply:
            raise
        notes.append(Overruled(who, str(error), DICE_RULE))
        events = _resolve(state, command, details, DiceAsPlayed(details.dice or ()))
    return events, False


def _assumed(game: Game, command: Command, details: Details) -> list[Event]:
    """What comes of failing, or of succeeding if the results say so, less what dice decide."""
    failure = _resolve(game.state, command, details, AssumedDice(None))
    events = failure
    if results.mismatches(game, command, failure):
        events = _resolve(game.state, command, details, AssumedDice(command.actor))
    return [
        event
        for event in events
        if not isinstance(event, Rolled | Attempted)
        and (event in failure or not isinstance(event, Damage | Shrugged | Recover))
    ]


def _resolve(state: State, command: Command, details: Details, dice: Dice) -> list[Event]:
    if _goes_unseen(state, command, details):
        # Nobody is known to be near, and no hazard to be crossed.
        alone = state.copy()
        for character in alone.characters.values():
            character.down = character.name != command.actor
        events = resolve(alone, _placed(state, command, details), dice)
        events = [event for event in events if not isinstance(event, Moved | Damage)]
    else:
        events = resolve(state, command, dice)
    declared = events[0]
    assert type(declared) is Declared
    # An action out of turn takes nothing from whoever has the turn.
    cost = declared.amount if command.actor == state.active else 0
    return [attrs.evolve(declared, to=command.to, amount=cost), *events[1:]]
