"""How far it is from any spot to someone. On one board that never changes, so it is kept."""

from engine.board.base import Board
from events.event import Point

_MOST_SPOTS = 400


class Gaps(dict[Point, int]):
    """From a creature of `size` on each spot, to one of `other_size` at `other`."""

    def __init__(self, board: Board, size: int, other: Point, other_size: int) -> None:
        self._board, self._size, self._other = board, size, (other, other_size)
        self._sights: dict[Point, bool] = {}

    def __missing__(self, spot: Point) -> int:
        if len(self) > _MOST_SPOTS:
            self.clear()
            self._sights.clear()
        gap = self[spot] = self._board.distance(*self._ends(spot))
        return gap

    def reaches(self, spot: Point, reach: int) -> bool:
        """Whether they are that near, and in sight."""
        if self[spot] > reach:
            return False
        if (sees := self._sights.get(spot)) is None:
            sees = self._sights[spot] = self._board.reaches(*self._ends(spot), reach)
        return sees

    def _ends(self, spot: Point) -> tuple[Point, Point]:
        return self._board.facing(spot, self._size, *self._other)
