"""All that was measured in an experiment, as `turnwright comparison --json` prints it."""

from collections.abc import Callable

from analytics.comparisons.difficulty import levels
from analytics.comparisons.group import Group, label_of
from analytics.comparisons.matches import matches, standings
from analytics.comparisons.pairs import differences
from analytics.comparisons.tuning import tuning
from analytics.comparisons.verdict import Json, verdict
from analytics.database import Database
from analytics.results.fights import team_results
from analytics.results.own_rules import loops
from engine.scenario.gaps import not_played
from events.store import Run


def summary(database: Database, group: Group, more: Callable[[Run], Json] = lambda run: {}) -> Json:
    """`database` holds the group's runs, and `more` adds to what is said of each."""

    def described(run: Run) -> Json:
        return {
            "label": label_of(run),
            **{key: run.details[key] for key in ("path", "value", "values") if key in run.details},
            "run": run.id,
            "finished": run.finished,
            "planned": run.planned,
            "reused": _reused(run),
            "decided": run.details.get("decided", False),
            **team_results(database, run.id, run.details["scenario"]["team"]),
            "loops": loops(database, run.id),
            **more(run),
        }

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
        "sessions": sum(run.stored for run in group.runs),
        "reused": sum(map(_reused, group.runs)),
        "not_played": _not_played(group),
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
    elif group.kind == "difficulty":
        found["levels"] = levels(database, found)
    return found


def _reused(run: Run) -> int:
    """Two resumes at once may both have counted a session."""
    return min(int(run.details.get("reused", 0)), run.stored)


def _not_played(group: Group) -> list[Json]:
    """In any of its runs."""
    missing: dict[str, dict[str, None]] = {}
    for run in group.runs:
        for row in not_played(run.details["scenario"]):
            missing.setdefault(row["who"], {}).update(dict.fromkeys(row["missing"]))
    return [{"who": who, "missing": list(each)} for who, each in missing.items()]
