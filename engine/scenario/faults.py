"""What is wrong with a scenario, and where."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.scenario.keys import QUOTED, join_key, split_key
from events.errors import TurnwrightError

KeyPath = tuple[str | int, ...]
_MOST_SHOWN = 40
_HEADER = re.compile(rf"\s*(\[\[?)((?:{QUOTED}|[^\[\]=,])++)\]\]?\s*(#.*)?$")


class Fault(NamedTuple):
    path: KeyPath
    message: str

    @property
    def key(self) -> str:
        """The dotted path, in which stages and other list items count from 1."""
        return join_key(str(part + 1) if isinstance(part, int) else part for part in self.path)


class ScenarioError(TurnwrightError):
    def __init__(
        self, source: str, faults: Sequence[Fault], text: str = "", overridden: Sequence[str] = ()
    ) -> None:
        self.faults = faults
        lines = []
        for fault in faults[:_MOST_SHOWN]:
            if any(f"{path}.".startswith(f"{fault.key}.") for path in overridden):
                place = f"{source}, with --set"
            else:
                line = find_line(text, fault.path)
                place = f"{source}, line {line}" if line else source
            lines.append(": ".join(part for part in (place, fault.key, fault.message) if part))
        if len(faults) > _MOST_SHOWN:
            lines.append(f"... and {len(faults) - _MOST_SHOWN} more.")
        super().__init__("\n".join(lines))


def find_line(text: str, path: KeyPath) -> int | None:
    """The line that comes closest to `path`. The TOML reader keeps no positions."""
    best, best_depth = None, 0
    table: list[str | int] = []
    arrays: dict[tuple[str | int, ...], int] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        if header := _HEADER.match(line):
            table = [*split_key(header[2])[0]]
            if header[1] == "[[":
                arrays[tuple(table)] = arrays.get(tuple(table), -1) + 1
                table = [*table, arrays[tuple(table)]]
            here = table
        elif "=" in line and not line.lstrip().startswith("#"):
            here = [*table, *split_key(line)[0]]
        else:
            continue
        if len(here) > best_depth and tuple(here) == path[: len(here)]:
            best, best_depth = number, len(here)
    return best
