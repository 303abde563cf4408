"""One moment of a fight, and how plans for it are compared when some need a walk first.

Worths and chances are whole numbers, so that every machine chooses alike.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import msgspec

from engine.board.base import square_distance
from engine.board.outlook import Outlook
from engine.kernel.state import Character
from engine.planning.forecasts import CERTAIN as CERTAIN
from engine.planning.forecasts import Details
from engine.planning.kit import Kit, Tool
from engine.planning.lessons import Lesson
from engine.planning.viewpoint import Sighting, Viewpoint
from events.event import Point

# The worth of taking one fighter out of the fight.
FIGHTER = 1000
# The worth of inflicting a status.
STATUS = 70

# The ends for one move at some speed, the best first.
Way = Callable[["Situation", "Plan", int], Iterable[Point]]


class Plan(msgspec.Struct, gc=False):
    """A plan: a command, and the `moves` that come first, to have `goal` in `reach` or by `way`."""

    action: str
    targets: tuple[str, ...]
    using: tuple[str, ...]
    to: Point | None
    moves: int
    goal: Point | None
    reach: int
    way: Way | None


class Situation(msgspec.Struct, gc=False):
    view: Viewpoint
    kit: Kit
    me: Character
    here: Point
    outlook: Outlook
    # 0 when there will be no more moving in this turn.
    speed: int
    actions_left: int
    taken: Sequence[str]
    allies: list[Character]
    foes: list[Sighting]
    captives: list[Sighting]
    lessons: Mapping[str, Lesson]
    # The actions that are not worth weighing, since the rules would refuse them.
    barred: Collection[str] = ()
    # Held in close combat: the reach of the longest weapon that they can use there.
    held_within: int | None = None
    # Whether they would walk off to attack. Held, they do only if nothing else is left.
    roams: bool = True
    ruled_out: tuple[Plan, ...] = ()
    best: Plan | None = None
    # The best plan's worth for each action left, once walking has taken its share.
    score: int = 1
    remoteness: int = 0

    def foes_within(self, reach: int) -> list[Sighting]:
        """Those that near, and in sight."""
        near, (x, y), furthest = [], self.here, reach + self.view.widest - 1
        for foe in self.foes:
            # Most are too far to one side to be worth a survey.
            if abs(foe.at[0] - x) <= furthest and abs(foe.at[1] - y) <= furthest:
                distance, _, detour = self.outlook[foe.at]
                if distance <= reach and not detour:
                    near.append(foe)
        return near

    def details(self, target: str) -> Details:
        """What else a forecast needs to know of the character and that target."""
        return self.view.details(target) if self.kit.forecast.wants_details else ()

    def price_of(self, tool: Tool) -> int | None:
        """None when it cannot be used at all."""
        me, ability, price = self.me, tool.ability, 0
        spent = ability.uses is not None and me.uses.get(tool.name, 0) >= ability.uses
        if spent or ability.energy > me.energy:
            return None
        for hook in self.kit.price:
            price += hook(self.view, tool)
        return price

    def consider(
        self,
        worth: int,
        action: str,
        targets: tuple[str, ...] = (),
        using: tuple[str, ...] = (),
        goal: Point | None = None,
        reach: int = 0,
        way: Way | None = None,
        to: Point | None = None,
    ) -> None:
        """Offer a plan: one to carry out with `goal` in `reach`, or after one move by `way`.

        Walking only lowers a plan's worth, so callers may skip those under `score`.
        """
        if worth < self.score:
            return
        remoteness, moves = 0, 1 if way else 0
        if goal is not None:
            distance, remoteness, detour = self.outlook[goal]
            if detour or distance > reach:
                if not self.speed or (not self.roams and action == "attack"):
                    return
                short = (detour or distance) - reach
                moves = -(-short // self.speed) if short > 0 else 1
        if moves:
            left = self.actions_left
            worth = worth * (left - moves) // left if moves < left else worth // (2 * moves + 2) + 1
            if worth < self.score:
                return
        # The nearer of two equals, or else by lot.
        equal = self.best if worth == self.score else None
        if equal and remoteness > self.remoteness:
            return
        plan = Plan(action, targets, using, to, moves, goal, reach, way)
        if equal and remoteness == self.remoteness and self._lot(plan) >= self._lot(equal):
            return
        if plan not in self.ruled_out:
            self.best, self.score, self.remoteness = plan, worth, remoteness

    def is_too_far(self, worth: int, goal: Point, reach: int) -> bool:
        """Whether the plan would lose even with no wall in the way. Going round is dear to find."""
        if self.view.has_big_creatures:
            return False
        if (short := self.view.board.distance(self.here, goal) - reach) > 0:
            if not self.speed:
                return True
            moves, left = -(-short // self.speed), self.actions_left
            # The most that `consider` makes of it after that many moves, or any more.
            in_this_turn = worth * (left - moves) // left if moves < left else 0
            worth = max(in_this_turn, worth // (2 * max(moves, left) + 2) + 1)
        if self.best and worth == self.score:
            return square_distance(self.here, goal) > self.remoteness
        return worth < self.score

    def _lot(self, plan: Plan) -> bytes:
        label = plan.action, plan.targets, plan.using
        return self.view.lots[(label, plan.to) if plan.to else label]
