"""When to use what runs out: Energy, abilities with few uses, and Karma."""

from typing import ClassVar

from engine.kernel.state import Character
from engine.planning.advice import Advice
from engine.planning.kit import Tool
from engine.planning.situation import Plan, Situation
from engine.planning.viewpoint import Sighting, Viewpoint
from events.command import Command

_ENERGY = 22
_LIMITED_USE = 50
# A roll that is worth this much deserves a point of Karma.
_DECISIVE = 450


def stages_today(view: Viewpoint) -> list[str]:
    """The kinds of those that come before the next Long Rest."""
    ahead = view.stages_ahead()
    return ahead[: ahead.index("long")] if "long" in ahead else ahead


class SavingEnergy(Advice):
    def price(self, view: Viewpoint, tool: Tool) -> int:
        me, ability = view.me, tool.ability
        if "fight" not in stages_today(view) or 3 * me.hp <= me.max_hp:
            return 0
        # Energy is cheap while there is plenty, since a rest would only waste it.
        scarce = 2 if 2 * me.energy <= me.max_energy else 1
        kept = _LIMITED_USE if ability.uses is not None and ability.per != "fight" else 0
        return ability.energy * _ENERGY * scarce + kept


class UsingKarma(Advice):
    plays = ("aubaine.karma",)
    usual_targets: ClassVar = {"karma": "self"}

    def prepare(self, now: Situation, plan: Plan) -> Command | None:
        me, view = now.me, now.view
        if not me.karma or me.edge or now.score < _DECISIVE:
            return None
        rule = view.actions[plan.action].rule
        rolled = any(each.rolled and rule in each.plays for each in self.kit.advice)
        rolled = rolled or any(t.scores for t in self.kit.tools if plan.using[:1] == (t.name,))
        if rolled and view.is_legal(Command(me.name, plan.action, plan.targets, plan.using)):
            return Command(me.name, "karma", (me.name,), ("advantage",))
        return None

    def reconsiders(self, view: Viewpoint, me: Character, foe: Sighting) -> bool:
        return me.karma > 0
