"""What is wrong with a scenario, and where."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine import limits
from engine.scenario.documents import Document
from engine.scenario.keys import join_key
from engine.scenario.lines import KeyPath as KeyPath
from engine.scenario.lines import find_line as find_line
from events.errors import TurnwrightError

_MOST_SHOWN = 40


class Fault(NamedTuple):
    path: KeyPath
    message: str

    @property
    def key(self) -> str:
        """The dotted path, in which stages and other list items count from 1."""
        return join_key(str(part + 1) if isinstance(part, int) else part for part in self.path)


def too_much_inherited(table: str, name: str) -> Fault:
    why = f"by here, `like` and braces make over {limits.INHERITED_VALUES:,} values, the limit"
    return Fault((table, name), why)


class ScenarioError(TurnwrightError):
    def __init__(
        self,
        source: str,
        faults: Sequence[Fault],
        text: str = "",
        overridden: Sequence[str] = (),
        layers: Sequence[Document] = (),
    ) -> None:
        """`layers` are the scenario and its rule files, each overriding those before it."""
        self.faults = faults
        # The file and the line of each fault that is shown.
        self.places: list[tuple[str, int | None]] = []
        lines = []
        for fault in faults[:_MOST_SHOWN]:
            if any(_overlap(path, fault.key) for path in overridden):
                name, line, place = source, None, f"{source}, with --set"
            else:
                name, written, _ = _writer(fault.path, layers) or (source, text, None)
                line = find_line(written, fault.path)
                place = f"{name}, line {line}" if line else name
            self.places.append((name, line))
            lines.append(": ".join(part for part in (place, fault.key, fault.message) if part))
        if len(faults) > _MOST_SHOWN:
            lines.append(f"... and {len(faults) - _MOST_SHOWN} more.")
        super().__init__("\n".join(lines))


def _overlap(one: str, other: str) -> bool:
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


def _writer(path: KeyPath, layers: Sequence[Document]) -> Document | None:
    """The last of the layers that have most of the path, if that is more than a table's name."""
    found = None
    holders: list[tuple[Document, Any]] = [(layer, layer.data) for layer in layers]
    for depth, part in enumerate(path):
        holders = [(layer, at[part]) for layer, at in holders if type(at) is dict and part in at]
        if holders and depth:
            found = holders[-1][0]
    return found
