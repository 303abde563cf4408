"""Finds how many of a foe, or how much HP, gives a chosen risk."""

from collections.abc import Callable
from typing import Any, Self

from attrs import frozen

from analytics.comparisons.tuning import WIDEST_MET, nearest
from analytics.comparisons.verdict import interval, percent
from events.errors import TurnwrightError

Row = dict[str, Any]
RISKS = {"death": "a death", "loss": "a total loss", "drop": "someone dropping"}
MOST_FOES, MOST_TIMES_HP = 30, 16
# Halving stops at steps of one part in so many, which the dice would hide.
_FINEST = 10


@frozen
class Aim:
    # What of the first foe is varied: "count" or "hp".
    vary: str
    risk: str
    target: float

    @classmethod
    def read(cls, find: str | None, risk: str | None) -> Self | None:
        """`risk` is such as "death=10%". A share alone is of a death."""
        if find is None and risk is None:
            return None
        if (vary := (find or "count").casefold()) not in ("count", "hp"):
            raise TurnwrightError(f"--find is count or hp, not '{vary[:60]}'.")
        name, _, share = (risk or "").casefold().replace(" ", "").rpartition("=")
        try:
            target = float(share.removesuffix("%")) / (100 if share.endswith("%") else 1)
        except ValueError:
            target = 0
        if (name or "death") not in RISKS or not 0 < target < 1:
            raise TurnwrightError(
                "Give --risk as death=10%, loss=5% or drop=50%, above 0% and below 100%."
            )
        return cls(vary, name or "death", target)

    def search(self, start: int, risk_at: Callable[[int], Row]) -> Row:
        """Outwards from `start`, since big fights are slow, and then by halving.

        It takes it that more is deadlier. `risk_at` gives a rate with its interval.
        """
        most = max(MOST_FOES, start) if self.vary == "count" else MOST_TIMES_HP * start
        tried: dict[int, Row] = {}
        below, above, value = 0, 0, start
        while value not in tried:
            tried[value] = risk_at(value)
            below, above = (value, above) if tried[value]["rate"] < self.target else (below, value)
            if not above:
                value = min(2 * value, most)
            elif above - below > max(1, above // _FINEST):
                value = (below + above) // 2
        rates: dict[float, float] = {each: row["rate"] for each, row in tried.items()}
        # Of values that all fall short, or all go over, the last comes nearest.
        chosen = int(nearest(rates, self.target)) if below and above else value
        curve = [{"value": each, **tried[each]} for each in sorted(tried)]
        aim = {"vary": self.vary, "risk": self.risk, "target": self.target}
        return aim | {"value": chosen, "reached": bool(below and above), "curve": curve}

    def verdict(self, found: Row, fresh: Row, foe: str) -> str:
        """The search favours what was lucky on its dice, so only the `fresh` rate is quoted."""
        value, target = found["value"], f"{100 * self.target:g}%"
        chosen = f"{value} × {foe}" if self.vary == "count" else f"{foe} with {value} HP"
        words = (
            f"Nearest to a {target} chance of {RISKS[self.risk]}: {chosen}. "
            f"On fresh dice that gives {percent(fresh['rate'], 0)} ({interval(fresh)})."
        )
        fitting = [row["value"] for row in found["curve"] if self._holds(row)]
        if fitting[1:]:
            words += f" The search could not rule out values from {fitting[0]} to {fitting[-1]}."
        if not found["reached"] and not self._holds(fresh):
            words += " The target is out of reach of the values tried."
        elif not self._holds(fresh):
            words += " The target lies between two values, or the search was misled by its dice."
        elif fresh["high"] - fresh["low"] > 2 * WIDEST_MET:
            words += " That is rough: a larger -n narrows it."
        return words

    def _holds(self, rate: Row) -> bool:
        return bool(rate["low"] <= self.target <= rate["high"])
