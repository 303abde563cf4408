"""Another command, or other dice, in the place of one of the record's."""

import attrs

from actors.branching.following import follow, give
from actors.branching.lines import Fork, Line, Options, start_lines
from actors.branching.logged_inputs import faces_of, faults_of
from actors.branching.options import first_altered
from engine.audit.dice import DICE_RULE
from engine.audit.judge import with_details
from engine.audit.unknown_spots.guesses import unplaced
from engine.kernel.decide import condition_results
from engine.kernel.replay import Replay
from engine.kernel.state import State
from engine.reproduce import feed
from events.command import Command, Group
from events.errors import TurnwrightError
from events.kinds.disputes import Overruled
from events.kinds.table import Asked, Refused


class BranchRefusedError(TurnwrightError):
    """It keeps the refusal and the state before it, so that it can be told to any viewer."""

    def __init__(self, opening: str, refusal: Refused, state: State) -> None:
        super().__init__(f"{opening}, under {refusal.rule}: {refusal.message}")
        self.opening, self.refusal, self.state = opening, refusal, state


def replacement(
    replay: Replay, point: int, command: Command | None, dice: tuple[Group, ...] | None
) -> Command | None:
    """What the branch gives at `point`. None if that is what the record has."""
    given = replay.events[point]
    if dice is None and command is not None and command.details is not None:
        dice = command.details.dice
    if not isinstance(given, Asked) or (command and _act(command) != _act(given.command)):
        return command if command is None or dice is None else with_details(command, dice=dice)
    if dice is None or dice == faces_of(replay.events, point):
        return None
    # A ruling that allowed the action still does. One on its dice or result is void.
    faults = faults_of(replay.events, point)
    is_allowed = any(type(fault) is Overruled and fault.rule != DICE_RULE for fault in faults)
    return with_details(given.command, dice=dice, result=(), apply=is_allowed)


def _act(command: Command) -> tuple[object, ...]:
    return command.actor, command.action, command.targets, sorted(command.using), command.to


def fork_command(replay: Replay, point: int, command: Command, options: Options) -> Fork:
    """`point` comes from `find_point`. A command that the rules refuse is an error."""
    made = _reach(replay, point, options)
    unchanged, branch, given = made.unchanged.game, made.branch.game, replay.events[point]
    state, trial = branch.state.copy(), branch.copy()
    answer = give(trial, command, options)[0]
    if type(answer) is Refused:
        guessed = ", going by spots that were drawn by lot" * _rests_on_a_guess(state, command)
        raise BranchRefusedError(f"The rules refuse that there{guessed}", answer, state)

    has_dice = command.details is not None and command.details.dice is not None
    is_settled = has_dice or not faces_of(trial.events, len(branch.events))
    new = Line(trial) if is_settled else Line(branch, (command,))
    # Known dice are set against known dice. Otherwise a roll of the session's is thrown anew.
    if isinstance(given, Asked) and not has_dice and _was_rolled_by_session(replay, point):
        return attrs.evolve(made, unchanged=Line(unchanged, (given.command,)), branch=new)
    feed(unchanged, given)
    return attrs.evolve(made, branch=new)


def _rests_on_a_guess(state: State, command: Command) -> bool:
    is_spatial = any(f.condition.spatial for f in condition_results(state, command) if not f.holds)
    return is_spatial and not unplaced(state).keys().isdisjoint((command.actor, *command.targets))


def _was_rolled_by_session(replay: Replay, seq: int) -> bool:
    given = replay.events[seq]
    is_typed = isinstance(given, Asked) and given.details and given.details.dice is not None
    return not is_typed and bool(faces_of(replay.events, seq))


def _reach(replay: Replay, point: int, options: Options) -> Fork:
    """Both lines just before `point`, with the past judged under `options`."""
    altered = first_altered(replay, options) if options else None
    if altered is None or altered[0] >= point:
        return start_lines(replay, point, options)
    start, parting = altered
    lines = start_lines(replay, start, options)
    made = follow(replay.events, range(start, point), lines, options=options, passes_offers=True)
    if made.handover:
        raise TurnwrightError(
            f"Under those options play goes another way at event {made.handover.seq}, and never "
            "comes to that action. Change the options alone to see how."
        )
    return attrs.evolve(made, parting=parting)
