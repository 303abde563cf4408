"""What a stored run shows."""

from collections.abc import Mapping
from pathlib import Path

from events.command import GM
from turnwright.api.answers import Campaign, Findings, Luck, Results
from turnwright.api.arguments import Where, open_store
from turnwright.api.checking import checked
from turnwright.api.playing import Playing
from turnwright.operations.explain import luck as luck_of
from turnwright.operations.findings import findings as findings_of
from turnwright.operations.findings import settle as settle_findings
from turnwright.operations.output_paths import check_output
from turnwright.operations.records.stored import is_record
from turnwright.operations.results import results as results_of
from turnwright.web.reports.run_report import write_report


@checked
def results(
    run: str = "latest", *, secrets: bool = False, store: Where | None = None
) -> Results | Campaign:
    """A playtest's results, or an imported log's figures, which count `secrets` only if asked."""
    opened = open_store(store)
    found = results_of(opened, run, secrets=secrets)
    return Campaign(found) if is_record(opened, found["run"]) else Results(found)


@checked
def findings(
    run: str = "latest",
    *,
    settle: bool = False,
    worth: bool = False,
    sessions: int | None = None,
    policies: Mapping[str, str] | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Findings:
    """What a playtest turned up, the weightiest first, each with its evidence.

    `settle` plays without each action under suspicion, and `worth` without each of the scenario's
    own rules. For those, `policies` names the run's bots again.
    """
    if not (settle or worth):
        return Findings(findings_of(open_store(store), run))
    play = Playing(None, policies, None, workers, cluster, time_limit, store)
    with play.settings(sessions) as how:
        return Findings(settle_findings(how, run, actions=settle, worth=worth))


@checked
def luck(
    session: str = "latest", *, viewer: str = GM, secrets: bool = False, store: Where | None = None
) -> Luck | Campaign:
    """Each character's rolls against the odds: in a session, or in a whole imported log."""
    opened = open_store(store)
    found = luck_of(opened, session, viewer, secrets=secrets)
    return Campaign(found) if is_record(opened, session) else Luck(found)


@checked
def report(
    run: str = "latest",
    output: Where | None = None,
    *,
    secrets: bool = False,
    store: Where | None = None,
) -> dict[str, str]:
    """Write a run's dashboard as one HTML file, which is report-RUN.html unless it is named."""
    opened = open_store(store)
    run_id = opened.run(run).id
    path = Path(output or f"report-{run_id}.html")
    check_output(path, ".html", ".htm")
    write_report(opened, run_id, path, secrets=secrets)
    return {"run": run_id, "file": str(path)}
