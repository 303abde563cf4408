"""What the runs of a search for a target win rate come to."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from analytics.comparisons.pairs import paired_wins
from analytics.database import Database
from analytics.statistics import win_difference


def nearest(rates: Mapping[float, float], target: float) -> float:
    """The value whose rate is nearest the target. Of equals, one beside a crossing comes first."""
    crossing = {
        value
        for pair in pairwise(sorted(rates))
        if (rates[pair[0]] < target) != (rates[pair[1]] < target)
        for value in pair
    }
    return min(rates, key=lambda value: (abs(rates[value] - target), value not in crossing, value))


def tuning(
    database: Database,
    tried: Sequence[dict[str, Any]],
    confirmation: dict[str, Any] | None,
    *,
    path: str,
    team: str,
    target: float,
) -> dict[str, Any]:
    """`tried` and `confirmation` are runs' results, each with the `value` that it played.

    The search favours values that were lucky on its dice, so only the confirmation can say that
    the target is "met". Else it is "out_of_reach" of the values tried, falls "between" two
    neighbouring ones, or was "missed" on fresh dice.
    """
    curve = sorted(
        ({"value": run["value"], "run": run["run"], **run["teams"][team]} for run in tried),
        key=lambda point: point["value"],
    )
    summary: dict[str, Any] = {"path": path, "team": team, "target": target, "curve": curve}
    if confirmation is None or not confirmation["finished"]:
        return summary | {
            "value": None,
            "outcome": "unfinished",
            "monotonic": None,
            "confirmation": None,
            "verdict": "The search was stopped before a value was confirmed.",
        }
    value, fresh = confirmation["value"], confirmation["teams"][team]
    outcome, words = _outcome(curve, value, fresh, target)
    monotonic = _is_monotonic(database, [point["run"] for point in curve], team)
    sentences = [
        words,
        f"With {path} = {value}, {team} wins {fresh['rate']:.1%} ({fresh['low']:.1%} to "
        f"{fresh['high']:.1%}) of {confirmation['sessions']:,} sessions on fresh dice.",
    ]
    if not monotonic:
        sentences.append(
            "The win rate both rises and falls as this value grows, so values that were not "
            "tried may do as well or better: sweep it to see the whole curve."
        )
    return summary | {
        "value": value,
        "outcome": outcome,
        "monotonic": monotonic,
        "confirmation": confirmation,
        "verdict": " ".join(sentences),
    }


def _outcome(
    curve: Sequence[dict[str, Any]], value: float, fresh: dict[str, Any], target: float
) -> tuple[str, str]:
    if fresh["low"] <= target <= fresh["high"]:
        return "met", f"The target of {target:.1%} is met, to within chance."
    rates = [point["rate"] for point in curve]
    if not min(rates) <= target <= max(rates):
        return "out_of_reach", (
            f"The target of {target:.1%} is out of reach of the values tried: from "
            f"{curve[0]['value']} to {curve[-1]['value']}, the win rate stays between "
            f"{min(rates):.1%} and {max(rates):.1%}."
        )
    for pair in pairwise(curve):
        below, above = sorted(pair, key=lambda point: point["rate"])
        if value in (below["value"], above["value"]) and below["high"] < target < above["low"]:
            return "between", (
                f"The target of {target:.1%} falls between two values: {below['value']} gives "
                f"{below['rate']:.1%} and {above['value']} gives {above['rate']:.1%}."
            )
    return "missed", (
        f"The nearest value misses the target of {target:.1%} on fresh dice. "
        "More sessions may find a better one."
    )


def _is_monotonic(database: Database, runs: Sequence[str], team: str) -> bool:
    """False only when a rise and a fall are both beyond chance."""
    pairs = list(combinations(runs, 2))
    changes = (
        win_difference(paired_wins(database, lower, higher, [team])[team], len(pairs))
        for lower, higher in pairs
    )
    return len({change.interval.mean > 0 for change in changes if not change.within_chance}) < 2
