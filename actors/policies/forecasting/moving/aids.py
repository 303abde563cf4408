"""Abilities that do little in themselves, and ease a move: slipping away, dashing, leaping."""

from collections.abc import Iterator
from typing import NamedTuple

from actors.policies.forecasting.moving.footwork import Footwork
from actors.policies.forecasting.rehearsing.forecast import Forecast
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from engine.kernel.state import Character
from engine.planning.situation import FIGHTER, Plan
from events.command import Command
from events.event import Point

# The most that is paid merely to get nearer.
_SMALL_PRICE = FIGHTER // 20
# The price of what would otherwise go unused, such as a bonus action.
TRIFLE = FIGHTER // 200


class Aid(NamedTuple):
    command: Command
    forecast: Forecast
    # With any harm that it does.
    price: int
    actions: int


class Aids(list[Aid]):
    def __init__(self, ahead: Forecaster, footwork: Footwork) -> None:
        self._ahead, self._footwork = ahead, footwork

    def cheapest_way(
        self, spot: Point, action_worth: int, *, is_free: bool = False
    ) -> tuple[int, Command | None]:
        """What a move there costs at the least, and what to use first for that."""
        footwork, name = self._footwork, self._ahead.me.name
        least, first = footwork.cost(spot), None
        for command, forecast, price, actions in self if least > 0 else ():
            price += actions * action_worth
            if (is_free and actions) or footwork.least_cost(spot) + price >= least:
                continue
            for change in forecast.changes.get(name, ()):
                for status in change.statuses:
                    mover = self._ahead.figures[name].having(status.status, status.stacks)
                    cost = footwork.cost(spot, mover) + price
                    if cost < least:
                        least, first = cost, command
        return least, first

    def leaps_for(self, plan: Plan, action_worth: int) -> Iterator[Command]:
        """Those that bring the plan's goal into reach."""
        for command, forecast, price, _ in self:
            for gains in forecast.gains if plan.goal and price <= action_worth else ():
                if gains.spot and self._footwork.has_in_reach(gains.spot, plan.goal, plan.reach):
                    yield command

    def buys_actions(self, using: tuple[str, ...]) -> bool:
        own = (aid for aid in self if aid.command.using == using)
        return any(gains.actions > 0 for aid in own for gains in aid.forecast.gains)

    def closing_in(self, foes: list[Character], *, is_free: bool = False) -> Iterator[Command]:
        """Those that take no action first. With `is_free`, no others."""

        def gap(spot: Point | None) -> int:
            return min(self._ahead.gap(foe, spot) for foe in foes)

        for command, forecast, price, actions in sorted(self, key=lambda e: (e.actions, e.price)):
            is_cheap = price < _SMALL_PRICE and not (is_free and (actions or price > TRIFLE))
            for gains in forecast.gains if is_cheap else ():
                if gains.movement > 0 or gap(gains.spot) < gap(None):
                    yield command
