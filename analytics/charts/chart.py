"""A chart: what it says, the table that it draws, and the SQL that the table came from."""

import csv
import io
from typing import Any, Literal

from attrs import frozen

Style = Literal["text", "count", "decimal", "percent", "signed", "tenths", "chance"]
# Picks the sessions behind a figure: a `run` with fields of `Selection`, or a `session`.
Behind = dict[str, str | int | bool]

_FORMATS = {
    "text": "{}",
    "count": "{:,}",
    "tenths": "{:,.1f}",
    "decimal": "{:,.2f}",
    "signed": "{:+,.2f}",
    "percent": "{:.1%}",
    "chance": "{:.1%}",
}
_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001


@frozen
class Column:
    key: str
    label: str
    style: Style = "text"

    def show(self, value: object) -> str:
        if self.style == "chance" and isinstance(value, float) and value < 0.001:
            return "<0.1%"
        return "–" if value is None else _FORMATS[self.style].format(value)


CHARACTER, TEAM = Column("character", "Character"), Column("team", "Team")
SESSIONS = Column("sessions", "Sessions", "count")
A_SESSION, IN_ALL = Column("mean", "A session", "decimal"), Column("times", "In all", "count")
# The keys that `rate_of` gives.
RATE = [Column(key, key.title(), "percent") for key in ("rate", "low", "high")]


@frozen
class Fact:
    """One large figure at the top of a page."""

    label: str
    value: str
    note: str


@frozen
class Chart:
    """Each row holds the columns' keys and `behind`. `figure` is for plotly, if there is one."""

    name: str
    title: str
    sentence: str
    columns: list[Column]
    rows: list[dict[str, Any]]
    sql: str
    behind: Behind
    figure: dict[str, Any] | None = None
    wide: bool = False
    # How to read it on a page, and what its figures leave out.
    legend: str = ""
    small_print: str = ""

    def csv(self) -> str:
        keys = [column.key for column in self.columns]
        return as_csv(keys, [[row[key] for key in keys] for row in self.rows])


def as_csv(header: list[str], rows: list[list[Any]]) -> str:
    """The mark at the start tells Excel that this is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in [header, *rows])
    return "\ufeff" + text.getvalue()


def _inert(cell: Any) -> Any:
    """A spreadsheet would run a name such as =1+1."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_MARKS)
    return f"'{cell}" if is_formula else cell
