"""How a figure's parts look. A `shade` numbers a series' colour and pattern, and None is grey."""

from collections.abc import Sequence
from typing import Any

_HATCHES = ("", "/", ".", "\\", "x", "-", "|", "+")
_DASHES = ("solid", "dash", "dot", "dashdot")
_MARKERS = ("circle", "square", "diamond", "triangle-up", "x", "star", "cross", "pentagon")


def band(start: float, end: float) -> dict[str, Any]:
    return {
        "type": "rect",
        "x0": start,
        "x1": end,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "fillcolor": "var(--neutral)",
        "opacity": 0.15,
        "line": {"width": 0},
        "layer": "below",
    }


def rule(level: float | None) -> list[dict[str, Any]]:
    dashes = {"color": "var(--ink)", "dash": "dash", "width": 1}
    across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": dashes}
    return [] if level is None else [across | {"y0": level, "y1": level}]


def colour(shade: int | None) -> str:
    return "var(--neutral)" if shade is None else f"var(--series-{shade % 8 + 1})"


def _pick(choices: Sequence[str], shade: int | None) -> str:
    return choices[-1 if shade is None else shade % len(choices)]


def edge(width: float) -> dict[str, Any]:
    return {"color": "var(--surface)", "width": width}


def fill(shade: int | None) -> dict[str, Any]:
    pattern = {
        "shape": "x" if shade is None else _pick(_HATCHES, shade),
        "fillmode": "overlay",
        "fgcolor": "var(--surface)",
        "fgopacity": 0.35,
        "size": 7,
        "solidity": 0.22,
    }
    return {"color": colour(shade), "pattern": pattern, "line": edge(0.5)}


def marker(shade: int | None, size: int) -> dict[str, Any]:
    return {"color": colour(shade), "symbol": _pick(_MARKERS, shade), "size": size}


def line(shade: int | None) -> dict[str, Any]:
    return {"color": colour(shade), "dash": _pick(_DASHES, shade), "width": 2}
