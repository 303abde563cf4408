"""What greedy might do, and how it compares plans that need a walk first."""

from typing import NamedTuple

from actors.view import Sighting, View
from engine.state import Character
from events.event import Point

FIGHTER = 1000


class Plan(NamedTuple):
    action: str
    targets: tuple[str, ...]
    using: tuple[str, ...]
    # The moves that come first: to within `reach` of `goal`, or with no goal to somewhere quiet.
    moves: int
    goal: Point | None
    reach: int


class Situation:
    """One moment of a fight, and the best plan found for it so far."""

    __slots__ = (
        *("actions_left", "allies", "best", "captives", "engaged", "foes", "here", "me"),
        *("remoteness", "ruled_out", "score", "speed", "survey", "view"),
    )

    def __init__(self, view: View, me: Character, speed: int) -> None:
        self.view = view
        self.me = me
        self.here = me.spot
        self.speed = speed
        self.survey = view.board.survey
        self.actions_left = view.actions_left
        self.allies = view.allies()
        self.foes: list[Sighting] = []
        self.captives: list[Sighting] = []
        for other in view.opponents():
            (self.captives if "surrendered" in other.statuses else self.foes).append(other)
        self.engaged = False
        self.ruled_out: list[Plan] = []
        self.best: Plan | None = None
        # The best plan's worth for each action left, once walking has taken its share.
        self.score = 1
        self.remoteness = 0

    def rule_out(self, plan: Plan) -> None:
        self.ruled_out.append(plan)
        self.best, self.score = None, 1

    def reaches(self, goal: Point, reach: int) -> bool:
        distance, _, detour = self.survey(self.here, goal)
        return distance <= reach and not detour

    def consider(
        self,
        worth: int,
        action: str,
        targets: tuple[str, ...] = (),
        using: tuple[str, ...] = (),
        goal: Point | None = None,
        reach: int = 0,
        moves: int = 0,
    ) -> None:
        """Walking only lowers a plan's worth, so callers may skip those under `score`."""
        if worth < self.score:
            return
        remoteness = 0
        if goal is not None:
            distance, remoteness, detour = self.survey(self.here, goal)
            if detour or distance > reach:
                if not self.speed or (self.engaged and action == "attack"):
                    return
                moves = max(-((reach - (detour or distance)) // self.speed), 1)
        if moves >= self.actions_left:
            worth = worth // (2 * moves + 2) + 1
        elif moves:
            worth = worth * (self.actions_left - moves) // self.actions_left
        # The nearer of two equals, which settles ties alike for both sides of a mirror.
        if worth > self.score or (
            worth == self.score and (not self.best or remoteness < self.remoteness)
        ):
            plan = Plan(action, targets, using, moves, goal, reach)
            if plan not in self.ruled_out:
                self.best, self.score, self.remoteness = plan, worth, remoteness
