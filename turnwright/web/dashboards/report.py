"""The single-file report: the dashboard's own templates, with all that they need written in."""

import base64
import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from attrs import frozen

from analytics.charts.chart import Behind, Chart
from analytics.charts.source import Row
from events.store import StoredSession
from turnwright.operations.dashboard import Headline
from turnwright.web.dashboards.links import ServiceLinks
from turnwright.web.plumbing.pages import STATIC, joined, packed, plotly_script, templates
from turnwright.web.viewer.standalone import standalone


@frozen
class ReportLinks(ServiceLinks):
    """A figure leads to a moment like it, if one of the sessions in the file has one."""

    sessions: frozenset[str]
    # Rows of moments.sql by their kind, and all of them under None.
    moments: Mapping[object, Sequence[Row]]

    def csv(self, section: str, chart: Chart) -> str:
        return f"data:text/csv;charset=utf-8,{quote(chart.csv())}"

    def console(self, sql: str) -> None:
        return None

    def behind(self, behind: Behind) -> str | None:
        wanted = {key: value for key, value in behind.items() if key != "run"}
        if behind.get("run", self.run) != self.run or not wanted:
            return None
        if "session" not in wanted:
            rows = self.moments.get(wanted.get("kind"), ())
            found = next((row for row in rows if wanted.items() <= row.items()), None)
            if not found:
                return None
            wanted = {"session": found["session"], "seq": found["seq"] if "kind" in wanted else 0}
        if wanted["session"] not in self.sessions:
            return None
        return f"#watch/{wanted['session']}/{wanted.get('seq') or ''}"


def render_report(
    headline: Headline,
    charts: Mapping[str, Sequence[Chart]],
    findings: Sequence[Row],
    sessions: Sequence[tuple[StoredSession, str]],
    moments: Sequence[Row],
) -> bytes:
    """Each of `sessions` comes with the reason to watch it."""
    by_kind: dict[object, list[Row]] = defaultdict(list, {None: list(moments)})
    for row in moments:
        by_kind[row["kind"]].append(row)
    # A film for every character too would take a campaign ten times as long.
    viewers = {session.id: standalone(session, alone=True) for session, _ in sessions}
    scripts = [
        plotly_script().read_text(encoding="utf-8"),
        joined("dashboards/charts.js", "dashboards/report.js"),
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
        links=ReportLinks(headline.run["run"], "", frozenset(viewers), by_kind),
        icon=_base64((STATIC / "icon.svg").read_bytes()),
        styles=joined("base.css", "dashboards/dashboards.css", "dashboards/experiment.css"),
        scripts=scripts,
        hashes=sorted({_base64(hashlib.sha256(s.encode()).digest()) for s in scripts + framed}),
    )
    return html.encode(errors="replace")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
