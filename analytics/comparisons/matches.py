"""Policy against policy, with each set of dice played from both seats."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import comb

from analytics.comparisons.group import Group
from analytics.comparisons.pairs import EVERY_SESSION, paired_winners
from analytics.comparisons.verdict import Json, points
from analytics.database import Database
from analytics.statistics.interval import Interval
from analytics.statistics.means import Sums, mean_interval
from analytics.statistics.paired import simultaneous_confidence

_RESULTS = ("sessions", "wins", "draws", "losses", "won_by_others")


def matches(database: Database, group: Group, count: int = EVERY_SESSION) -> list[Json]:
    """A tournament's runs, paired by who played. Each keeps its `seats`: a policy for a team."""
    by_seats = {tuple(run.details["seats"].values()): run.id for run in group.runs}
    return [
        _match(database, group, seats, (by_seats[seats], by_seats[seats[::-1]]), count)
        for seats in combinations(group.policies, 2)
        if seats in by_seats and seats[::-1] in by_seats
    ]


def _match(
    database: Database, group: Group, policies: Sequence[str], runs: Sequence[str], count: int
) -> Json:
    """In the first run the first policy has the first team; in the second they change places.

    `lead` is the first policy's win rate less the other's. It allows for the other matches.
    """
    teams, matches = list(group.runs[0].details["seats"]), comb(len(group.policies), 2)
    wins: Counter[str] = Counter()
    pairs = draws = total = squares = 0
    for row in paired_winners(database, runs[0], runs[1], count):
        winners = [
            dict(zip(teams, seats, strict=True)).get(winner)
            for seats, winner in ((policies, row["before"]), (policies[::-1], row["after"]))
        ]
        for winner in filter(None, winners):
            wins[winner] += row["pairs"]
        margin = winners.count(policies[0]) - winners.count(policies[1])
        pairs += row["pairs"]
        draws += row["pairs"] * [row["before"], row["after"]].count(None)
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
    played = {
        "policies": list(policies),
        "runs": list(runs),
        "sessions": 2 * pairs,
        "wins": {policy: wins[policy] for policy in policies},
        "draws": draws,
        "won_by_others": 2 * pairs - wins.total() - draws,
        "lead": lead,
    }
    return played | {"verdict": _verdict(played)}


def winner_of(played: Json) -> str | None:
    """The policy whose lead in a match is beyond chance."""
    lead = played["lead"]
    return None if lead["within_chance"] else played["policies"][lead["mean"] < 0]


def standings(matches: Sequence[Json], policies: Sequence[str]) -> list[Json]:
    """Each policy's record over all its matches, best first."""
    records = {policy: Counter(dict.fromkeys(_RESULTS, 0)) for policy in policies}
    for played in matches:
        for policy, wins in played["wins"].items():
            shared = {key: played[key] for key in ("sessions", "draws", "won_by_others")}
            records[policy].update(shared, wins=wins, losses=sum(played["wins"].values()) - wins)
    rows: list[Json] = [
        {"policy": policy, **record, "rate": record["wins"] / max(record["sessions"], 1)}
        for policy, record in records.items()
    ]
    return sorted(rows, key=lambda row: (not row["sessions"], -row["rate"], row["policy"]))


def _verdict(played: Json) -> str:
    (first, second), wins, lead = played["policies"], played["wins"], played["lead"]
    if not played["sessions"]:
        return f"{first} and {second} have not played any dice from both seats."
    if lead["within_chance"]:
        return f"The lead of {first} over {second} is within chance: {points(lead)}."
    if lead["mean"] < 0:
        first, second = second, first
        lead = {"mean": -lead["mean"], "low": -lead["high"], "high": -lead["low"]}
    decided = "the sessions that either won" if played["won_by_others"] else "decided sessions"
    return (
        f"{first} beats {second}: it wins {wins[first] / sum(wins.values()):.1%} of {decided}, "
        f"and leads by {points(lead)}."
    )
