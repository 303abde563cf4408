"""The dashboard's charts in a notebook. Nothing is fetched: the notebook's own plotly draws."""

import re
from functools import cache
from importlib import import_module
from typing import Any

from attrs import asdict

from analytics.charts import chart as drawn
from engine.typed_text import harmless
from engine.words import counted
from events.errors import TurnwrightError
from turnwright.api.answers import Json
from turnwright.api.arguments import Where, open_store, plain
from turnwright.api.checking import checked
from turnwright.api.display import Table, block
from turnwright.operations.dashboard import dashboard
from turnwright.operations.records.dashboard import CampaignDashboard
from turnwright.operations.records.stored import is_record
from turnwright.web.plumbing.pages import STATIC

PLOTLY = "application/vnd.plotly.v1+json"
_ROWS_SHOWN = 50
_CONFIG = {"displayModeBar": False, "responsive": True, "typesetMath": False}


class Chart(Json):
    """Its `rows` suit pandas.DataFrame, and its `figure` suits plotly.graph_objects.Figure."""

    def _words(self) -> list[str]:
        said = self["title"], self["sentence"], self["small_print"], *self["damage"]
        return [each for each in said if each]

    def _table(self) -> Table:
        columns = [drawn.Column(**each) for each in self["columns"]]
        rows = [[c.show(row[c.key]) for c in columns] for row in self["rows"][:_ROWS_SHOWN]]
        return Table([column.label for column in columns], rows)

    def _left_out(self) -> list[str]:
        more = len(self["rows"][_ROWS_SHOWN:])
        return [f"({counted(more, 'more row')})"] if more else []

    def __repr__(self) -> str:
        return harmless("\n".join([*self._words(), *self._table().lines(), *self._left_out()]))

    def _repr_html_(self) -> str:
        return block(*self._words(), self._table(), *self._left_out())

    def _repr_mimebundle_(self, **_: object) -> Json:
        """Where a notebook cannot draw the figure, it shows the table."""
        figure = {PLOTLY: self["figure"] | {"config": _CONFIG}} if self["figure"] else {}
        return figure | {"text/html": self._repr_html_(), "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        """A figure has no title of its own, so the words go above it."""
        display = import_module("IPython.display").display
        bundle = self._repr_mimebundle_()
        if self["figure"]:
            display({"text/html": block(*self._words())}, raw=True)
            bundle["text/html"] = block(self._table(), *self._left_out())
        display(bundle, raw=True)


class Charts(dict[str, Chart]):
    def __repr__(self) -> str:
        return "\n\n".join(f"[{name}] {chart!r}" for name, chart in self.items()) or "(no charts)"

    def _ipython_display_(self) -> None:
        for chart in self.values():
            chart._ipython_display_()
        if not self:
            print(self)


@checked
def charts(
    run: str = "latest",
    section: str | None = None,
    *,
    team: str | None = None,
    character: str | None = None,
    secrets: bool = False,
    store: Where | None = None,
) -> Charts:
    """The charts of one section of a run's dashboard, such as "damage", by name.

    With no section, it is an experiment's "comparison", or else the "overview".
    """
    opened = open_store(store)
    damage: list[str] = []
    if is_record(opened, run):
        if team is not None:
            raise TurnwrightError("A real table's log has no teams. Name a character instead.")
        campaign = CampaignDashboard(opened, run, secrets=secrets, character=character)
        found = campaign.charts(section or "overview")
    else:
        with dashboard(opened, run, team=team, character=character) as board:
            usual = "comparison" if "comparison" in board.sections else "overview"
            found = board.charts(section or usual)
            damage = [f"Some sessions are left out. {each}" for each in board.headline().damage]
    return Charts({chart.name: _for_a_notebook(chart, damage) for chart in found})


def _for_a_notebook(chart: drawn.Chart, damage: list[str]) -> Chart:
    return Chart(
        name=chart.name,
        title=chart.title,
        sentence=chart.sentence,
        small_print=chart.small_print,
        damage=damage,
        columns=[asdict(column) for column in chart.columns],
        rows=[{c.key: plain(row[c.key]) for c in chart.columns} for row in chart.rows],
        sql=chart.sql,
        figure=chart.figure and _painted({key: chart.figure[key] for key in ("data", "layout")}),
    )


def _painted(value: Any, key: str = "") -> Any:
    """With the pages' light colours for their names, and without the links to sessions."""
    if isinstance(value, dict):
        return {name: _painted(item, name) for name, item in value.items() if name != "customdata"}
    if isinstance(value, list | tuple):
        return [_painted(item, key) for item in value]
    # Only styling takes tokens: a character may well be called var(--ink).
    is_styling = key.endswith(("color", "colorscale", "family"))
    return _tokens().get(value, value) if is_styling else value


@cache
def _tokens() -> dict[str, str]:
    light = (STATIC / "base.css").read_text(encoding="utf-8").partition("}")[0]
    return {f"var({name})": value for name, value in re.findall(r"(--[\w-]+): (.+);", light)}
