"""Takes a glance at every rival to greedy's choice, and a close look at the best few."""

from contextlib import suppress

from actors.policies.forecasting.rehearsing.rehearsals import rehearsals_for
from actors.policies.forecasting.rules.clauses import effects_of
from actors.policies.forecasting.rules.reading import Reading
from actors.policies.search.sketching.budget import Budget, OutOfStepsError
from actors.policies.search.sketching.foresight import Foresight
from actors.policies.search.sketching.hidden_hp import reconsider_hp
from actors.policies.search.sketching.rivals import (
    is_a_deed,
    is_a_move,
    is_a_trick,
    is_beyond_doubt,
    rivals_to,
)
from actors.policies.search.sketching.timetable import actions_in_a_turn
from actors.view import View
from engine.effects.language.effects import Restore, Spend
from engine.kernel.state import Character, State
from events.command import Command

_STEPS_FOR_A_RIVAL, _STEPS_FOR_A_TRIAL = 16, 40
_FINALISTS = 3
# The lead that a rival needs, where a fighter is 1,000. A sketch is least sure of where to stand.
_DOUBT_OF_A_DEED, _DOUBT_OF_WAITING, _DOUBT_OF_A_MOVE = 15, 30, 40
# For a move by someone who has but one action.
_DOUBT_OF_A_WHOLE_TURN = 120
# A sketch never sees a status undone, so one that it rates above a blow must be far above it.
_DOUBT_OF_A_TRICK = 300
# By how much a glance may underrate a finalist.
_BLUR = 15
_ROUNDS_OF_PATIENCE = 2


def is_for_a_sketch(state: State, me: Character) -> bool:
    """For a team with scripts of its own, in a fight that only HP can decide.

    A game's own abilities keep their rollouts, so that a house rule does not change the player too.
    """
    rules = state.rules
    held = {name for each in state.members(me.team) for name in each.sheet.held}
    if not (rules.resolver and any(rules.abilities[name].kind == "scripted" for name in held)):
        return False
    reading = rehearsals_for(rules).reading
    if reading.goals or any(task.wins for task in rules.scenario.task.values()):
        return False
    return not (reading.tracks and any(_moves_a_track(reading, name) for name in held))


def _moves_a_track(reading: Reading, ability: str) -> bool:
    """Such as stress, which takes its holder out with no loss of HP."""
    done = effects_of(reading.program, ability) if ability in reading.program.scripts else []
    added = (name for each in done if isinstance(each, Restore) for name in each.restore)
    taken = (name for each in done if isinstance(each, Spend) for name in each.spend)
    return not reading.tracks.keys().isdisjoint((*added, *taken))


def improve_on(usual: Command, view: View, steps: int) -> Command:
    """Offers are left to greedy, which already plays each answer out."""
    _, foes, _ = view.sides()
    if view.question() or not (foes and view.me.hostile):
        return usual
    if view.ask(lambda state, _: is_beyond_doubt(state, usual)):
        return usual
    world = view.guess()
    reconsider_hp(world, view)
    rivals = rivals_to(usual, view, world, steps // _STEPS_FOR_A_RIVAL)
    best = _best(usual, rivals, view, world, steps) if rivals else usual
    return usual if best != usual and not is_a_deed(world, best) and _is_stalled(view) else best


def _best(usual: Command, rivals: list[Command], view: View, world: State, steps: int) -> Command:
    best, trials = usual, steps // _STEPS_FOR_A_TRIAL
    with suppress(OutOfStepsError):
        ahead = Foresight(world, view, usual, Budget(steps))
        finalists = _finalists(usual, rivals, world, ahead)
        to_beat = ahead.close_look(usual, trials) if finalists else 0
        for rival in finalists:
            if (worth := ahead.close_look(rival, trials) - _doubt(world, rival)) > to_beat:
                best, to_beat = rival, worth
    return best


def _finalists(
    usual: Command, rivals: list[Command], world: State, ahead: Foresight
) -> list[Command]:
    least, idling = ahead.glance(usual) - _BLUR, ahead.wasted_action()
    worths = {}
    for rival in rivals:
        # A deed that does nothing would otherwise stand in for "anything but greedy's choice".
        if (worth := ahead.glance(rival)) > idling or not is_a_deed(world, rival):
            worths[rival] = worth - _doubt(world, rival)
    hopeful = [rival for rival, worth in worths.items() if worth > least]
    return sorted(hopeful, key=lambda rival: -worths[rival])[:_FINALISTS]


def _doubt(world: State, rival: Command) -> int:
    if is_a_move(world, rival):
        actions = actions_in_a_turn(world, world.characters[rival.actor])
        return max(_DOUBT_OF_A_MOVE, _DOUBT_OF_A_WHOLE_TURN // max(actions, 1))
    if is_a_trick(world, rival):
        return _DOUBT_OF_A_TRICK
    return _DOUBT_OF_A_DEED if is_a_deed(world, rival) else _DOUBT_OF_WAITING


def _is_stalled(view: View) -> bool:
    """In a sketch the foe always comes on. Two sides who both counted on that would never meet."""
    if view.round <= _ROUNDS_OF_PATIENCE:
        return False
    return not any(event["kind"] == "damage" for event in view.news())
