"""What greedy might do, and how it compares plans that need a walk first."""

from attrs import define

from actors.view import Sighting, View
from engine.state import Character
from events.event import Point

FIGHTER = 1000


@define(weakref_slot=False)
class Plan:
    action: str
    targets: tuple[str, ...]
    using: tuple[str, ...]
    # The moves that come first: to within `reach` of `goal`, or with no goal to somewhere quiet.
    moves: int
    goal: Point | None
    reach: int


class Situation:
    """One moment of a fight, and the best plan found for it so far."""

    def __init__(self, view: View, me: Character, speed: int) -> None:
        self.view = view
        self.me = me
        self.here = me.spot
        self.speed = speed
        self.taken = view.taken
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
        remoteness, left = 0, self.actions_left
        if goal is not None:
            distance, remoteness, detour = self.survey(self.here, goal)
            if detour or distance > reach:
                if not self.speed or (self.engaged and action == "attack"):
                    return
                short = (detour or distance) - reach
                moves = -(-short // self.speed) if short > 0 else 1
        if moves:
            worth = worth * (left - moves) // left if moves < left else worth // (2 * moves + 2) + 1
        # The nearer of two equals, which settles ties alike for both sides of a mirror.
        if worth > self.score or (
            worth == self.score and (not self.best or remoteness < self.remoteness)
        ):
            plan = Plan(action, targets, using, moves, goal, reach)
            if plan not in self.ruled_out:
                self.best, self.score, self.remoteness = plan, worth, remoteness
