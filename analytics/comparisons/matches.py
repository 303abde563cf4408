"""Policy against policy, with each set of dice played from both seats."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from analytics.comparisons.pairs import EVERY_SESSION, paired_winners
from analytics.comparisons.verdict import points
from analytics.database import Database
from analytics.statistics import Interval, Sums, mean_interval, simultaneous_confidence


def match(
    database: Database,
    runs: Sequence[str],
    policies: Sequence[str],
    teams: Sequence[str],
    matches: int = 1,
    count: int = EVERY_SESSION,
) -> dict[str, Any]:
    """In the first run the first policy has the first team; in the second they change places.

    `lead` is the first policy's win rate less the other's. It allows for `matches` like this one.
    """
    wins: Counter[str] = Counter()
    pairs = total = squares = 0
    for row in paired_winners(database, runs[0], runs[1], count):
        winners = [
            dict(zip(teams, seats, strict=True)).get(winner)
            for seats, winner in ((policies, row["before"]), (policies[::-1], row["after"]))
        ]
        for winner in filter(None, winners):
            wins[winner] += row["pairs"]
        margin = winners.count(policies[0]) - winners.count(policies[1])
        pairs += row["pairs"]
        total += row["pairs"] * margin
        squares += row["pairs"] * margin**2

    margins = Interval(0, -2, 2)
    if pairs:
        margins = mean_interval(Sums(pairs, total, squares), simultaneous_confidence(matches))
    lead = {
        "mean": margins.mean / 2,
        "low": max(margins.low / 2, -1),
        "high": min(margins.high / 2, 1),
        "within_chance": 0 in margins,
    }
    return {
        "policies": list(policies),
        "runs": list(runs),
        "sessions": 2 * pairs,
        "wins": {policy: wins[policy] for policy in policies},
        "draws": 2 * pairs - wins.total(),
        "lead": lead,
        "verdict": _verdict(policies, wins, lead),
    }


def standings(matches: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each policy's record over all its matches, best first."""
    records: dict[str, Counter[str]] = {}
    for played in matches:
        for policy, wins in played["wins"].items():
            sessions, draws = played["sessions"], played["draws"]
            records.setdefault(policy, Counter()).update(
                sessions=sessions, wins=wins, draws=draws, losses=sessions - wins - draws
            )
    rows: list[dict[str, Any]] = [
        {"policy": policy, **record, "rate": record["wins"] / max(record["sessions"], 1)}
        for policy, record in records.items()
    ]
    return sorted(rows, key=lambda row: (-row["rate"], row["policy"]))


def _verdict(policies: Sequence[str], wins: Counter[str], lead: dict[str, Any]) -> str:
    first, second = policies
    if lead["within_chance"]:
        return f"The lead of {first} over {second} is within chance: {points(lead)}."
    if lead["mean"] < 0:
        first, second = second, first
        lead = {"mean": -lead["mean"], "low": -lead["high"], "high": -lead["low"]}
    return (
        f"{first} beats {second}: it wins {wins[first] / wins.total():.1%} of decided sessions, "
        f"and leads by {points(lead)}."
    )
