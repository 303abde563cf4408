"""What greedy might do, and how it compares plans that need a walk first."""

from collections.abc import Mapping, Sequence

import msgspec

from actors.lessons import Lesson
from actors.view import Sighting, View
from engine.board.outlook import Outlook
from engine.state import Character
from events.event import Point

FIGHTER = 1000


class Plan(msgspec.Struct, gc=False):
    action: str
    targets: tuple[str, ...]
    using: tuple[str, ...]
    # The moves that come first: to within `reach` of `goal`, or with no goal to somewhere quiet.
    moves: int
    goal: Point | None
    reach: int


class Situation(msgspec.Struct, gc=False):
    """One moment of a fight, and the best plan found for it so far."""

    view: View
    me: Character
    here: Point
    outlook: Outlook
    speed: int
    actions_left: int
    taken: Sequence[str]
    allies: list[Character]
    foes: list[Sighting]
    captives: list[Sighting]
    lessons: Mapping[str, Lesson]
    engaged: bool = False
    # Engaged, with nothing to be gained where they stand.
    stuck: bool = False
    ruled_out: tuple[Plan, ...] = ()
    best: Plan | None = None
    # The best plan's worth for each action left, once walking has taken its share.
    score: int = 1
    remoteness: int = 0

    def rule_out(self, plan: Plan) -> None:
        self.ruled_out += (plan,)
        self.best, self.score = None, 1

    def foes_within(self, reach: int) -> list[Sighting]:
        """Those that near, and in sight."""
        near = []
        for foe in self.foes:
            distance, _, detour = self.outlook[foe.at]
            if distance <= reach and not detour:
                near.append(foe)
        return near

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
            distance, remoteness, detour = self.outlook[goal]
            if detour or distance > reach:
                if not self.speed or (self.engaged and action == "attack" and not self.stuck):
                    return
                short = (detour or distance) - reach
                moves = -(-short // self.speed) if short > 0 else 1
        if moves:
            left = self.actions_left
            worth = worth * (left - moves) // left if moves < left else worth // (2 * moves + 2) + 1
        if worth < self.score:
            return
        plan, best = Plan(action, targets, using, moves, goal, reach), self.best
        if best and worth == self.score:
            # The nearer of two equals, or else by lot.
            if remoteness > self.remoteness or (
                remoteness == self.remoteness and self._lot(plan) >= self._lot(best)
            ):
                return
        if plan not in self.ruled_out:
            self.best, self.score, self.remoteness = plan, worth, remoteness

    def _lot(self, plan: Plan) -> bytes:
        return self.view.lots[plan.action, plan.targets, plan.using]
