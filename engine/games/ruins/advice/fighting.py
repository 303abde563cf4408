"""Striking with doubles, and getting about when engaged, exhausted or prone."""

from collections.abc import Iterable

from engine.kernel.state import Character
from engine.planning.advice import Advice
from engine.planning.attacks import AttackAdvice
from engine.planning.forecasts import Details, harm, inflicting, remembered
from engine.planning.healing import HealingAdvice
from engine.planning.kit import Kit, Tool
from engine.planning.situation import CERTAIN, STATUS, Plan, Situation
from engine.planning.viewpoint import Sighting, Viewpoint
from engine.planning.walking import moves_towards
from events.command import Command

_USUAL_DEFENCE = 1
# With this much fatigue, one point is a fair price for striking a turn sooner.
_FRESH = 5


def may_pass_a_test(me: Character, stat: str = "aptitude") -> bool:
    """A double takes two dice."""
    return me.score(stat) >= 2


class AttackByDoubles(AttackAdvice):
    plays = ("ruins.attack",)

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        super().__init__(view, kit)
        self.most_in_a_turn = view.options.get("ruins.repeats", self.most_in_a_turn)
        self._worth = remembered(self._worth_anew)

    def blows(
        self, now: Situation, weapon: Tool, foes: list[Sighting]
    ) -> list[tuple[Sighting, int]]:
        blows, status, detailed = [], weapon.inflicts, self.kit.forecast.wants_details
        # A status that these rules make nothing of is worth nothing.
        tells = status == weapon.ability.inflicts
        for foe in foes:
            worth = self._worth(
                weapon.name,
                foe.likely_hp,
                foe.character.sheet.defence if foe.character else _USUAL_DEFENCE,
                "exhausted" in foe.statuses,
                tells and status not in foe.statuses,
                now.view.details(foe.name) if detailed else (),
            )
            blows.append((foe, worth))
        return blows

    def _worth_anew(
        self, weapon: str, hp: int, defence: int, exhausted: bool, inflicts: bool, details: Details
    ) -> int:
        target = {"defence": defence, "statuses": ("exhausted",) * exhausted}
        blow = self.kit.forecast("attack", (weapon,), details, rounded=2, target=target)
        worth = inflicts * STATUS * blow.chance(inflicting) // CERTAIN
        if not (hurts := blow.chance(harm)):
            return worth
        odds = blow.odds(harm)
        usual_wound = odds.average(lambda lost: min(lost, hp)) / odds.at_least(1)
        return max(worth + hurts * usual_wound // hp, 1)


class HealingInRuins(HealingAdvice):
    plays = ("ruins.heal",)


class Footwork(Advice):
    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self._repeats: int = view.options.get("ruins.repeats", 99)
        self._engaged_within: int | None = view.options.get("ruins.engaged_within")

    def survey(self, now: Situation) -> None:
        taken, most = now.taken, self._repeats
        if len(taken) >= most:
            now.barred = [action for action in taken if taken.count(action) >= most]
            if taken.count("move") + taken.count("sprint") >= most:
                now.speed = 0
        if "exhausted" in now.me.statuses:
            now.barred = (*now.barred, "attack", "cast", "heal")
        if self._engaged_within is not None and now.foes_within(self._engaged_within):
            now.held_within, now.roams = self._engaged_within, False

    def approach(self, now: Situation, plan: Plan) -> Iterable[Command] | None:
        view, me = now.view, now.me
        if now.held_within is not None:
            if "disengage" in now.barred or not may_pass_a_test(me):
                return ()
            return moves_towards(now, plan, "disengage", now.speed)
        if "exhausted" in me.statuses:
            return ()
        if now.actions_left == 2 and plan.action == "attack" and plan.goal and me.hp >= _FRESH:
            short = view.board.distance(now.here, plan.goal) - plan.reach
            if "sprint" in now.kit.can and now.speed < short <= view.speed("sprint"):
                return moves_towards(now, plan, "sprint", view.speed("sprint"))
        return None


class StandingUp(Advice):
    plays = ("ruins.prone",)

    def approach(self, now: Situation, plan: Plan) -> Iterable[Command] | None:
        return self.spare(now) if "prone" in now.me.statuses else None

    def spare(self, now: Situation) -> Iterable[Command]:
        me = now.me
        return [Command(me.name, "stand")] if "prone" in me.statuses and may_pass_a_test(me) else ()
