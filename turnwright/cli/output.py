"""Printing. Whatever users wrote is shown as text, never taken as markup or terminal codes."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

FOUND_SOMETHING = 1
BAD_INPUT = 2

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NUMERIC = re.compile(r"[-+−]?[\d.,]+%?|-|")


def harmless(text: str) -> str:
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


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
    """With a `width`, cells wrap to fit it even in a pipe."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [["" if cell is None else harmless(str(cell)) for cell in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, header in enumerate(headers):
        numeric = all(_NUMERIC.fullmatch(row[column]) for row in cells)
        table.add_column(
            Text(harmless(header)), justify="right" if numeric else "left", overflow="fold"
        )
    for row in cells:
        table.add_row(*map(Text, row))
    # In a pipe nothing wraps, so that a row stays one line.
    Console(width=None if sys.stdout.isatty() else width or 100_000).print(table)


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
