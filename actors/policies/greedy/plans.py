"""Something that greedy might do, and how it compares plans that need a walk first."""

from typing import NamedTuple

from actors.view import View
from engine.state import Character
from events.event import Point

FIGHTER = 1000


class Plan(NamedTuple):
    """Plans sort by `score`: the worth of each action left, once walking has taken its share."""

    score: int
    # Nearer is better, which settles ties the same way for both sides of a mirror.
    nearness: int
    moves: int
    action: str
    targets: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    # Where to walk: to within `reach` of `goal`, or with no goal to somewhere quiet.
    goal: Point | None = None
    reach: int = 0


class Situation:
    """One moment of a fight, with the best plans found so far."""

    __slots__ = (
        "actions_left",
        "allies",
        "captives",
        "foes",
        "here",
        "me",
        "plans",
        "speed",
        "view",
    )

    def __init__(self, view: View) -> None:
        self.view = view
        self.me: Character = view.me
        self.here = self.me.spot
        self.actions_left = view.actions_left
        self.allies = view.allies()
        self.foes = everyone = view.opponents()
        self.captives = [other for other in everyone if "surrendered" in other.statuses]
        if self.captives:
            self.foes = [other for other in everyone if "surrendered" not in other.statuses]
        self.speed = 0 if "immobilized" in self.me.statuses else view.speed()
        self.plans: list[Plan] = []

    def moves_to(self, goal: Point, reach: int) -> int | None:
        """About how many moves it takes to have `goal` in reach and in sight."""
        board, here = self.view.board, self.here
        if board.sees(here, goal):
            short = board.distance(here, goal) - reach
            if short <= 0:
                return 0
        elif (length := board.open_way(here, goal)) is None:
            # Sight can pass where feet cannot, so a shot may still be found.
            short = board.distance(here, goal)
        else:
            short = max(length - reach, 1)
        return -(-short // self.speed) if self.speed else None

    def consider(
        self,
        worth: int,
        action: str,
        targets: tuple[str, ...] = (),
        using: tuple[str, ...] = (),
        goal: Point | None = None,
        reach: int = 0,
        moves: int | None = 0,
    ) -> None:
        if goal is not None:
            moves = self.moves_to(goal, reach)
        if worth <= 0 or moves is None:
            return
        left = self.actions_left
        if moves >= left:
            worth = worth // (2 * moves + 2) + 1
        elif moves:
            worth = worth * (left - moves) // left
        nearness = 0
        if goal is not None:
            nearness = -((goal[0] - self.here[0]) ** 2) - (goal[1] - self.here[1]) ** 2
        self.plans.append(Plan(worth, nearness, moves, action, targets, using, goal, reach))
