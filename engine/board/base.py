"""What every board can answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice, product
from math import isqrt
from typing import Any, ClassVar, Self

from engine.board.bodies import nearest_squares, squares_of, touching, widened
from engine.board.outlook import Outlooks, Survey
from engine.scenario.model import Area
from events.event import Point

CACHED = 60_000
# With no more than this, looking along a line is as quick as remembering it.
_FEW_WALLS = 4

# Difficult ground: each area, with what a step into it counts for.
Costs = tuple[tuple[Area, int], ...]


def inside(spot: Point, area: Area) -> bool:
    return area[0] <= spot[0] <= area[2] and area[1] <= spot[1] <= area[3]


def steps_to_area(spot: Point, area: Area) -> int:
    """No way from `spot` into `area` is shorter than this, on any board."""
    return max(area[0] - spot[0], spot[0] - area[2], area[1] - spot[1], spot[1] - area[3], 0)


def square_distance(start: Point, end: Point) -> int:
    across, down = start[0] - end[0], start[1] - end[1]
    return across * across + down * down


def nearest_few(spots: Iterable[Point], to: Point, count: int) -> list[Point]:
    """That many, and any that tie with the last, since nothing could choose fairly among them."""
    ranked = sorted(spots, key=lambda spot: square_distance(spot, to))
    if len(ranked) <= count:
        return ranked
    limit = square_distance(ranked[count - 1], to)
    return [spot for spot in ranked if square_distance(spot, to) <= limit]


class Board(ABC):
    """The fixed ground of a scenario. It knows nothing of who stands on it."""

    unit: ClassVar[str]
    melee_reach: ClassVar[int]
    longest_side: ClassVar[int]
    most_walls: ClassVar[int]
    # None is the latest.
    revision: int | None = None
    costs: Costs = ()
    # The size of the creature that this board is for. See `for_size`.
    creature_size = 1

    def __init__(self, size: Point, walls: Sequence[Area]) -> None:
        self.width, self.height = size
        self.walls = tuple(walls)
        self.sees = self._sees if len(walls) <= _FEW_WALLS else lru_cache(CACHED)(self._sees)
        self.outlooks = Outlooks(self._survey, self._is_mutual)
        # A move is measured when it is checked, and again when it is made.
        self.way = lru_cache(16)(self._way)
        self.with_walls = lru_cache(64)(self._with_walls)
        self._for_size: Callable[[int], Any] = lru_cache(8)(self._shrunk)
        self._facing = lru_cache(CACHED // 10)(self._nearest_in_sight)

    @classmethod
    def under_revision(
        cls, size: Point, walls: Sequence[Area], revision: int | None, costs: Costs = ()
    ) -> Self:
        """The board as that revision of the rules reads its walls."""
        board = cls(size, walls)
        board.revision, board.costs = revision, costs
        return board

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[object, ...]]:
        size = self.width, self.height
        return self.under_revision, (size, self.walls, self.revision, self.costs)

    @abstractmethod
    def distance(self, start: Point, end: Point) -> int:
        """The straight distance, rounded up."""

    @abstractmethod
    def closer_than(self, start: Point, end: Point, limit: int) -> bool:
        """Whether the exact distance is under `limit`."""

    @abstractmethod
    def gap(self, start: Point, end: Point) -> str:
        """The straight distance in words."""

    @abstractmethod
    def measure(self, length: int) -> str:
        """A length with its unit."""

    @abstractmethod
    def _way(self, start: Point, end: Point, blockers: tuple[Point, ...] = ()) -> int | None:
        """The length of the shortest way round walls and `blockers`, if there is one."""

    @abstractmethod
    def destinations(self, start: Point, speed: int, others: Sequence[Point]) -> list[Point]:
        """A bounded choice of spots that may be within `speed`, for policies to pick from."""

    @abstractmethod
    def _sees(self, start: Point, end: Point) -> bool: ...

    def reaches(self, start: Point, end: Point, reach: int) -> bool:
        """Whether `end` is no further than `reach`, and in sight."""
        return self.distance(start, end) <= reach and self.sees(start, end)

    def facing(self, at: Point, size: int, other: Point, other_size: int) -> tuple[Point, Point]:
        """A square of each creature: the nearest two in sight, or with none, the nearest two."""
        return (at, other) if size == other_size == 1 else self._facing(at, size, other, other_size)

    def _nearest_in_sight(
        self, at: Point, size: int, other: Point, other_size: int
    ) -> tuple[Point, Point]:
        nearest = nearest_squares(at, size, other, other_size)
        if self._sees(*nearest):
            return nearest
        pairs = sorted(
            product(squares_of(at, size), squares_of(other, other_size)),
            key=lambda pair: (self.distance(*pair), square_distance(*pair)),
        )
        return next((pair for pair in pairs if self._sees(*pair)), nearest)

    def for_size(self, size: int) -> Self:
        """The board on which a big creature's `at` moves as one spot. It does not judge sight."""
        return self if size == 1 else self._for_size(size)

    def _shrunk(self, size: int) -> Self:
        board = self.under_revision(
            (max(self.width - size + 1, 0), max(self.height - size + 1, 0)),
            [widened(wall, size) for wall in self.walls],
            self.revision,
            tuple((widened(area, size), cost) for area, cost in self.costs),
        )
        board.creature_size = size
        return board

    @cached_property
    def without_costs(self) -> Self:
        return self.under_revision((self.width, self.height), self.walls, self.revision)

    def barred_by(self, spots: Iterable[Point]) -> tuple[Point, ...]:
        """Where this board's creature cannot be, if it may cover none of `spots`."""
        if self.creature_size == 1:
            return tuple(spots)
        return tuple(sorted(filter(self.contains, touching(spots, self.creature_size))))

    def along(self, start: Point, heading: Point, length: int) -> Point:
        """The spot that far off in a direction, rounded towards `start`. It may be anywhere."""
        whole = square_distance(heading, (0, 0))
        across, down = (isqrt((length * part) ** 2 // whole) for part in heading)
        return (
            start[0] + (across if heading[0] > 0 else -across),
            start[1] + (down if heading[1] > 0 else -down),
        )

    def line(self, start: Point, heading: Point, length: int) -> Iterator[Point]:
        """The spot at each whole length in a direction, if `heading` is one."""
        steps = range(1, length + 1) if heading != (0, 0) else ()
        return map(partial(self.along, start, heading), steps)

    def can_step(self, start: Point, end: Point) -> bool:
        """Whether the walls and the edge allow a step between two spots that are side by side."""
        return self.is_open(end) and self._sees(start, end)

    def _survey(self, start: Point, end: Point) -> Survey:
        distance = self.distance(start, end)
        detour = 0 if self._sees(start, end) else self._way(start, end) or distance
        return distance, square_distance(start, end), detour

    def _is_mutual(self, spot: Point) -> bool:
        """Whether any way to that spot is as long as the way back."""
        return False

    def _with_walls(self, more: tuple[Area, ...]) -> "Board":
        return type(self)((self.width, self.height), self.walls + more)

    def skirting(self, start: Point, areas: tuple[Area, ...]) -> "Board":
        """The board as it is for someone at `start` who will not set foot in `areas`."""
        return self.with_walls(areas)

    @property
    def off_board(self) -> str:
        return f"is off the board, which runs from [0, 0] to [{self.width - 1}, {self.height - 1}]"

    def nearer(self, spot: Point, one: Point, other: Point) -> bool:
        """Whether `one` is nearer to `spot` than `other` is, however slightly."""
        return (self.distance(spot, one), square_distance(spot, one)) < (
            self.distance(spot, other),
            square_distance(spot, other),
        )

    def contains(self, spot: Point) -> bool:
        return 0 <= spot[0] < self.width and 0 <= spot[1] < self.height

    def is_open(self, spot: Point) -> bool:
        x, y = spot
        for left, top, right, bottom in self.walls:
            if left <= x <= right and top <= y <= bottom:
                return False
        return 0 <= x < self.width and 0 <= y < self.height

    def on_edge(self, spot: Point) -> bool:
        return spot[0] in (0, self.width - 1) or spot[1] in (0, self.height - 1)

    def spots_in(self, area: Area) -> Iterator[Point]:
        columns = range(max(area[0], 0), min(area[2] + 1, self.width))
        rows = range(max(area[1], 0), min(area[3] + 1, self.height))
        for y in rows:
            for x in columns:
                yield x, y

    def has_room(self, characters: int) -> bool:
        spots = filter(self.is_open, self.spots_in((0, 0, self.width, self.height)))
        return len(list(islice(spots, characters))) == characters

    def nearest_free_spots(self, spot: Point, taken: Collection[Point]) -> list[Point]:
        """`spot` if it is free, or else those with the shortest way from it, nearest the middle."""
        if spot not in taken and self.is_open(spot):
            return [spot]
        whole = max(self.width, self.height)
        # Only those who are walled in, with no room left, are put across a wall.
        for measure in (self._walk, self.distance) if self.is_open(spot) else (self.distance,):
            for radius in (2**power for power in range(whole.bit_length() + 1)):
                ranks = {
                    near: self._rank(spot, near, length)
                    for near in self._free_around(spot, radius, taken)
                    if (length := measure(spot, near))
                }
                best = min(ranks.values(), default=None)
                if best and (best[0] <= radius or radius >= whole):
                    return [near for near, rank in ranks.items() if rank == best]
        return [spot]

    def _walk(self, start: Point, end: Point) -> int | None:
        return self.distance(start, end) if self._sees(start, end) else self._way(start, end)

    def nearest_free(self, spot: Point, taken: Collection[Point]) -> Point:
        """As revision 1 has it: walls are no bar, and the last ties go to the top left."""
        if spot not in taken and self.is_open(spot):
            return spot
        radius = 1
        while radius < 2 * max(self.width, self.height):
            if free := self._free_around(spot, radius, taken):
                return min(free, key=lambda near: self._rank(spot, near, self.distance(spot, near)))
            radius *= 2
        return spot

    def _free_around(self, spot: Point, radius: int, taken: Collection[Point]) -> list[Point]:
        x, y = spot
        around = self.spots_in((x - radius, y - radius, x + radius, y + radius))
        return [near for near in around if near not in taken and self.is_open(near)]

    def _rank(self, spot: Point, near: Point, length: int) -> tuple[int, int, int]:
        """By the `length` of the way, then as the crow flies, then by nearness to the middle."""
        off_middle = square_distance((2 * near[0], 2 * near[1]), (self.width - 1, self.height - 1))
        return length, square_distance(spot, near), off_middle
