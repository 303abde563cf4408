"""Plays variants of a scenario on the same dice, and says what changed."""

from collections.abc import Sequence
from typing import Any

from actors.batches import Workers
from actors.policies.bots import Bot
from analytics.comparisons import differences, match, standings, tuning, verdict
from analytics.database import Database
from engine.rulebook import Rulebook
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.experiment import Experiment, group_of, teams_of
from turnwright.operations.playtest import Progress
from turnwright.operations.results import results, rules_of
from turnwright.operations.variants import chosen_team


def compare(
    store: Store,
    baseline_rules: Rulebook,
    variants: Sequence[tuple[str, Rulebook]],
    *,
    sessions: int | None = None,
    seed: int | None = None,
    until: float | None = None,
    workers: Workers,
    progress: Progress | None = None,
    bots: Sequence[Bot] = (),
    team: str | None = None,
    label: str = "baseline",
    overrides: Sequence[str] = (),
) -> dict[str, Any]:
    """`until` is the half-width wanted of each change in wins. The verdicts speak of `team`."""
    if not variants:
        raise TurnwrightError(
            "There is nothing to compare with. Name a second scenario, or add --vs PATH=VALUE."
        )
    baseline = (label, baseline_rules, {"team": chosen_team(baseline_rules, team)})
    experiment = Experiment.start(
        store,
        "compare",
        [baseline, *((name, rules, {}) for name, rules in variants)],
        sessions=sessions,
        seed=seed,
        until=until,
        bots=bots,
        overrides=overrides,
    )
    experiment.play(workers, progress)
    return comparison(store, experiment.group)


def comparison(store: Store, run_id: str) -> dict[str, Any]:
    """The result of the compare, sweep, tune or tournament that any one of its runs names."""
    runs = group_of(store, run_id)
    first = runs[0]
    paired = [run for run in runs[1:] if run.seed == first.seed]
    rulebooks = [rules_of(store, run) for run in (first, *paired)]
    teams, team = teams_of(rulebooks), chosen_team(rulebooks[0], first.details.get("team"))
    kind, baseline, variants = first.details["experiment"], _described(store, first), []
    with Database(store, [run.id for run in runs]) as database:
        for run in paired:
            changes = differences(database, first.id, run.id, teams, len(paired))
            variants.append(_described(store, run) | changes | {"verdict": verdict(changes, team)})
        found = {
            "experiment": kind,
            "group": first.id,
            "seed": baseline["seed"],
            "team": team,
            "until": first.details["until"],
            "finished": all(run.finished for run in runs),
            "baseline": baseline,
            "variants": variants,
        }
        if kind == "tune":
            fresh = next((_described(store, run) for run in runs if run.seed != first.seed), None)
            aim = {key: first.details[key] for key in ("path", "team", "target")}
            tried = [variant for variant in variants if variant["sessions"]]
            found["tuning"] = tuning(database, tried, fresh, **aim)
        elif kind == "tournament":
            found["matches"] = matches(database, runs)
            found["standings"] = standings(found["matches"])
    return found


def matches(database: Database, runs: Sequence[Run], **limit: int) -> list[dict[str, Any]]:
    """A tournament's runs, paired by who played. Each keeps its `seats`: a policy for a team."""
    by_seats = {tuple(run.details["seats"].values()): run.id for run in runs}
    teams = list(runs[0].details["seats"])
    pairs: list[tuple[str, ...]] = []
    for seats in by_seats:
        if seats[::-1] in by_seats and seats[::-1] not in pairs:
            pairs.append(seats)
    return [
        match(database, (by_seats[seats], by_seats[seats[::-1]]), seats, teams, len(pairs), **limit)
        for seats in pairs
    ]


def _described(store: Store, run: Run) -> dict[str, Any]:
    kept = {key: value for key, value in run.details.items() if key in ("path", "value", "values")}
    return {"label": run.details["variant"], **kept, **results(store, run.id, with_findings=False)}
