"""Where a chart leads. The report overrides these links with its own."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from attrs import frozen

from analytics.charts.chart import Behind, Chart
from analytics.charts.figures import Figure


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
            address = f"/runs/{(run := rest.pop('run'))}/sessions"
            # The list passes the filters on to the other sections.
            rest |= dict(parse_qsl(self.query)) if run == self.run else {}
        return f"{address}?{urlencode(rest)}" if rest else address

    def onward(self, behind: Behind) -> tuple[str, str]:
        """The words and the address of the link under a chart."""
        return "Sessions", self.behind(behind) or "#sessions"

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
