"""What the runs of a search for a target win rate come to."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from analytics.charts.labels import team_in_words
from analytics.comparisons.group import Group
from analytics.comparisons.pairs import paired_wins
from analytics.comparisons.verdict import Json, interval
from analytics.database import Database
from analytics.statistics.paired import win_difference
from engine.words import tallied

# A rate that is known less closely than this, to either side, would "meet" nearly any target.
WIDEST_MET = 0.11
# So many always give it.
ENOUGH_SESSIONS = 80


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
    database: Database, group: Group, variants: Sequence[Json], confirmation: Json | None
) -> Json:
    """`variants` and `confirmation` are runs' results, each with the `value` that it played.

    The search favours values that were lucky on its dice, so only the confirmation can say that
    the target is "met". Else it is "out_of_reach" of the values tried, falls "between" two
    neighbouring ones, or was "missed" on fresh dice; or there were "too_few" sessions to tell.
    What the search has `chosen` is the `value` only once that run is finished.
    """
    team, path, target = group.team, group.plan["path"], group.plan.get("target")
    curve = [
        {key: run[key] for key in ("value", "run", "sessions")} | run["teams"][team]
        for run in sorted(variants, key=lambda run: run["value"])
        if run["sessions"]
    ]
    found = {"path": path, "team": team, "target": target, "curve": curve}
    found |= dict.fromkeys(("value", "monotonic", "confirmation"))
    found["chosen"] = confirmation["value"] if confirmation else None
    aim = "" if target is None else f" to give {team_in_words(team)} {target:.1%} of the wins"
    if confirmation is None or not confirmation["finished"]:
        words = f"No value of {path} is confirmed{aim}."
        if confirmation:
            words += f" The search chose {confirmation['value']}, which has yet to be confirmed."
        return found | {"outcome": "unknown" if group.finished else "unfinished", "verdict": words}
    value, fresh = confirmation["value"], confirmation["teams"][team]
    outcome, words = "unknown", "The target was kept with the baseline, and is not known."
    if target is not None:
        is_whole = len(group.missing) == (group.baseline is None)
        outcome, words = outcome_of(curve, value, fresh, target, is_whole=is_whole)
    monotonic = _is_monotonic(database, [point["run"] for point in curve], team)
    sessions = tallied(confirmation["sessions"], "session")
    sentences = [
        words,
        f"With {path} = {value}, {team_in_words(team)} wins {fresh['rate']:.1%} "
        f"({interval(fresh)}) of {sessions} on fresh dice.",
    ]
    if not monotonic:
        sentences.append(
            "The win rate both rises and falls as this value grows, so values that were not "
            "tried may do as well or better: sweep it to see the whole curve."
        )
    return found | {
        "value": value,
        "outcome": outcome,
        "monotonic": monotonic,
        "confirmation": confirmation,
        "verdict": " ".join(sentences),
    }


def outcome_of(
    curve: Sequence[Json], value: float, fresh: Json, target: float, *, is_whole: bool
) -> tuple[str, str]:
    """`is_whole` says that the `curve` has every value that was tried."""

    def side(rate: Json) -> int:
        """1 if it is surely above the target, and -1 if surely below."""
        return int(rate["low"] > target) - int(rate["high"] < target)

    is_precise = fresh["high"] - fresh["low"] <= 2 * WIDEST_MET
    if is_precise and not side(fresh):
        return "met", f"The target of {target:.1%} is met, to within chance."
    if is_whole and side(fresh) and {side(point) for point in curve} == {side(fresh)}:
        rates = [point["rate"] for point in curve]
        return "out_of_reach", (
            f"The target of {target:.1%} is out of reach of the values tried: from "
            f"{curve[0]['value']} to {curve[-1]['value']}, the win rate stays between "
            f"{min(rates):.1%} and {max(rates):.1%}."
        )
    for pair in pairwise(curve if side(fresh) else ()):
        below, above = sorted(pair, key=lambda point: point["rate"])
        if value in (below["value"], above["value"]) and side(below) < 0 < side(above):
            return "between", (
                f"The target of {target:.1%} falls between two values: {below['value']} gives "
                f"{below['rate']:.1%} and {above['value']} gives {above['rate']:.1%}."
            )
    if not is_precise:
        return "too_few", (
            f"There are too few sessions to tell whether the target of {target:.1%} is within "
            f"reach. That takes {ENOUGH_SESSIONS} or more for each value."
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
