"""Plotly figures as plain data.

Colours are the stylesheet's tokens, which the page fills in for light or dark. Series also
differ by hatching, dash or marker, and each point carries the sessions behind it.
"""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from attrs import frozen

from analytics.charts import paint
from analytics.charts.chart import Behind
from analytics.charts.cutting import folded, shortened

Figure = dict[str, Any]

_LABEL_CHARACTERS = 24
_AXIS = {
    "automargin": True,
    "fixedrange": True,
    "ticks": "",
    "gridcolor": "var(--line)",
    "zerolinecolor": "var(--neutral)",
}
_NOTE = {"showarrow": False, "bgcolor": "var(--surface)", "font": {"color": "var(--ink)"}}


@frozen
class Mark:
    """`at` is its place among the labels, or else along the axis. `text` is its value in words."""

    at: float
    value: float
    text: str
    behind: Behind
    interval: tuple[float, float] | None = None


@frozen
class Series:
    """`shade` numbers its colour and hatching. None is grey."""

    name: str
    shade: int | None
    points: Sequence[Mark]


_NO_MARKS = Series("", None, ())


def marks_of(rows: Sequence[Mapping[str, Any]], key: str, form: str) -> list[Mark]:
    """One for each row, in the format `form`. A row's `low` and `high` are its whiskers."""

    def whiskers(row: Mapping[str, Any]) -> tuple[float, float] | None:
        # A few very long fights can pull a mean past its 95th percentile.
        return (min(row["low"], row[key]), max(row["high"], row[key])) if "low" in row else None

    return [
        Mark(at, row[key], format(row[key], form), row["behind"], whiskers(row))
        for at, row in enumerate(rows)
    ]


def plain(text: str) -> str:
    """Plotly reads labels as markup."""
    return escape(text, quote=False)


def bars(
    labels: Sequence[str], series: Sequence[Series], axis: str, *, percent: bool = False
) -> Figure:
    """A row for each label. Series that share a row are stacked."""
    traces = [
        _trace(each, labels, sideways=True) | {"type": "bar", "marker": paint.fill(each.shade)}
        for each in series
    ]
    ends: dict[float, float] = {}
    texts: dict[float, list[str]] = {}
    for point in (point for each in series for point in each.points):
        reach = point.interval[1] if point.interval else point.value
        ends[point.at] = ends.get(point.at, 0) + reach
        texts.setdefault(point.at, []).append(point.text)
    notes = [
        {"x": end, "y": at, "text": plain(" + ".join(texts[at])), "xanchor": "left", "xshift": 4}
        for at, end in ends.items()
    ]
    longest = max(ends.values(), default=0) or 1
    room = 1.35 if all(len(each) == 1 for each in texts.values()) else 1.7
    across = _scale(axis, percent) | {"range": [0, longest * room]}
    if longest < 5 and all(isinstance(end, int) for end in ends.values()):
        across["dtick"] = 1
    if percent and longest * room > 1:
        across["tickvals"] = [0, 0.25, 0.5, 0.75, 1]
    gap = 0.3 if len(labels) > 4 else 0.45
    return _figure(traces, _rows_height(labels), across, _rows(labels), notes, bargap=gap)


def dots(
    labels: Sequence[str],
    series: Sequence[Series],
    axis: str,
    *,
    band: tuple[float, float] | None = None,
) -> Figure:
    """A row for each label, measured from zero. `band` is shaded."""
    traces = [
        _trace(each, labels, sideways=True)
        | {"mode": "markers", "marker": paint.marker(each.shade, 11)}
        for each in series
    ]
    across = _scale(axis, False) | {"rangemode": "tozero", "zerolinewidth": 2}
    shapes = [paint.band(*band)] if band else []
    if band:
        points = [point for each in series for point in each.points]
        ends = [abs(end) for point in points for end in (point.value, *(point.interval or ()))]
        reach = 1.15 * max(band[1], *ends)
        across["range"] = [-reach, reach]
    return _figure(traces, _rows_height(labels), across, _rows(labels), shapes=shapes)


def histogram(
    series: Sequence[Series],
    axis: str,
    marks: Series = _NO_MARKS,
    *,
    unit: str = "Sessions",
    level: float | None = None,
) -> Figure:
    """Stacked counts. `marks` stand out on top of them, and a line is ruled at `level`."""
    traces = [_trace(each) | {"type": "bar", "marker": paint.fill(each.shade)} for each in series]
    marker = {"symbol": "diamond", "size": 13, "color": "var(--ink)", "line": paint.edge(1.5)}
    traces.append(_trace(marks) | {"mode": "markers", "marker": marker, "cliponaxis": False})
    places = [point.at for each in (*series, marks) for point in each.points]
    along = _scale(axis, False) | {"showgrid": False, "zeroline": False}
    if max(places) - min(places) < 12:
        room = 1.5 if level is None else 0.6
        along |= {"dtick": 1, "range": [min(places) - room, max(places) + room]}
    up = _scale(unit, False) | {"rangemode": "nonnegative"}
    if max((point.value for each in series for point in each.points), default=0) < 6:
        up["dtick"] = 1
    return _figure(traces, 290, along, up, bargap=0.12, shapes=paint.rule(level))


def lines(
    labels: Sequence[str], series: Sequence[Series], axis: str, *, shaded: Sequence[int] = ()
) -> Figure:
    """Shares from 0 to 100% along the labels, of which some may be `shaded`."""
    traces = [
        _trace(each, labels)
        | {
            "mode": "lines+markers",
            "cliponaxis": False,
            "marker": paint.marker(each.shade, 8),
            "line": paint.line(each.shade),
        }
        for each in series
    ]
    up = _scale(axis, True) | {"range": [0, 1.04]}
    along = _ticks(labels) | {"range": [-0.5, len(labels) - 0.5], "tickangle": 0}
    along["ticktext"] = _wrapped(labels, 9)
    figure = _figure(traces, 320, along, up, shapes=[paint.band(at, at + 1) for at in shaded])
    return figure | {"least_width": 60 + 54 * len(labels)}


def trend(
    series: Sequence[Series],
    along: str,
    axis: str,
    *,
    percent: bool = False,
    level: float | None = None,
) -> Figure:
    """Points along a count, such as of evenings, however many. A line is ruled at `level`."""
    places = [point.at for each in series for point in each.points]
    size = 9 if len(places) < 60 else 6
    traces = [
        _trace(each)
        | {"mode": "markers", "marker": paint.marker(each.shade, size), "cliponaxis": False}
        for each in series
    ]
    across = _scale(along, False) | {"showgrid": False, "zeroline": False}
    if max(places) - min(places) < 12:
        across |= {"dtick": 1, "range": [min(places) - 0.6, max(places) + 0.6]}
    up = _scale(axis, percent) | ({"range": [0, 1.04]} if percent else {})
    if level is None:
        up["rangemode"] = "tozero"
    return _figure(traces, 290, across, up | {"zeroline": level is None}, shapes=paint.rule(level))


def heatmap(
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Mapping[tuple[str, str], tuple[float, str, Behind]],
    unit: str,
) -> Figure:
    """Each cell has its value, its words and its sessions. Empty rows and columns are left out."""
    rows = [y for y in rows if any((y, x) in cells for x in columns)]
    columns = [x for x in columns if any((y, x) in cells for y in rows)]

    def grid(part: int, blank: object = None) -> list[list[Any]]:
        return [[cells[y, x][part] if (y, x) in cells else blank for x in columns] for y in rows]

    hovers = [
        [plain(f"{y}, {x}: {cells[y, x][1]} {unit}") if (y, x) in cells else "" for x in columns]
        for y in rows
    ]
    trace = {
        "type": "heatmap",
        "z": grid(0),
        "text": [list(map(plain, row)) for row in grid(1, "")],
        "customdata": grid(2),
        "hovertext": hovers,
        "hoverinfo": "text",
        "hoverongaps": False,
        "texttemplate": "%{text}",
        "textfont": {"size": 11, "color": "var(--ink)"},
        "colorscale": [[0, "var(--sunken)"], [1, "var(--heat)"]],
        "zmin": 0,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    across = _ticks(columns) | {"side": "top", "ticklabeloverflow": "allow"}
    if len(columns) <= 8:
        across["ticktext"] = _wrapped(columns, 12)
    figure = _figure(
        [trace], max(90 + 28 * len(rows), 60 * min(len(rows) + 1, 5)), across, _rows(rows)
    )
    return figure | {"least_width": 110 + 40 * len(columns)}


def _trace(series: Series, labels: Sequence[str] = (), *, sideways: bool = False) -> dict[str, Any]:
    points = series.points
    place, value = ("y", "x") if sideways else ("x", "y")
    trace: dict[str, Any] = {
        "name": plain(series.name),
        "orientation": "h" if sideways else "v",
        place: [point.at for point in points],
        value: [point.value for point in points],
        "customdata": [point.behind for point in points],
        "hoverinfo": "text",
        "hovertext": [_hover(series, point, labels) for point in points],
    }
    if any(point.interval for point in points):
        spans = [(point.value, *(point.interval or (point.value,) * 2)) for point in points]
        trace[f"error_{value}"] = {
            "array": [high - middle for middle, _, high in spans],
            "arrayminus": [middle - low for middle, low, _ in spans],
            "color": "var(--ink)" if sideways else paint.colour(series.shade),
            "thickness": 1.3,
        }
    return trace


def _hover(series: Series, point: Mark, labels: Sequence[str]) -> str:
    names = dict.fromkeys([labels[int(point.at)] if labels else "", series.name])
    return plain(f"{', '.join(filter(None, names))}: {point.text}")


def _figure(
    traces: list[dict[str, Any]],
    height: int,
    across: dict[str, Any],
    up: dict[str, Any],
    notes: Sequence[dict[str, Any]] = (),
    **layout: Any,
) -> Figure:
    traces = [trace for trace in traces if trace.get("x") or trace.get("z")]
    has_legend = sum(1 for trace in traces if trace.get("name")) > 1
    return {
        "data": traces,
        "layout": {
            "height": height + 30 * has_legend,
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8, "pad": 4},
            "font": {"family": "var(--sans)", "size": 12.5, "color": "var(--muted)"},
            "paper_bgcolor": "var(--surface)",
            "plot_bgcolor": "var(--surface)",
            "hoverlabel": {"bgcolor": "var(--ink)", "font": {"color": "var(--surface)"}},
            "hovermode": "closest",
            "barmode": "stack",
            "dragmode": False,
            "showlegend": has_legend,
            "legend": {"orientation": "h", "traceorder": "normal", "y": 1.01, "yanchor": "bottom"},
            "xaxis": _AXIS | across,
            "yaxis": _AXIS | up,
            "annotations": [note | _NOTE for note in notes],
            **layout,
        },
    }


def _scale(title: str, percent: bool) -> dict[str, Any]:
    heading = {"text": plain(title), "font": {"size": 12}, "standoff": 10}
    return {"title": heading, "tickformat": ".0%" if percent else ""}


def _ticks(labels: Sequence[str]) -> dict[str, Any]:
    """Places are numbers, so labels that look like numbers or are cut short stay apart."""
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [plain(shortened(text, _LABEL_CHARACTERS)) for text in labels],
        "tickfont": {"color": "var(--ink)"},
        "showgrid": False,
        "zeroline": False,
    }


def _wrapped(labels: Sequence[str], width: int) -> list[str]:
    return ["<br>".join(map(plain, folded(label, width, 3))) for label in labels]


def _rows(labels: Sequence[str]) -> dict[str, Any]:
    return _ticks(labels) | {"range": [len(labels) - 0.5, -0.5]}


def _rows_height(labels: Sequence[str]) -> int:
    most = 130 if len(labels) > 1 else 80
    return 60 + len(labels) * min(max(260 // max(len(labels), 1), 25), most)
