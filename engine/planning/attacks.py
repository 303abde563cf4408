"""Choosing a weapon and its targets, for any game that can say what one blow is worth."""

from collections.abc import Iterator
from fractions import Fraction

from engine.board.base import square_distance
from engine.kernel.state import Character
from engine.planning.advice import Advice
from engine.planning.forecasts import harm
from engine.planning.kit import Kit, Tool
from engine.planning.situation import Situation
from engine.planning.viewpoint import Sighting, Viewpoint
from events.command import Command

# Among more than this, it pays to rule plans out before finding the way to them.
_FEW_FOES = 8


class AttackAdvice(Advice):
    rolled = True
    most_in_a_turn = 99

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self.kit = kit
        weapons = [each for each in kit.tools if each.action == "attack"]
        self._weapons = [(each, self._is_outclassed(each, weapons)) for each in weapons]
        # Weapons that are as good on the next blow as on the last.
        self._plain = {
            w.name for w in weapons if w.free and (not w.inflicts or len(kit.tools) == 1)
        }
        self.applies = bool(weapons)

    def blows(
        self, now: Situation, weapon: Tool, foes: list[Sighting]
    ) -> list[tuple[Sighting, int]]:
        """Each foe, with the worth of one blow at them. It is 0 only if the blow cannot work."""
        raise NotImplementedError

    def weigh(self, now: Situation) -> None:
        if "attack" in now.barred:
            return
        blows = self.blows if len(now.foes) <= _FEW_FOES else self._blows_in_a_crowd
        for weapon, outclassed in self._weapons:
            price = 0 if weapon.free else now.price_of(weapon)
            if price is None or (now.held_within is not None and weapon.reach > now.held_within):
                continue
            if not outclassed:
                using, reach = (weapon.name,), weapon.reach
                for foe, worth in blows(now, weapon, now.foes):
                    if worth - price >= now.score:
                        now.consider(worth - price, "attack", (foe.name,), using, foe.at, reach)
            if weapon.ability.max_targets > 1:
                self._weigh_sweep(now, weapon, price)

    def _blows_in_a_crowd(
        self, now: Situation, weapon: Tool, foes: list[Sighting]
    ) -> Iterator[tuple[Sighting, int]]:
        """The nearest first, since a plan for one of those rules most of the others out."""
        foes = sorted(foes, key=lambda foe: square_distance(now.here, foe.at))
        price = 0 if weapon.free else now.price_of(weapon) or 0
        for foe, worth in self.blows(now, weapon, foes):
            if not now.is_too_far(worth - price, foe.at, weapon.reach):
                yield foe, worth

    def _weigh_sweep(self, now: Situation, weapon: Tool, price: int) -> None:
        near = now.foes_within(weapon.reach)
        if len(near) > 1:
            worths = {foe.name: worth for foe, worth in self.blows(now, weapon, near) if worth}
            if sum(worths.values()) - price >= now.score:
                best = now.view.lots.sorted(worths, lambda name: -worths[name])
                targets = tuple(best[: weapon.ability.max_targets])
                worth = sum(worths[name] for name in targets)
                now.consider(worth - price, "attack", targets, (weapon.name,))

    def at_once(self, view: Viewpoint, me: Character) -> Command | None:
        """The same attack again, when weighing everything anew could only come to that.

        A miss that taught nothing has changed nothing, and a wound only makes its bearer a better
        target.
        """
        if not (taken := view.taken) or taken[-1] != "attack" or view.actions_left <= 0:
            return None
        if taken.count("attack") >= self.most_in_a_turn:
            return None
        last = view.last_command()
        if last is None or len(last.targets) > 1 or last.using[0] not in self._plain:
            return None
        _, foes, captives = view.sides(last.targets[0])
        for foe in foes or captives:
            for reconsiders in self.kit.reconsiders:
                if reconsiders(view, me, foe):
                    return None
            return last
        return None

    def _is_outclassed(self, weapon: Tool, weapons: list[Tool]) -> bool:
        """Against one target, another free weapon is better on paper, and no worse in rehearsal."""

        def usual_harm(each: Tool) -> Fraction:
            return self.kit.forecast("attack", (each.name,)).odds(harm).mean

        return not weapon.inflicts and any(
            other.free
            and other.reach == weapon.reach
            and other.dice >= weapon.dice
            and other.ability.damage > weapon.ability.damage
            and usual_harm(other) >= usual_harm(weapon)
            for other in weapons
        )
