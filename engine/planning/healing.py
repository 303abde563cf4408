"""The worth of keeping the team on its feet: healing and shielding."""

from engine.kernel.state import Character
from engine.mechanics.abilities import is_open
from engine.planning.advice import Advice
from engine.planning.kit import Kit, Tool
from engine.planning.situation import CERTAIN, Situation
from engine.planning.viewpoint import Viewpoint

# HP given to a friend count for less than HP taken from a foe: only the latter end the fight.
HEALING = 550
SHIELDING = 300
REVIVAL = 620


def worth_of_help(ally: Character, gain: int, weight: int = HEALING) -> int:
    """`gain` is in thousandths of an HP."""
    if ally.down:
        return (REVIVAL + 100) * min(gain, CERTAIN) // CERTAIN
    return weight * gain // (CERTAIN * (ally.hp + ally.temp_hp) + gain)


class HealingAdvice(Advice):
    """For abilities that give their `heal` or their `temp_hp`."""

    action = "heal"
    peaceful = True

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self._remedies = [t for t in kit.tools if t.action == self.action and not t.ability.harmful]
        self.applies = bool(self._remedies)

    def gain(
        self, now: Situation, remedy: Tool, points: int, wanted: int
    ) -> tuple[int, tuple[str, ...]]:
        """The points that it gives on average, in thousandths, and the command's `using`."""
        return CERTAIN * min(points, wanted), (remedy.name,)

    def weigh(self, now: Situation) -> None:
        me = now.me
        for remedy in () if self.action in now.barred else self._remedies:
            ability, price = remedy.ability, 0 if remedy.free else now.price_of(remedy)
            points = ability.heal or ability.temp_hp
            if price is None or not points:
                continue
            for ally in now.allies if me.hostile and ability.targets != "self" else [me]:
                if ability.heal:
                    wanted, weight = ally.max_hp - ally.hp, HEALING
                else:
                    wanted, weight = 0 if ally.temp_hp or ally.down else ally.max_hp, SHIELDING
                if wanted <= 0 or (ally.down and not is_open(now.view.ruleset.declared, ally)):
                    continue
                gain, using = self.gain(now, remedy, points, wanted)
                worth = worth_of_help(ally, gain, weight) - price
                if worth >= now.score:
                    now.consider(worth, self.action, (ally.name,), using, ally.at, remedy.reach)
