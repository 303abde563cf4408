"""What a run costs one team: how often its members drop and die, and what they spend."""

from collections import Counter
from itertools import groupby
from operator import itemgetter

from analytics.database import Database
from analytics.sql.parts import Row
from analytics.statistics.means import Sums, mean_interval
from analytics.statistics.rates import rate_of
from engine.kernel.rulebook import Rulebook


def risk_results(database: Database, run: str, rules: Rulebook, team: str, slot: str) -> Row:
    """Slots are the resources with `slot` in their names. The run has a session or more.

    A fight stops once a side is all down, before they can die. So a loss counts as a death.
    """
    sheets = {n: s for n, s in rules.sheets.items() if s.team == team and s.arrives != "summoned"}
    rows = database.ask_in_parts("results/risk", run=run, team=team, members=[*sheets], slot=slot)
    sessions, sums, squares, drops = 0, Counter[str](), Counter[str](), Counter[str]()
    for _, group in groupby(rows, itemgetter("session")):
        members = list(group)
        sessions += 1
        drops.update(row["name"] for row in members if row["dropped"])
        for key, value in _of_session(members).items():
            sums[key] += value
            squares[key] += value * value

    def chance(times: int) -> Row:
        return {"times": times, **rate_of(times, sessions)}

    def mean(key: str) -> Row:
        found = mean_interval(Sums(sessions, sums[key], squares[key]))
        return {"mean": found.mean, "low": max(found.low, 0), "high": found.high}

    slots = sum(n for each in sheets.values() for key, n in each.own.items() if slot in key)
    return {
        "sessions": sessions,
        **{key: chance(sums[key]) for key in ("win", "drop", "death", "loss")},
        "drops": {name: chance(drops[name]) for name in sheets},
        "rounds": mean("rounds"),
        "hp_lost": mean("hp") | {"of": sum(sheet.hp for sheet in sheets.values())},
        "slots_spent": mean("slots") | {"of": slots},
    }


def _of_session(members: list[Row]) -> dict[str, int]:
    return {
        "win": members[0]["won"],
        "drop": any(row["dropped"] for row in members),
        "death": any(row["died"] or row["lost"] for row in members),
        "loss": members[0]["lost"],
        "rounds": members[0]["rounds"],
        "hp": sum(row["hp"] for row in members),
        "slots": sum(row["slots"] for row in members),
    }
