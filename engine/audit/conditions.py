"""Which of a row's conditions hold, which fail, and which cannot be checked."""

from collections.abc import Iterator

from engine.audit.checks import Check
from engine.audit.data_rules import areas, reactions
from engine.audit.data_rules.answers import ROLL, is_answer
from engine.audit.data_rules.unwritten import other_pasts
from engine.audit.unknown_spots import guesses
from engine.kernel.decide import condition_result, condition_results
from engine.kernel.mechanic import Condition
from engine.kernel.state import State
from events.command import GM, Command, Details

_NO_SPOT = "Not checked, since it depends on a spot that the table has not given."
_NO_MAP = "Not checked, since the table kept no map."
UNWRITTEN = "Not checked, since it depends on a roll that nobody wrote down."


def is_row(state: State, command: Command) -> bool:
    return state.by_hand and command.details is not None and command.details.line is not None


def checks(state: State, command: Command) -> Iterator[Check]:
    """The conditions that `decide` goes through, and those that a table's row adds or waives."""
    details = command.details if command.details and is_row(state, command) else Details()
    if details.line is None or state.rules.resolver is None:
        yield from _usual_checks(state, command, details)
        return
    no_spot = _NO_MAP if details.no_map else _NO_SPOT
    if reactions.is_unoffered(state, command):
        for reason in reactions.reasons(state, command, details.no_map):
            yield reason._replace(words=reason.words or no_spot)
        return
    if command.action == ROLL and not (state.offer and state.offer.asks == "dice"):
        yield Check("core.offer", False, f"No roll is due as {command.actor}'s turn starts.", True)
        return
    found = list(_usual_checks(state, command, details))
    yield from found
    makes_sense = all(each.holds or not each.firm for each in found)
    if makes_sense and (caught := areas.caught_by(state, command, details.no_map)):
        yield Check(areas.RULE, caught.holds, caught.words or no_spot)


def _usual_checks(state: State, command: Command, details: Details) -> Iterator[Check]:
    if late := _out_of_order(state, command, details.round):
        yield late
    from_table, extremes = details.line is not None, None
    for rule, holds, words, condition in condition_results(state, placed(state, command, details)):
        if condition.firm:
            yield Check(rule, holds, words, True)
        elif condition.spatial and details.no_map:
            yield Check(rule, None, _NO_MAP)
        elif condition.spatial and from_table and guesses.unplaced(state):
            extremes = extremes or guesses.Extremes(state, command)
            sure = extremes.condition_result(condition)
            yield Check(sure.rule, sure.holds, sure.words) if sure else Check(rule, None, _NO_SPOT)
        elif not holds and from_table and _might_hold(state, command, condition):
            yield Check(rule, None, _NO_SPOT)
        elif not holds and from_table and _holds_in_another_past(state, command, condition):
            yield Check(rule, None, UNWRITTEN)
        elif not (late and rule == late.rule):
            yield Check(rule, holds, words)


def _out_of_order(state: State, command: Command, round: int | None) -> Check | None:
    actor = state.characters.get(command.actor)
    if round is None or state.phase != "fight" or actor is None or actor.down:
        return None
    if is_answer(state.rules, command) or state.offer:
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


def _holds_in_another_past(state: State, command: Command, condition: Condition) -> bool:
    pasts = other_pasts(state) if state.rules.resolver else ()
    found = (condition_result(other, command, condition) for _, other in pasts)
    return any(each is None or each.holds for each in found)
