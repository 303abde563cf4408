"""Applies the events of `events.kinds.rings`."""

from engine.evolve.combat import end_status, take_off_the_board
from engine.evolve.registry import evolves
from engine.state import State
from events.kinds.rings import Examined, Left, SideChanged, Surrendered, TaskAdvanced, Threatened


@evolves(Examined)
def _examined(state: State, event: Examined) -> None:
    target = state.characters[event.target]
    for learner in map(state.characters.__getitem__, event.learners):
        # A log of the rules' first revision also lists those who are not in the fight.
        if learner.at:
            learner.insights[event.target] = (event.insight, target.wounds)


@evolves(Surrendered)
def _surrendered(state: State, event: Surrendered) -> None:
    captive = state.characters[event.actor]
    captive.statuses["surrendered"] = None
    captive.captors = event.captors
    captive.surrender_pair = event.pair


@evolves(SideChanged)
def _side_changed(state: State, event: SideChanged) -> None:
    target = state.characters[event.target]
    target.team, target.home = event.team, event.home
    end_status(target, "surrendered")
    end_status(target, "convinced")
    if event.team != event.home:
        target.statuses["convinced"] = None


@evolves(Threatened)
def _threatened(state: State, event: Threatened) -> None:
    target = state.characters[event.target]
    target.statuses["threatened"] = None
    target.threatened_by = event.actor


@evolves(Left)
def _left(state: State, event: Left) -> None:
    character = state.characters[event.actor]
    character.statuses["left"] = None
    take_off_the_board(state, character)


@evolves(TaskAdvanced)
def _task_advanced(state: State, event: TaskAdvanced) -> None:
    state.tasks[event.task, event.team] = event.amount
    if event.finished:
        state.finished_tasks += (event.task,)
    if event.disarms is not None:
        state.disarmed += (event.disarms,)
    if event.wins:
        state.victor = event.team
