"""How far one spot is from others, remembered, since a planner asks again at every choice."""

from collections.abc import Callable

from events.event import Point

# The distance, its exact square, and the length of the way round if sight is blocked, or else 0.
Survey = tuple[int, int, int]
_MOST_SURVEYS = 60_000


class Outlooks(dict[Point, "Outlook"]):
    """`outlooks[start][end]` is the survey from one spot to the other."""

    def __init__(self, survey: Callable[[Point, Point], Survey]) -> None:
        self._survey = survey
        self._held = 0
        # Few surveys differ, and sharing the equal ones keeps them in the processor's cache.
        self._distinct: dict[Survey, Survey] = {}

    def __missing__(self, start: Point) -> "Outlook":
        outlook = self[start] = Outlook(self, start)
        return outlook

    def survey(self, start: Point, end: Point) -> Survey:
        self._held += 1
        if self._held + len(self) > _MOST_SURVEYS:
            self._held = 0
            self._distinct.clear()
            self.clear()
        survey = self._survey(start, end)
        return self._distinct.setdefault(survey, survey)


class Outlook(dict[Point, Survey]):
    __slots__ = ("_all", "_start")

    def __init__(self, outlooks: Outlooks, start: Point) -> None:
        self._all = outlooks
        self._start = start

    def __missing__(self, end: Point) -> Survey:
        survey = self[end] = self._all.survey(self._start, end)
        return survey
