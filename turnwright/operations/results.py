"""What a stored run shows."""

from hashlib import blake2b
from typing import Any

from analytics.database import Database
from analytics.findings import findings
from analytics.results import campaign_results, character_results, fight_results
from analytics.results.tactics import tactics_results
from engine.replay import rulebook_of
from engine.rulebook import Rulebook
from engine.scenario.load import load_logged
from events.store import Run, Store


def rules_of(store: Store, run: Run) -> Rulebook:
    if run.source == "playtest":
        return load_logged(run.details["scenario"])
    return rulebook_of(store.load(run.id).log.header())


def digest(store: Store, run_id: str) -> str:
    """A hash of every session's receipt in order, and so of every event."""
    hasher = blake2b(digest_size=16)
    for summary in store.summaries(run_id):
        hasher.update(summary.receipt.encode())
    return hasher.hexdigest()


def results(store: Store, run_id: str, *, with_findings: bool = True) -> dict[str, Any]:
    run = store.run(run_id)
    rules = rules_of(store, run)
    with Database(store, [run.id]) as database:
        return {
            "run": run.id,
            "scenario": run.scenario,
            "seed": None if run.seed is None else int(run.seed),
            "finished": run.finished,
            "digest": digest(store, run.id),
            **fight_results(database, run.id, rules),
            **character_results(database, run.id, rules),
            "tactics": tactics_results(database, run.id, rules),
            "campaign": campaign_results(database, run.id, rules) if rules.stages else None,
            **({"findings": findings(database, run.id, rules)} if with_findings else {}),
        }
