"""Hands a row of a table log to its judge. Only the command and the state count, so it repeats."""

from typing import Any

import attrs

from engine.audit.conditions import goes_unseen, is_row
from engine.audit.data_rules.data_rows import judge_data_row, play_implied
from engine.audit.data_rules.rehearsal import at_the_table
from engine.audit.plain_rows import judge_plain_row
from engine.audit.unknown_spots import doubts
from engine.kernel.decide import actor_of
from engine.kernel.game import Game
from engine.kernel.state import State
from events.command import GM, Command, Details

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
        play_implied(table, command)
    elif (
        judged
        and has_stack
        and command.action != "undo"
        and not goes_unseen(state, command, details)
    ):
        judge_data_row(table, command, details)
    elif judged:
        judge_plain_row(table, command)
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
