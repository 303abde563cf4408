"""The single-file report: the dashboard's own templates, with all that they need written in."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from attrs import frozen

from analytics.charts.behind import Moments, selection_of
from analytics.charts.chart import Behind, Chart
from analytics.charts.source import Row
from events.store import StoredSession
from turnwright.operations.dashboard import Headline
from turnwright.web.dashboards.links import ServiceLinks
from turnwright.web.plumbing.pages import STATIC, joined, packed, plotly_script, templates
from turnwright.web.viewer.standalone import standalone


@frozen
class ReportLinks(ServiceLinks):
    """A figure leads to a moment that it counts, if one of the sessions in the file has one."""

    sessions: frozenset[str]
    moments: Moments

    def csv(self, section: str, chart: Chart) -> str:
        return f"data:text/csv;charset=utf-8,{quote(chart.csv())}"

    def console(self, sql: str) -> None:
        return None

    def behind(self, behind: Behind) -> str | None:
        session, seq = behind.get("session"), behind.get("seq")
        if selection := selection_of(behind, self.run):
            session, seq = self.moments.get(selection, (None, None))
        return f"#watch/{session}/{seq or ''}" if session in self.sessions else None


def render_report(
    headline: Headline,
    charts: Mapping[str, Sequence[Chart]],
    findings: Sequence[Row],
    sessions: Sequence[tuple[StoredSession, str]],
    moments: Moments,
) -> bytes:
    """Each of `sessions` comes with the reason to watch it."""
    # Frames for every character too would take a campaign ten times as long.
    viewers = {session.id: standalone(session, alone=True) for session, _ in sessions}
    scripts = [
        plotly_script().read_text(encoding="utf-8"),
        joined("base.js", "dashboards/charts.js", "dashboards/report.js"),
    ]
    # A framed viewer is bound by this file's policy as well as its own.
    framed = [
        script.decode()
        for html in viewers.values()
        for script in re.findall(rb"<script>(.*?)</script>", html, re.DOTALL)
    ]
    html = templates.get_template("dashboards/report.html").render(
        headline=headline,
        charts=charts,
        findings=findings,
        sessions=sessions,
        viewers={name: packed(html) for name, html in viewers.items()},
        links=ReportLinks(headline.run["run"], "", frozenset(viewers), moments),
        icon=_base64((STATIC / "icon.svg").read_bytes()),
        styles=joined("base.css", "dashboards/dashboards.css", "dashboards/experiment.css"),
        scripts=scripts,
        hashes=sorted({_base64(hashlib.sha256(s.encode()).digest()) for s in scripts + framed}),
    )
    return html.encode(errors="replace")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
