"""A run's findings, and the paired runs that settle its suspicions about actions."""

from typing import Any

from attrs import evolve

from analytics.database import Database
from analytics.findings import findings as find
from analytics.findings.trials import without
from events.store import Store
from turnwright.operations.compare import compare
from turnwright.operations.playtest import PlaySettings
from turnwright.operations.results import rules_of
from turnwright.operations.variants import Subject


def findings(store: Store, run_id: str) -> dict[str, Any]:
    run = store.run(run_id)
    with Database(store, [run.id]) as database:
        found = find(database, run.id, rules_of(store, run))
    return {"run": run.id, "scenario": run.scenario, "sessions": run.stored, "findings": found}


def settle(settings: PlaySettings, run_id: str) -> dict[str, Any]:
    """Play the run's scenario without each action under suspicion, and look again."""
    store = settings.store
    before = findings(store, run_id)
    suspects = [
        action
        for finding in before["findings"]
        if finding["status"] == "suspicion"
        for action in finding["evidence"].get("actions", ())
    ]
    if not suspects:
        return before
    run = store.run(before["run"])
    subject = Subject.of_run(store, run)
    rules = subject.rules()
    variants = [(f"without {name}", subject.rules([without(rules, name)])) for name in suspects]
    # On new dice, since the run's own are what raised the suspicion.
    fresh = evolve(settings, seed=int(run.seed or 0) + 1)
    compare(fresh, rules, variants, overrides=run.details.get("overrides", ()))
    return findings(store, run.id)
