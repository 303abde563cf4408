"""All that was measured in an experiment, as `turnwright comparison --json` prints it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from analytics.comparisons.group import Group, label_of
from analytics.comparisons.matches import matches, standings
from analytics.comparisons.pairs import differences, read_sql
from analytics.comparisons.tuning import tuning
from analytics.comparisons.verdict import verdict
from analytics.database import Database
from analytics.statistics import wilson
from events.store import Run

Json = dict[str, Any]


def summary(database: Database, group: Group, more: Callable[[Run], Json] = lambda run: {}) -> Json:
    """`database` holds the group's runs, and `more` adds to what is said of each."""
    winners: dict[str, Counter[str | None]] = defaultdict(Counter)
    for row in database.query(read_sql("wins")):
        winners[row["run"]][row["winner"]] = row["sessions"]

    def described(run: Run) -> Json:
        return _described(run, winners[run.id]) | more(run)

    first, team, variants = group.runs[0], group.team, []
    for run in group.variants:
        changes = differences(database, group.id, run.id, group.teams, group.comparisons)
        words = (
            verdict(changes, team) if group.baseline else "There is no baseline to compare with."
        )
        variants.append(described(run) | changes | {"verdict": words})
    found: Json = {
        "experiment": group.kind,
        "group": group.id,
        "scenario": first.scenario,
        "seed": int(first.seed or 0) - (first is group.confirmation),
        "team": team,
        "until": None if group.kind == "tune" else first.details["until"],
        "finished": group.finished,
        "missing": group.missing,
        "comparisons": group.comparisons,
        "baseline": described(group.baseline) if group.baseline else None,
        "variants": variants,
    }
    if group.kind == "tune":
        fresh = described(group.confirmation) if group.confirmation else None
        found["tuning"] = tuning(database, group, variants, fresh)
    elif group.kind == "tournament":
        found["matches"] = matches(database, group)
        found["standings"] = standings(found["matches"], group.policies)
    return found


def _described(run: Run, winners: Counter[str | None]) -> Json:
    teams = {}
    for team in run.details["scenario"]["team"]:
        rate = wilson(winners[team], winners.total())
        teams[team] = {"wins": winners[team], "rate": rate.mean, "low": rate.low, "high": rate.high}
    return {
        "label": label_of(run),
        **{key: value for key, value in run.details.items() if key in ("path", "value", "values")},
        "run": run.id,
        "finished": run.finished,
        "planned": run.planned,
        "sessions": winners.total(),
        "teams": teams,
    }
