"""A run's dashboard as one HTML file, with a few of its sessions to watch. It needs no server."""

from itertools import chain, islice
from pathlib import Path

from analytics.charts.behind import Selection, first_moments
from analytics.charts.labels import team_in_words
from analytics.charts.sections.outcomes import win_rows
from analytics.charts.source import Row
from events.output import write_file
from events.store import Store
from turnwright.operations.dashboard import Dashboard, dashboard
from turnwright.operations.records.stored import is_record
from turnwright.web.reports.campaign_report import campaign_report
from turnwright.web.reports.opening import headline_with_deaths, roster
from turnwright.web.reports.rendering import render_report

MOST_SESSIONS = 5


def write_report(store: Store, run_id: str, path: Path, *, secrets: bool = False) -> None:
    write_file(path, report(store, run_id, secrets=secrets))


def report(store: Store, run_id: str, *, secrets: bool = False) -> bytes:
    """Only an imported log has `secrets` to ask for."""
    if is_record(store, run_id):
        return campaign_report(store, run_id, secrets=secrets)
    with dashboard(store, run_id) as board:
        charts = {section: board.charts(section) for section in board.sections}
        findings = board.findings()
        notable = _notable(board, findings)
        moments = first_moments(board.source, chain(*charts.values()), list(notable))
        sessions = [(store.load(session), why) for session, why in notable.items()]
        teams = roster(board.source.rules) if board.source.rules else {}
        headline = headline_with_deaths(board)
        return render_report(headline, charts, findings, sessions, moments, teams)


def _notable(board: Dashboard, findings: list[Row]) -> dict[str, str]:
    """Sessions worth sending, each with the reason: two results, then the findings'."""
    if not board.source.sessions or not board.source.rules:
        return {}
    cited: dict[str, str] = {}
    for finding in findings:
        if finding["session"]:
            cited.setdefault(finding["session"], finding["title"])
    examples: dict[str, str] = {}
    for result in win_rows(board.source):
        selection = {key: value for key, value in result["behind"].items() if key != "run"}
        for row in board.sessions(Selection(**selection), 1, 0)[0]:
            examples[row["session"]] = (
                f"A win for {team_in_words(row['winner'])}" if row["winner"] else "No winner"
            )
    chosen = dict(islice(examples.items(), 2)) | cited
    return dict(islice(chosen.items(), MOST_SESSIONS))
