"""Where a chart leads. The report overrides these links with its own."""

from typing import Any
from urllib.parse import urlencode

from attrs import frozen

from analytics.charts.behind import Selection
from analytics.charts.chart import Behind, Chart
from analytics.charts.figures import Figure
from engine.words import counted, spoken


@frozen
class ServiceLinks:
    run: str
    # The filters, as a query string.
    query: str

    def section(self, name: str) -> str:
        return self._filtered(f"/runs/{self.run}" + ("" if name == "overview" else f"/{name}"))

    def csv(self, section: str, chart: Chart) -> str:
        return self._filtered(f"/api/runs/{self.run}/charts/{section}/{chart.name}.csv")

    def console(self, sql: str) -> str | None:
        return f"/sql#{urlencode({'sql': sql})}"

    def behind(self, behind: Behind) -> str | None:
        rest = dict(behind)
        if "session" in rest:
            address = f"/sessions/{rest.pop('session')}"
        else:
            address = f"/runs/{rest.pop('run')}/sessions"
        return f"{address}?{urlencode(rest)}" if rest else address

    def figure(self, figure: Figure) -> Figure:
        """The same figure, with an address in place of each point's sessions."""

        def addresses(data: Any) -> Any:
            return (
                list(map(addresses, data)) if isinstance(data, list) else data and self.behind(data)
            )

        traces = [each | {"customdata": addresses(each["customdata"])} for each in figure["data"]]
        return figure | {"data": traces}

    def _filtered(self, address: str) -> str:
        return f"{address}?{self.query}" if self.query else address


def describe_selection(selection: Selection) -> str:
    """What follows the word "sessions", such as "won by red, of 4 rounds"."""
    results = {"won": "that a team won", "draw": "that were drawn", "open": "that are still open"}
    events = [
        spoken(selection.resource) if selection.resource else None,
        f"“{selection.action or selection.kind}”" if selection.action or selection.kind else None,
        "events",
        selection.actor and f"by {selection.actor}",
        selection.target and f"with {selection.target} as the target",
        selection.stage is not None and f"for stage {selection.stage}",
    ]
    parts = [
        selection.winner and f"won by {selection.winner}",
        selection.result and results[selection.result],
        selection.rounds is not None and f"of {counted(selection.rounds, 'round')}",
    ]
    if len(named := [word for word in events if word]) > 1:
        parts.append(f"that have {' '.join(named)}")
    return ", ".join(part for part in parts if part)
