"""What a run costs one team: how often its members drop and die, and what they spend."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from analytics.database import Database
from analytics.statistics.means import Sums, mean_interval
from analytics.statistics.rates import rate_of
from engine.kernel.rulebook import Rulebook

Row = dict[str, Any]


def risk_results(database: Database, run: str, rules: Rulebook, team: str, slot: str) -> Row:
    """Slots are the resources with `slot` in their names. The run has a session or more.

    A fight stops once a side is all down, before they can die. So a loss counts as a death.
    """
    sheets = {n: s for n, s in rules.sheets.items() if s.team == team and s.arrives != "summoned"}
    rows = database.ask("results/risk", run=run, team=team, members=[*sheets], slot=slot)
    by_session, by_name = defaultdict(list), defaultdict(list)
    for row in rows:
        by_session[row["session"]].append(row)
        by_name[row["name"]].append(row)
    sessions = by_session.values()

    def chance(*keys: str) -> Row:
        return _chance(any(row[key] for row in each for key in keys) for each in sessions)

    def spent(key: str, most: int) -> Row:
        return _mean(sum(row[key] for row in each) for each in sessions) | {"of": most}

    slots = sum(n for each in sheets.values() for key, n in each.own.items() if slot in key)
    return {
        "sessions": len(sessions),
        "win": chance("won"),
        "drop": chance("dropped"),
        "death": chance("died", "lost"),
        "loss": chance("lost"),
        "drops": {name: _chance(row["dropped"] for row in by_name[name]) for name in sheets},
        "rounds": _mean(each[0]["rounds"] for each in sessions),
        "hp_lost": spent("hp", sum(sheet.hp for sheet in sheets.values())),
        "slots_spent": spent("slots", slots),
    }


def _chance(outcomes: Iterable[bool]) -> Row:
    seen = list(outcomes)
    return {"times": sum(seen), **rate_of(sum(seen), len(seen))}


def _mean(values: Iterable[int]) -> Row:
    seen = list(values)
    found = mean_interval(Sums(len(seen), sum(seen), sum(each * each for each in seen)))
    return {"mean": found.mean, "low": max(found.low, 0), "high": found.high}
