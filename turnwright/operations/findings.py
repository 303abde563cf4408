"""A run's findings, and the paired runs that settle its suspicions and weigh its rules."""

from typing import Any

from attrs import evolve

from analytics.database import Database
from analytics.findings import findings as find
from analytics.findings.trials import without
from events.store import Store
from turnwright.operations.experiments.compare import compare
from turnwright.operations.experiments.variants import Subject
from turnwright.operations.playtest import PlaySettings
from turnwright.operations.results import rules_of


def findings(store: Store, run_id: str) -> dict[str, Any]:
    run = store.run(run_id)
    with Database(store, [run.id]) as database:
        found = find(database, run.id, rules_of(store, run))
    return {"run": run.id, "scenario": run.scenario, "sessions": run.stored, "findings": found}


def settle(
    settings: PlaySettings, run_id: str, *, actions: bool = True, worth: bool = False
) -> dict[str, Any]:
    """Play the run's scenario without each action under suspicion, and look again.

    With `worth`, also without each of its own rules whose worth is not yet measured.
    """
    store = settings.store
    before = findings(store, run_id)
    suspects = [
        action
        for finding in before["findings"]
        if actions and finding["status"] == "suspicion"
        for action in finding["evidence"].get("actions", ())
    ]
    switches = {
        rule: switch
        for finding in before["findings"]
        if worth
        for rule, switch in finding["evidence"].get("switches", {}).items()
    }
    if not (suspects or switches):
        return before
    run = store.run(before["run"])
    subject = Subject.of_run(store, run)
    rules = subject.rules()
    switches = {name: without(rules, name) for name in suspects} | switches
    variants = [(f"without {name}", subject.rules([each])) for name, each in switches.items()]
    # On new dice, since the run's own are what raised the suspicion.
    fresh = evolve(settings, seed=int(run.seed or 0) + 1, with_results=False)
    compare(fresh, rules, variants, overrides=run.details.get("overrides", ()))
    return findings(store, run.id)
