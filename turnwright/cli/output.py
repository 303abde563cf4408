"""Printing. Whatever users wrote is shown as text, never taken as markup or terminal codes."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest

from engine.typed_text import harmless

FOUND_SOMETHING = 1
BAD_INPUT = 2

_NUMERIC = re.compile(r"[-+−]?[\d.,]+%?|-|")
# Wrapping a table costs a hundred times what printing it does, so a large one is not wrapped.
_MOST_WRAPPED_CELLS, _MOST_WRAPPED_CHARACTERS = 5_000, 200_000
# A longer cell sticks out of its column. Otherwise one such cell would pad every row.
_WIDEST_COLUMN = 500


def say(text: str = "") -> None:
    print(harmless(text))


def say_wrapped(text: str, indent: int = 0, hanging: int = 2) -> None:
    """In a pipe a sentence stays on one line, so that grep finds it."""
    first, later = " " * indent, " " * (indent + hanging)
    if not sys.stdout.isatty():
        return say(first + text)
    width = min(shutil.get_terminal_size().columns, 110)
    return say(textwrap.fill(text, width, initial_indent=first, subsequent_indent=later))


def warn(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def heading(text: str) -> None:
    if not sys.stdout.isatty():
        return say(f"\n{text}")
    from rich.console import Console
    from rich.text import Text

    # Rich knows which consoles, such as older ones on Windows, would print the codes for bold.
    return Console(soft_wrap=True).print(Text(f"\n{harmless(text)}", style="bold"))


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def show_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], width: int | None = None
) -> None:
    """In a pipe nothing wraps, so that a row stays one line, unless a `width` is given."""
    titles = [harmless(header) for header in headers]
    cells = [["" if cell is None else harmless(str(cell)) for cell in row] for row in rows]
    numeric = [all(_NUMERIC.fullmatch(row[at]) for row in cells) for at in range(len(titles))]
    is_small = (
        len(cells) * len(titles) <= _MOST_WRAPPED_CELLS
        and sum(len(cell) for row in cells for cell in row) <= _MOST_WRAPPED_CHARACTERS
    )
    if is_small and (width or sys.stdout.isatty()):
        _show_wrapped(titles, cells, numeric, width)
    else:
        _show_unwrapped(titles, cells, numeric)


def _show_wrapped(
    titles: list[str], cells: list[list[str]], numeric: list[bool], width: int | None
) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title, is_numeric in zip(titles, numeric, strict=True):
        table.add_column(Text(title), justify="right" if is_numeric else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    Console(width=None if sys.stdout.isatty() else width).print(table)


def _show_unwrapped(titles: list[str], cells: list[list[str]], numeric: list[bool]) -> None:
    from rich.cells import cell_len

    head, body = _lines_of([titles]), _lines_of(cells)
    columns = zip(*head, *body, strict=True)
    widths = [min(max(map(cell_len, column)), _WIDEST_COLUMN) for column in columns]

    def padded(text: str, width: int, is_numeric: bool) -> str:
        padding = " " * (width - cell_len(text))
        return padding + text if is_numeric else text + padding

    def show(lines: list[Sequence[str]]) -> None:
        for line in lines:
            print("   ".join(map(padded, line, widths, numeric)).rstrip())

    show(head)
    dash = "─" if (sys.stdout.encoding or "utf").lower().startswith("utf") else "-"
    print(dash * (sum(widths) + 3 * (len(widths) - 1)))
    show(body)


def _lines_of(rows: list[list[str]]) -> list[Sequence[str]]:
    """A row has as many lines as its tallest cell."""
    return [
        line
        for row in rows
        for line in zip_longest(*(cell.expandtabs().split("\n") for cell in row), fillvalue="")
    ]


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work done and the work planned."""
    if not sys.stderr.isatty():
        yield lambda done, planned: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(escape(harmless(label)), total=None)
        yield lambda done, planned: progress.update(task, completed=done, total=planned)
