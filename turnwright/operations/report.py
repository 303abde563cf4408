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
from turnwright.web.dashboards.report import render_report

MOST_SESSIONS = 5


def write_report(store: Store, run_id: str, path: Path) -> None:
    write_file(path, report(store, run_id))


def report(store: Store, run_id: str) -> bytes:
    with dashboard(store, run_id) as board:
        charts = {section: board.charts(section) for section in board.sections}
        findings = board.findings()
        notable = _notable(board, findings)
        moments = first_moments(board.source, chain(*charts.values()), list(notable))
        sessions = [(store.load(session), why) for session, why in notable.items()]
        return render_report(board.headline(), charts, findings, sessions, moments)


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
