"""Healing and resuscitating."""

from typing import ClassVar

from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.healing import REVIVAL, HealingAdvice
from engine.planning.kit import Kit
from engine.planning.situation import Plan, Situation
from engine.planning.viewpoint import Viewpoint
from events.command import Command


class HealingInRings(HealingAdvice):
    plays = ("rings.heal",)


def unless_futile(now: Situation, plan: Plan, rule: str) -> tuple[()] | None:
    """Gives a walk up, unless `rule`, which is the one that sets the range, is all that bars it."""
    command = Command(now.me.name, plan.action, plan.targets, plan.using)
    return None if now.view.broken_rule(command) == rule else ()


class Resuscitating(Advice):
    plays = ("rings.resuscitate",)
    usual_targets: ClassVar = {"resuscitate": "fallen ally"}

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self.applies = view.on_players_side

    def weigh(self, now: Situation) -> None:
        for ally in now.allies:
            if ally.down and "knocked_out" in ally.statuses:
                most = now.view.options["rings.revivals"]
                if most is None or ally.revivals < most:
                    now.consider(REVIVAL, "resuscitate", (ally.name,), (), ally.at, 1)

    def approach(self, now: Situation, plan: Plan) -> tuple[()] | None:
        return unless_futile(now, plan, self.plays[0]) if plan.action == "resuscitate" else None

    @staticmethod
    def worth_trying(world: State, me: Character, command: Command) -> bool:
        return world.characters[command.targets[0]].team == me.team
