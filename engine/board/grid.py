"""Squares, on which a diagonal step counts 1.

A set of squares is one big integer with a bit for each, so that a whole step of a flood fill
takes a few shifts. Each row has a spare bit, which keeps a shift from wrapping round.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile

from engine import limits
from engine.board.base import Board, nearest_few
from engine.board.bodies import squares_of
from engine.dice import Lots
from engine.scenario.model import Area
from events.event import Point

_MOST_DESTINATIONS = 170
_MOST_OTHERS = 4
_MOST_FLOODS = 4_000


class Grid(Board):
    # Python is slow to read an instance's dict once a cached property has written to it.
    __slots__ = ("floor", "height", "outlooks", "stride", "walls", "width")

    unit = "squares"
    melee_reach = 1
    longest_side = limits.GRID_SIDE
    most_walls = limits.GRID_WALLS

    def __init__(self, size: Point, walls: Sequence[Area]) -> None:
        super().__init__(size, walls)
        self.stride = self.width + 1
        self.floor = self.mask((0, 0, self.width, self.height))
        self.zone = lru_cache(10_000)(self._zone)
        self._flood = lru_cache(_MOST_FLOODS)(self._flood_of)
        for wall in walls:
            self.floor &= ~self.mask(wall)

    @cached_property
    def _pinches(self) -> tuple[int, int]:
        """The squares from which a step down and right, or down and left, is between two walls."""
        if self.revision == 1:
            return 0, 0
        floor, stride = self.floor, self.stride
        closed_below = floor & ~(floor >> stride)
        return (
            closed_below & ~(floor >> 1) & floor >> (stride + 1),
            closed_below & ~(floor << 1) & floor >> (stride - 1),
        )

    @cached_property
    def _by_cost(self) -> list[tuple[int, int]]:
        """Each cost of a step, with the squares that have it. The dearest ground counts."""
        by_cost: dict[int, int] = {}
        rest = self.mask((0, 0, self.width, self.height))
        for area, cost in sorted(self.costs, key=lambda each: -each[1]):
            by_cost[cost] = by_cost.get(cost, 0) | self.mask(area) & rest
            rest &= ~by_cost[cost]
        return [*by_cost.items(), (1, rest)]

    def cost_of(self, spot: Point) -> int:
        """What a step on to it counts for."""
        square = self.mask_of([spot])
        return next(cost for cost, squares in self._by_cost if squares & square)

    def _with_walls(self, more: tuple[Area, ...]) -> Board:
        # These stand for hazards, and anyone may step between two of those.
        board = type(self)((self.width, self.height), self.walls + more)
        board._pinches, board.costs = self._pinches, self.costs
        return board

    def mask(self, area: Area) -> int:
        left, right = max(area[0], 0), min(area[2], self.width - 1)
        if left > right:
            return 0
        row = ((1 << (right - left + 1)) - 1) << left
        rows = range(max(area[1], 0), min(area[3] + 1, self.height))
        return sum(row << (y * self.stride) for y in rows)

    def mask_of(self, spots: Iterable[Point]) -> int:
        squares, stride = 0, self.stride
        for x, y in spots:
            squares |= 1 << (y * stride + x)
        return squares

    def spots_of(self, squares: int) -> list[Point]:
        spots = []
        while squares:
            index = squares.bit_length() - 1
            squares ^= 1 << index
            spots.append((index % self.stride, index // self.stride))
        return spots

    def nearest_of(self, squares: int, to: Point, lots: Lots) -> Point | None:
        """The one of `squares` that is nearest as the crow flies. `lots` settle a tie."""
        nearest: list[Point] = []
        least = 0
        while squares:
            index = squares.bit_length() - 1
            squares ^= 1 << index
            y, x = divmod(index, self.stride)
            across, down = x - to[0], y - to[1]
            square = across * across + down * down
            if not nearest or square < least:
                nearest, least = [(x, y)], square
            elif square == least:
                nearest.append((x, y))
        return lots.pick(nearest) if nearest else None

    def _step(self, squares: int) -> int:
        """Those squares and all that are one step from them, open or not."""
        stride, (right, left) = self.stride, self._pinches
        wide = squares | squares << 1 | squares >> 1
        if not right and not left:
            return wide | wide << stride | wide >> stride
        wide |= squares << stride | squares >> stride
        for barred, shift in ((right, stride + 1), (left, stride - 1)):
            wide |= (squares & ~barred) << shift | squares >> shift & ~barred
        return wide

    def beside(self, spot: Point) -> int:
        """It and the squares one step from it, open or not."""
        return self._step(self.mask_of([spot]))

    def can_step(self, start: Point, end: Point) -> bool:
        return self.is_open(end) and bool(self.beside(start) & self.mask_of([end]))

    def along(self, start: Point, heading: Point, length: int) -> Point:
        # The nearest square to the line; half-way between two, the one that turns less aside.
        longer = max(map(abs, heading))
        across, down = ((2 * length * abs(part) + longer - 1) // (2 * longer) for part in heading)
        return (
            start[0] + (across if heading[0] > 0 else -across),
            start[1] + (down if heading[1] > 0 else -down),
        )

    def layers(self, squares: int, floor: int, *, back: bool = False) -> Iterator[tuple[int, int]]:
        """Each length, with the squares whose way from `squares` (or `back` to them) is so long."""
        waiting, seen = {0: squares}, 0
        while waiting:
            length = min(waiting)
            if not (layer := waiting.pop(length) & ~seen):
                continue
            yield length, layer
            seen |= layer
            around = self._step(layer)
            for cost, ground in self._by_cost:
                reached = self._step(layer & ground) if back else around & ground
                if reached := reached & floor & ~seen:
                    waiting[length + cost] = waiting.get(length + cost, 0) | reached

    def spread(self, squares: int, floor: int, steps: int = 1) -> int:
        """The squares of `floor` to which the way from `squares` is no longer than `steps`."""
        if self.costs:
            layers = takewhile(lambda layer: layer[0] <= steps, self.layers(squares, floor))
            return sum(layer for _, layer in layers)
        for _ in range(steps):
            wide = self._step(squares) & floor
            if wide == squares:
                break
            squares = wide
        return squares

    def _flood_of(self, start: Point, steps: int) -> int:
        return self.spread(self.mask_of([start]), self.floor, steps)

    def spread_from(self, start: Point, floor: int, steps: int) -> int:
        """As `spread` over a part of the floor. What it lacks is mostly too far off to matter."""
        flood = self._flood(start, steps)
        return flood if flood & floor == flood else self.spread(self.mask_of([start]), floor, steps)

    def _way(self, start: Point, end: Point, blockers: tuple[Point, ...] = ()) -> int | None:
        stride = self.stride
        floor = self.floor & ~self.mask_of(blockers)
        reached = 1 << (start[1] * stride + start[0])
        goal = 1 << (end[1] * stride + end[0])
        if self.costs:
            return next((n for n, layer in self.layers(reached, floor) if layer & goal), None)
        steps = self.distance(start, end)
        if (nearer := self._flood(start, steps - 1)) & floor == nearer:
            # Nobody is near enough to be in the way.
            if self._flood(start, steps) & floor & goal:
                return steps
        steps = 0
        while not reached & goal:
            wide = self._step(reached) & floor
            if wide == reached:
                return None
            reached = wide
            steps += 1
        return steps

    def destinations(self, start: Point, speed: int, others: Sequence[Point]) -> list[Point]:
        spots = self.spots_of(self._flood(start, speed))
        if len(spots) <= _MOST_DESTINATIONS:
            return spots
        # Too many are thinned, alike in every direction. Those beside someone near are kept.
        (x, y), gap, thinned = start, 1, spots
        while len(thinned) > _MOST_DESTINATIONS:
            gap += 1
            thinned = [spot for spot in spots if (spot[0] - x) % gap == (spot[1] - y) % gap == 0]
        beside = self._step(self.mask_of(nearest_few(others, start, _MOST_OTHERS)))
        return self.spots_of(self.mask_of(thinned) | beside & self.mask_of(spots))

    def is_open(self, spot: Point) -> bool:
        x, y = spot
        return 0 <= x < self.width and y >= 0 and bool(self.floor >> (y * self.stride + x) & 1)

    def distance(self, start: Point, end: Point) -> int:
        across, down = abs(start[0] - end[0]), abs(start[1] - end[1])
        return across if across > down else down

    def reaches(self, start: Point, end: Point, reach: int) -> bool:
        # There are few squares, so a planner has usually looked from one to the other already.
        if (outlook := self.outlooks.get(start)) and (survey := outlook.get(end)):
            return survey[0] <= reach and not survey[2]
        return super().reaches(start, end, reach)

    def closer_than(self, start: Point, end: Point, limit: int) -> bool:
        return self.distance(start, end) < limit

    def gap(self, start: Point, end: Point) -> str:
        return self.measure(self.distance(start, end))

    def measure(self, length: int) -> str:
        return "1 square" if length == 1 else f"{length} squares"

    def _zone(self, centre: Point, reach: int) -> int:
        """The squares from which `centre` is within `reach` and in sight."""
        x, y = centre
        around = self.spots_in((x - reach, y - reach, x + reach, y + reach))
        return self.floor & self.mask_of(spot for spot in around if self._sees(centre, spot))

    def zone_round(self, at: Point, size: int, reach: int) -> int:
        """The squares from which some square of a creature is within `reach` and in sight."""
        zone = 0
        for square in squares_of(at, size):
            zone |= self.zone(square, reach)
        return zone

    def _sees(self, start: Point, end: Point) -> bool:
        x, y = start
        end_x, end_y = end
        for left, top, right, bottom in self.walls:
            if (x < left and end_x < left) or (x > right and end_x > right):
                continue
            if (y < top and end_y < top) or (y > bottom and end_y > bottom):
                continue
            across, down = end_x - x, end_y - y
            # How far the wall's middle is from the line, and how far its corners reach, both in
            # half squares. Grazing a corner makes them equal, and blocks only if another wall's
            # corner is there too.
            offset = across * (top + bottom - 2 * y) - down * (left + right - 2 * x)
            beyond = abs(offset) - abs(across) * (bottom - top + 1) - abs(down) * (right - left + 1)
            if beyond < 0:
                return False
            if beyond == 0 and across:
                column = right if offset * down > 0 else left - 1
                row = top - 1 if offset * across > 0 else bottom
                if self._is_pinched(column, row):
                    return False
        return True

    def _is_pinched(self, x: int, y: int) -> bool:
        """Whether two walls touch at that square's lower right corner."""
        right, left = self._pinches
        return bool((right | left >> 1) >> (y * self.stride + x) & 1)
