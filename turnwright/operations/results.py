"""What a stored run shows."""

from collections import defaultdict
from hashlib import blake2b
from typing import Any

from analytics.charts.labels import team_in_words
from analytics.database import Database
from analytics.findings import findings
from analytics.results.campaign import campaign_results
from analytics.results.fights import character_results, fight_results
from analytics.results.own_rules import loops, own_rule_results
from engine.kernel.replay import rulebook_of
from engine.kernel.rulebook import Rulebook
from engine.scenario.gaps import not_played
from engine.scenario.load import load_logged
from engine.words import listed
from events.store import Run, Store, session_id
from turnwright.operations.records.stored import RECORD
from turnwright.operations.tactics_results import tactics_of


def rules_of(store: Store, run: Run) -> Rulebook:
    if run.source == "playtest":
        return load_logged(run.details["scenario"])
    return rulebook_of(store.load(session_id(run.id, 0)).log.header())


def setup_of(run: Run, rules: Rulebook) -> str:
    """The policies that played a playtest, and its overrides. People play the other runs."""
    if run.source != "playtest":
        return ""
    seats: dict[str, list[str]] = defaultdict(list)
    for team in rules.scenario.team:
        entries = [name for name, sheet in rules.scenario.character.items() if sheet.team == team]
        own = {name: rules.policy_of(rules.scenario.copies(name)[0]) for name in entries}
        is_alike = len(set(own.values())) == 1
        for seat, policy in [(team_in_words(team), own[entries[0]])] if is_alike else own.items():
            seats[policy].append(seat)
    policies = "; ".join(f"{policy} for {listed(names)}" for policy, names in seats.items())
    overrides = run.details.get("overrides")
    changes = "not recorded" if overrides is None else "; ".join(overrides) or "none"
    if variant := run.details.get("variant"):
        return f"Policies: {policies}. Variant: {variant}. Overrides for every variant: {changes}."
    return f"Policies: {policies}. Overrides: {changes}."


def digest(store: Store, run_id: str) -> str:
    """A hash of every session's receipt in order, and so of every event."""
    hasher = blake2b(digest_size=16)
    for summary in store.summaries(run_id):
        hasher.update(summary.receipt.encode())
    return hasher.hexdigest()


def results(
    store: Store, run_id: str, *, with_findings: bool = True, secrets: bool = False
) -> dict[str, Any]:
    """Only an imported log has `secrets` to ask for."""
    run = store.run(run_id)
    if run.source == RECORD:
        # Its dashboard builds on the one that imports this module.
        from turnwright.operations.records.results import record_results

        return record_results(store, run.id, secrets=secrets)
    rules = rules_of(store, run)
    with Database(store, [run.id]) as database:
        return {
            "run": run.id,
            "scenario": run.scenario,
            "seed": None if run.seed is None else int(run.seed),
            "finished": run.finished,
            "setup": setup_of(run, rules),
            "overrides": run.details.get("overrides"),
            "notes": run.details.get("notes", []),
            "not_played": not_played(rules.resolved),
            "digest": digest(store, run.id),
            **fight_results(database, run.id, rules),
            **character_results(database, run.id, rules),
            "own_rules": own_rule_results(database, run.id, rules),
            "loops": loops(database, run.id) if rules.resolver else [],
            "tactics": tactics_of(database, run, rules),
            "campaign": campaign_results(database, run.id, rules) if rules.stages else None,
            **({"findings": findings(database, run.id, rules)} if with_findings else {}),
        }
