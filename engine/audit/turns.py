"""Plays a row when its time has come, with all that the table did not bother to write down."""

from collections.abc import Sequence

from engine.audit.conditions import checks
from engine.audit.data_rules import reactions
from engine.audit.data_rules.answers import ROLL, answering, foreseeing, implied, is_answer
from engine.audit.data_rules.rehearsal import as_written, at_the_table, rehearse
from engine.audit.judge import play
from engine.effects.resolving.resolver import program_of
from engine.kernel.game import Game
from engine.kernel.resolution import ANSWERS
from engine.kernel.state import State
from events.command import GM, Command, Details


def play_in_turn(game: Game, row: Command, answers: Sequence[Command] = ()) -> None:
    """`answers` are the rows that follow it and answer it. No reaction is left on offer."""
    if game.state.rules.resolver is None:
        _reach_turn(game, row)
        play(game, row)
        return
    waiting = [row, *answers]
    if not is_answer(game.rules, row):
        _reach_turn(game, row)
        if _only_brings_the_turn(game.state, row) and not answers:
            return
        row = _for_the_roller(game.state, _by_another_way(game.state, row))
        waiting = _as_offered(game, row, list(answers))
        play(game, foreseeing(row, waiting))
    while command := answering(game.state, waiting) or _unoffered(game, waiting):
        is_written = command.details is not None and command.details.line is not None
        play(game, foreseeing(command, waiting) if is_written else command)


def _as_offered(game: Game, row: Command, answers: list[Command]) -> list[Command]:
    """A table may write down two reactions to one thing in either order."""
    state, row = game.state, foreseeing(row, answers)
    if len(answers) < 2 or row.actor == GM:
        return answers
    if any(each.firm and not each.holds for each in checks(state, row)):
        return answers
    if not (left := rehearse(game, state, row, as_written(row)).left):
        return answers
    trial = rehearse(game, state, row, as_written(row), in_any_order=True)
    if len(trial.left) >= len(left):
        return answers
    by_line = {each.details.line: each for each in answers if each.details}
    return [by_line[each.details.line] for each in (*trial.taken, *trial.left) if each.details]


def _unoffered(game: Game, waiting: list[Command]) -> Command | None:
    """The next answer that has not come up. One to the edge of a turn brings that edge."""
    if not waiting:
        return None
    row = waiting.pop(0)
    if row.action == ANSWERS["choice"] or reactions.waits_for_a_turn(game.state, row):
        trial = at_the_table(game, game.state)
        steps, last = list[Command](), game.state.turn + len(game.state.order)
        if reactions.is_for_anothers_turn(game.state, row):
            # Only the turn of the row before it, and that is over if nothing has been done in this.
            last = game.state.turn - (not game.state.taken)
        while trial.state.phase == "fight" and trial.state.turn <= last:
            if reactions.fits(trial.state.offer, row):
                for step in steps:
                    play(game, step)
                break
            steps.append(implied(trial.state))
            play(trial, steps[-1])
    return row


def _only_brings_the_turn(state: State, row: Command) -> bool:
    is_bare = row.details is not None and not (row.details.dice or row.details.result)
    return row.action == ROLL and is_bare and row.actor == state.active and not state.offer


def _by_another_way(state: State, row: Command) -> Command:
    """A row that names a basic action may mean an ability that is tagged as a cheaper way to it."""
    actor = state.characters.get(row.actor)
    if not (actor and row.action == "use" and row.using and state.actions_left <= 0):
        return row
    program = program_of(state)
    if row.using[0] not in program.game.abilities:
        return row
    ways = (name for name in actor.usable if row.using[0] in program.tags_of(name))
    return row._replace(using=(next(ways, row.using[0]),))


def _for_the_roller(state: State, row: Command) -> Command:
    """The dice of a turn's start may be someone else's to roll."""
    is_own_turn = row.action == ROLL and row.actor == state.active
    return row._replace(actor=state.offer.actor) if is_own_turn and state.offer else row


def _reach_turn(game: Game, row: Command) -> None:
    """End turns until the row's own has come, its actor has fallen, or the fight is over."""
    if row.actor == GM:
        return
    round, has_stack = row.details.round if row.details else None, game.state.rules.resolver
    if row.action == ROLL and has_stack:
        round = round or _round_of_next_start(game.state, row.actor)
    while True:
        state = game.state
        if state.offer and row.action == ROLL and _is_asked(state, row.actor, round):
            return
        if not (state.offer or _is_yet_to_come(state, row, round)):
            return
        # The round marks it as the audit's own, which matters only while something is in doubt.
        details = Details(implied=True, round=state.round if state.doubts else None)
        play(
            game,
            implied(state) if has_stack else Command(state.active or GM, "end", details=details),
        )


def _is_asked(state: State, name: str, round: int | None) -> bool:
    offer = state.offer
    is_theirs = offer is not None and offer.asks == "dice" and name in (offer.actor, state.active)
    return is_theirs and state.round >= (round or 0)


def _round_of_next_start(state: State, name: str) -> int | None:
    if state.active is None or name not in state.order or _is_asked(state, name, None):
        return None
    is_past = state.order.index(name) < state.order.index(state.active)
    return state.round + (is_past or (name == state.active and bool(state.recent)))


def _is_yet_to_come(state: State, row: Command, round: int | None) -> bool:
    name = row.actor
    if state.phase != "fight" or state.active is None:
        return False
    if name not in state.order:
        # Reinforcements come as their round starts.
        arrives = state.rules.sheets[name].arrives if name in state.rules.sheets else None
        return type(arrives) is int and state.round < arrives <= (round or state.round + 1)
    if state.characters[name].down and not (row.action == ROLL and round and state.rules.resolver):
        return False
    if round is None:
        return state.active != name
    return (state.round, state.order.index(state.active)) < (round, state.order.index(name))
