"""The worth of working at a task: it wins the fight, or clears a hazard out of the way."""

from engine.board.base import steps_to_area
from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.forecasts import success
from engine.planning.kit import Kit
from engine.planning.situation import CERTAIN, FIGHTER, Situation
from engine.planning.viewpoint import Viewpoint
from engine.scenario.model import Area, Task


def _open_tasks(state: State, me: Character) -> list[tuple[str, Task, int]]:
    """Each with the successes that the team still needs."""
    return [
        (name, task, task.successes - state.tasks.get((name, me.team), 0))
        for name, task in state.rules.scenario.task.items()
        if name not in state.finished_tasks and task.team in (None, me.team)
    ]


def _in_the_way(now: Situation, area: Area) -> bool:
    return any(
        steps_to_area(now.here, area) + steps_to_area(foe.at, area) <= now.outlook[foe.at][0]
        for foe in now.foes
    )


class WorkingAtTasks(Advice):
    plays = ("rings.skill",)
    rolled = True
    using_by_lot = ("skill",)

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self.kit = kit
        self.applies = view.ask(lambda state, me: bool(state.rules.scenario.task))

    def weigh(self, now: Situation) -> None:
        me = now.me
        for name, task, needed in now.view.ask(_open_tasks):
            if task.wins:
                prize = FIGHTER * len(now.foes)
            else:
                hazard = now.view.hazards().get(task.disarms or "")
                if not hazard or not _in_the_way(now, hazard.area):
                    continue
                prize = FIGHTER * hazard.damage * len(now.allies) // me.max_hp
            chance = self.kit.forecast("skill", (name,), now.details(me.name), aimed=False).chance(
                success
            )
            now.consider(prize * chance // (CERTAIN * needed), "skill", (), (name,))
