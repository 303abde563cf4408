"""The worth of keeping the team on its feet: healing and shielding."""

from engine.kernel.state import Character
from engine.mechanics.abilities import is_open
from engine.planning.advice import Advice
from engine.planning.forecasts import Details, Measure, regaining, remembered, shielding
from engine.planning.kit import Kit
from engine.planning.situation import CERTAIN, Situation
from engine.planning.viewpoint import Viewpoint

# HP given to a friend count for less than HP taken from a foe: only the latter end the fight.
HEALING = 550
SHIELDING = 300
REVIVAL = 620
_HP = regaining("hp")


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
        self.kit = kit
        helpful = [t for t in kit.tools if t.action == self.action and not t.ability.harmful]
        self._remedies = [each for each in helpful if each.ability.heal or each.ability.temp_hp]
        self._gain = remembered(self.gain)
        self.applies = bool(helpful)

    def gain(
        self, remedy: str, measure: Measure, wanted: int, held: int, details: Details
    ) -> tuple[int, tuple[str, ...]]:
        """The points that it gives on average, in thousandths, and the command's `using`."""
        forecast = self.kit.forecast(
            self.action, (remedy,), details, target={"team": self.kit.team}
        )
        return forecast.average(measure, wanted), (remedy,)

    def held(self, me: Character) -> int:
        """What they have to pay with, if `gain` depends on it."""
        return 0

    def weigh(self, now: Situation) -> None:
        me = now.me
        for remedy in () if self.action in now.barred else self._remedies:
            ability, price = remedy.ability, 0 if remedy.free else now.price_of(remedy)
            if price is None:
                continue
            for ally in now.allies if me.hostile and ability.targets != "self" else [me]:
                if ability.heal:
                    wanted, weight = ally.max_hp - ally.hp, HEALING
                else:
                    wanted, weight = 0 if ally.temp_hp or ally.down else ally.max_hp, SHIELDING
                if wanted <= 0 or (ally.down and not is_open(now.view.ruleset.declared, ally)):
                    continue
                measure, details = _HP if ability.heal else shielding, now.details(ally.name)
                gain, using = self._gain(remedy.name, measure, wanted, self.held(me), details)
                worth = worth_of_help(ally, gain, weight) - price
                if worth >= now.score:
                    now.consider(worth, self.action, (ally.name,), using, ally.at, remedy.reach)
