"""A threat is worth the dice that foes will lose on the attacks that they aim at someone else."""

from typing import ClassVar

from engine.games.rings.threaten import dice_lost_to
from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.kit import Kit
from engine.planning.situation import Situation
from engine.planning.viewpoint import Viewpoint
from events.command import Command

_DIE = 55


def _threatened(state: State, me: Character) -> list[str]:
    return [other.name for other in state.on_board if other.threatened_by]


class Threatening(Advice):
    plays = ("rings.threaten",)
    target_choices: ClassVar = {"threatener": lambda me, foe: foe == me.threatened_by}

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self._dice = view.ask(dice_lost_to)
        self.applies = self._dice > 0 and view.on_players_side

    def weigh(self, now: Situation) -> None:
        if len(now.allies) > 1 and _DIE * self._dice * len(now.foes) >= now.score:
            reach, old = now.view.options["rings.threat_range"], now.view.ask(_threatened)
            fresh = [f for f in now.foes if f.name not in old and now.outlook[f.at][0] <= reach]
            now.consider(_DIE * self._dice * len(fresh), "threaten")

    @staticmethod
    def worth_trying(world: State, me: Character, command: Command) -> bool:
        return any(foe.threatened_by != me.name for foe in world.opponents(me))
