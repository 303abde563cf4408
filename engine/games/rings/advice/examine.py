"""Knowing a foe's HP shows whom to finish off, and who is ready to surrender."""

from engine.board.base import square_distance
from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.situation import Plan, Situation
from events.command import Command


class Examining(Advice):
    plays = ("rings.examine",)

    def spare(self, now: Situation) -> list[Command]:
        me, lots = now.me, now.view.lots
        if not (unknown := [foe for foe in now.foes if foe.name not in me.insights]):
            return []
        nearest = min(unknown, key=lambda foe: (square_distance(now.here, foe.at), lots[foe.name]))
        return [Command(me.name, "examine", (nearest.name,))]

    def approach(self, now: Situation, plan: Plan) -> list[Command] | None:
        """The last step of an approach would only hand the foe the first blow."""
        if plan.moves == now.actions_left == 1 and plan.goal:
            return list(filter(now.view.is_legal, self.spare(now))) or None
        return None

    @staticmethod
    def worth_trying(world: State, me: Character, command: Command) -> bool:
        """Rollouts cannot show what knowledge is worth."""
        return False
