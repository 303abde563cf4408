"""How far one spot is from others, remembered, since a planner asks again at every choice."""

from collections.abc import Callable

from events.event import Point

# The distance, its exact square, and the length of the way round if sight is blocked, or else 0.
Survey = tuple[int, int, int]
# With this many in memory, all are forgotten.
_MOST_SURVEYS = 60_000


class Outlooks(dict[Point, "Outlook"]):
    """`outlooks[start][end]` is the survey from one spot to the other."""

    __slots__ = ("is_mutual", "room", "survey")

    def __init__(
        self,
        survey: Callable[[Point, Point], Survey],
        is_mutual: Callable[[Point], bool] = lambda spot: False,
    ) -> None:
        """Between two spots of which `is_mutual` holds, one survey serves both ways."""
        self.survey = survey
        self.is_mutual = is_mutual
        self.room = _MOST_SURVEYS

    def __missing__(self, start: Point) -> "Outlook":
        self.room -= 1
        outlook = self[start] = Outlook(self, start)
        return outlook


class Outlook(dict[Point, Survey]):
    __slots__ = ("_all", "_is_mutual", "_start")

    def __init__(self, outlooks: Outlooks, start: Point) -> None:
        self._all = outlooks
        self._start = start
        self._is_mutual = outlooks.is_mutual(start)

    def __missing__(self, end: Point) -> Survey:
        outlooks = self._all
        outlooks.room -= 1
        if outlooks.room < 0:
            outlooks.room = _MOST_SURVEYS
            outlooks.clear()
        back = outlooks.get(end) if self._is_mutual else None
        known = back.get(self._start) if back and back._is_mutual else None
        survey = self[end] = known or outlooks.survey(self._start, end)
        return survey
