"""Tables and paragraphs, as text and as HTML for a notebook. Whatever they hold stays text."""

from collections.abc import Sequence
from html import escape

from attrs import frozen

from engine.typed_text import harmless

_CELL_WIDTH = 60
_HTML_CELL_WIDTH = 600
# Otherwise a notebook would set what stands between two dollar signs as mathematics.
_NO_MATHEMATICS = 'class="tex2jax_ignore mathjax_ignore"'


@frozen
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]

    def _cells(self, width: int) -> list[list[str]]:
        rows = [self.headers, *self.rows] if self.rows else []
        return [[_shortened(str(value), width) for value in row] for row in rows]

    def lines(self) -> list[str]:
        cells = self._cells(_CELL_WIDTH)
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]

    def html(self) -> str:
        rows = [
            "".join(_element("td" if place else "th", cell) for cell in row)
            for place, row in enumerate(self._cells(_HTML_CELL_WIDTH))
        ]
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>" if rows else ""


def block(*parts: str | Table) -> str:
    """Each text is a paragraph."""
    html = (part.html() if isinstance(part, Table) else _element("p", part) for part in parts)
    return f"<div {_NO_MATHEMATICS}>{''.join(html)}</div>"


def verbatim(text: str) -> str:
    return f"<div {_NO_MATHEMATICS}>{_element('pre', text)}</div>"


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(harmless(text))}</{tag}>"


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
