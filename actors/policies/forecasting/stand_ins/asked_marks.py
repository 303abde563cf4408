"""A stand-in's resources and other marks, each of which is asked for only as a rule reads it.

So they are no part of a scene, and one rehearsal serves for all values of those that go unread.
"""

from typing import Any

from actors.policies.forecasting.rehearsing.surroundings import Surroundings
from actors.policies.forecasting.stand_ins.figure import Figure
from engine.kernel.state import Character

# As the name in a `Question`, which no rule could ask.
MARK = "/mark"


class AskedMarks(dict[str, Any]):
    """It holds only those that have been read or written."""

    __slots__ = ("_holder", "_surroundings", "_usual")

    def __init__(self, usual: dict[str, Any], holder: str, surroundings: Surroundings) -> None:
        """One of which nothing is told has its `usual` value."""
        self._usual, self._holder, self._surroundings = usual, holder, surroundings

    def __missing__(self, name: str) -> Any:
        told = self._surroundings((self._holder, MARK, (name,)))
        value = self[name] = self._usual[name] if told is None else told
        return value

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self or name in self._usual else default

    def copy(self) -> "AskedMarks":
        twin = AskedMarks(self._usual, self._holder, self._surroundings)
        twin.update(self)
        return twin


def without_marks(figure: Figure) -> tuple[Figure, dict[str, Any]]:
    """And the marks that it had."""
    fields = tuple([each for each in figure.values if each[0] in Character.fields])
    return figure.but(values=fields), dict(figure.values)
