"""Squares, on which a diagonal step counts 1.

A set of squares is one big integer with a bit for each, so that a whole step of a flood fill
takes a few shifts. Each row has a spare bit, which keeps a shift from wrapping round.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Self

from engine import limits
from engine.board.base import Board, Costs, inside, nearest_few
from engine.board.bodies import squares_of
from engine.board.shadows import rows_in_sight
from engine.board.walls import WallIndex
from engine.dice import Lots
from engine.scenario.model import Area
from events.event import Point

_MOST_DESTINATIONS = 170
_MOST_OTHERS = 4
_MOST_FLOODS = 4_000
# A flood of more steps than this is seldom asked for again.
_SHORT_WAY = 16
_MOST_RIPPLES = 2 * limits.GRID_SIDE
# With more than this, it pays to look up those near a line.
_FEW_WALLS = 30


class Grid(Board):
    # Python is slow to read an instance's dict once a cached property has written to it.
    __slots__ = ("_pinches", "floor", "height", "outlooks", "stride", "walls", "width")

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
        # The squares within each number of steps of a spot, as many ways from it are asked for.
        self._ripples = lru_cache(2)(lambda start: {0: self.mask_of([start])})
        for wall in walls:
            self.floor &= ~self.mask(wall)
        self._index = WallIndex(self.walls)
        self._pinches = self._find_pinches()

    @classmethod
    def under_revision(
        cls, size: Point, walls: Sequence[Area], revision: int | None, costs: Costs = ()
    ) -> Self:
        board = super().under_revision(size, walls, revision, costs)
        if revision == 1:
            board._pinches = 0, 0
        return board

    def _find_pinches(self) -> tuple[int, int]:
        """The squares from which a step down and right, or down and left, is between two walls."""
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

    def _is_mutual(self, spot: Point) -> bool:
        return not self.costs and self.is_open(spot)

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
            up = squares >> shift
            wide |= (squares ^ squares & barred) << shift | up ^ up & barred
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

    def first_met(self, squares: int, floor: int, sought: int) -> int:
        """Those of `sought` from which the way to `squares` is shortest, if any has a way."""
        if self.costs:
            layers = self.layers(squares, floor, back=True)
            return next((layer & sought for _, layer in layers if layer & sought), 0)
        while (wider := self._step(squares) & floor) != squares:
            if wider & sought:
                return wider & sought
            squares = wider
        return 0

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
        if steps <= _SHORT_WAY and (nearer := self._flood(start, steps - 1)) & floor == nearer:
            # Nobody is near enough to be in the way.
            if self._flood(start, steps) & floor & goal:
                return steps
        ripples = {0: reached} if blockers else self._ripples(start)
        steps = min(steps, len(ripples) - 1)
        reached = ripples[steps]
        while not reached & goal:
            steps += 1
            wide = ripples.get(steps) or self._step(reached) & floor
            if wide == reached:
                return None
            reached = wide
            if steps <= _MOST_RIPPLES:
                ripples[steps] = reached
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
        right, bottom = min(x + reach, self.width - 1), min(y + reach, self.height - 1)
        area = max(x - reach, 0), max(y - reach, 0), right, bottom
        walls = [*self._index.between(area[:2], area[2:])]
        if any(inside(centre, wall) for wall in walls):
            return 0
        corners = self.spots_of(self._pinches[0] | self._pinches[1] >> 1)
        rows = rows_in_sight(centre, area, walls, corners)
        return self.floor & sum(columns << row * self.stride for row, columns in rows)

    def zone_round(self, at: Point, size: int, reach: int) -> int:
        """The squares from which some square of a creature is within `reach` and in sight."""
        zone = 0
        for square in squares_of(at, size):
            zone |= self.zone(square, reach)
        return zone

    def _sees(self, start: Point, end: Point) -> bool:
        x, y = start
        end_x, end_y = end
        walls = self._index.between(start, end) if len(self.walls) > _FEW_WALLS else self.walls
        for left, top, right, bottom in walls:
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
