"""The dashboard's own templates, with all that they need written in."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from attrs import evolve, frozen

from analytics.charts.behind import Moments, selection_of
from analytics.charts.chart import Behind, Chart
from analytics.charts.source import Row
from events.log import Log
from events.store import StoredSession
from turnwright.operations.dashboard import Headline
from turnwright.web.dashboards.links import ServiceLinks
from turnwright.web.plumbing.pages import (
    STATIC,
    joined,
    packed,
    plotly_script,
    script_hash,
    scripts_in,
    templates,
)
from turnwright.web.viewer.standalone import standalone

# Telling and explaining an event costs many times what playing it did. So of a session with more
# events than this, a report holds only the turns that end within so many.
LONGEST_WHOLE, OPENING_EVENTS = 10_000, 2_000


@frozen
class FileLinks(ServiceLinks):
    """For a page that has no server."""

    def csv(self, section: str, chart: Chart) -> str:
        return f"data:text/csv;charset=utf-8,{quote(chart.csv())}"

    def console(self, sql: str) -> None:
        return None


@frozen
class ReportLinks(FileLinks):
    """A figure leads to a moment that it counts, if one of the sessions in the file has one."""

    # How many of each session's events the file holds.
    held: Mapping[str, int]
    moments: Moments

    def behind(self, behind: Behind) -> str | None:
        session, seq = behind.get("session"), behind.get("seq")
        if selection := selection_of(behind, self.run):
            session, seq = self.moments.get(selection, (None, None))
        is_held = int(seq or 0) < self.held.get(str(session), 0)
        return f"#watch/{session}/{seq or ''}" if is_held else None


def render_report(
    headline: Headline,
    charts: Mapping[str, Sequence[Chart]],
    findings: Sequence[Row],
    sessions: Sequence[tuple[StoredSession, str]],
    moments: Moments,
    roster: Mapping[str, str],
) -> bytes:
    """Each of `sessions` comes with the reason to watch it."""
    shown = [evolve(session, log=_shown_part(session.log)) for session, _ in sessions]
    held = {session.id: len(session.log.lines) for session in shown}
    # Frames for every character too would take a campaign ten times as long.
    viewers = {session.id: standalone(session, alone=True) for session in shown}
    # A framed viewer is bound by this file's policy as well as its own.
    framed = [script for html in viewers.values() for script in scripts_in(html)]
    return render_file(
        "dashboards/report.html",
        "dashboards/report.js",
        framed,
        headline=headline,
        roster=roster,
        charts=charts,
        findings=findings,
        sessions=sessions,
        viewers={name: packed(html) for name, html in viewers.items()},
        links=ReportLinks(headline.run["run"], "", held, moments),
    )


def _shown_part(log: Log) -> Log:
    if len(log.lines) <= LONGEST_WHOLE:
        return log
    kept = max(1, sum(block.first <= OPENING_EVENTS for block in log.blocks) - 1)
    end = log.blocks[kept].first if log.blocks[kept:] else len(log.lines)
    return Log(log.header_line, log.lines[:end], log.blocks[:kept], log.links[:kept])


def render_file(template: str, script: str, framed: Sequence[str] = (), **values: Any) -> bytes:
    """A template that extends file.html, with its own `script`. Those `framed` may run too."""
    scripts = [
        plotly_script().read_text(encoding="utf-8"),
        joined("base.js", "dashboards/charts.js", script),
    ]
    styles = (f"dashboards/{name}.css" for name in ("dashboards", "experiment", "campaign"))
    html = templates.get_template(template).render(
        icon=base64.b64encode((STATIC / "icon.svg").read_bytes()).decode(),
        styles=joined("base.css", *styles),
        scripts=scripts,
        hashes=sorted({script_hash(each) for each in (*scripts, *framed)}),
        **values,
    )
    return html.encode(errors="replace")
