"""Which of a row's conditions hold, which fail, and which cannot be checked."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.audit import guesses
from engine.kernel.decide import condition_result, condition_results
from engine.kernel.mechanic import Condition
from engine.kernel.state import State
from events.command import GM, Command, Details

_NO_SPOT = "Not checked, since it depends on a spot that the table has not given."


class Check(NamedTuple):
    """A condition as it bears on a command. `holds` is None if it could not be checked."""

    rule: str
    holds: bool | None
    words: str
    firm: bool = False


def is_row(state: State, command: Command) -> bool:
    return state.by_hand and command.details is not None and command.details.line is not None


def checks(state: State, command: Command) -> Iterator[Check]:
    """The conditions that `decide` goes through, and those that a table's row adds or waives."""
    details = command.details if command.details and is_row(state, command) else Details()
    if late := _out_of_order(state, command, details.round):
        yield late
    from_table, extremes = details.line is not None, None
    for rule, holds, words, condition in condition_results(state, placed(state, command, details)):
        if condition.firm:
            yield Check(rule, holds, words, True)
        elif condition.spatial and details.no_map:
            yield Check(rule, None, "Not checked, since the table kept no map.")
        elif condition.spatial and from_table and guesses.unplaced(state):
            extremes = extremes or guesses.Extremes(state, command)
            sure = extremes.condition_result(condition)
            yield Check(sure.rule, sure.holds, sure.words) if sure else Check(rule, None, _NO_SPOT)
        elif not holds and from_table and _might_hold(state, command, condition):
            yield Check(rule, None, _NO_SPOT)
        elif not (late and rule == late.rule):
            yield Check(rule, holds, words)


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


def goes_unseen(state: State, command: Command, details: Details) -> bool:
    is_move = command.action in state.rules.actions and state.rules.actions[command.action].speed
    return bool(details.no_map and is_move and command.to is None and command.actor != GM)


def placed(state: State, command: Command, details: Details) -> Command:
    """A move that nobody mapped is taken to go somewhere close by."""
    if not goes_unseen(state, command, details):
        return command
    mover = state.characters[command.actor]
    board, here = state.rules.board.for_size(mover.sheet.size), mover.at
    return command._replace(to=here and board.nearest_free(here, [here]))


def _might_hold(state: State, command: Command, condition: Condition) -> bool:
    at_best = guesses.at_best(state, command.actor)
    best = at_best and condition_result(at_best, command, condition)
    return bool(best and best.holds)
