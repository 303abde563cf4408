"""Where the character could stand, what that ground is worth, and what the way there provokes."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from actors.policies.forecasting.moving.terrain import Terrain
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rehearsing.rehearsals import Scene
from actors.policies.forecasting.stand_ins.figure import Figure
from actors.policies.forecasting.valuing.worth import Worth
from engine.board.base import inside, square_distance, steps_to_area
from engine.board.grid import Grid
from engine.effects.resolving.bans import ban_on
from engine.kernel.state import Character
from engine.mechanics import space
from engine.planning import squares
from engine.planning.situation import FIGHTER, Situation
from events.command import Command
from events.event import Point

# A toll that is not paid for the sake of a fight.
RUINOUS = FIGHTER // 2


class Footwork:
    def __init__(self, now: Situation, ahead: Forecaster, worth: Worth) -> None:
        self._now, self._ahead, self._worth = now, ahead, worth
        self._grounds = ahead.state.rules.scenario.board.ground
        self.terrain = Terrain(ahead, worth)
        self._has_traps = bool(self._grounds) and "enters ground" in ahead.program.on
        # Whether one way can be dearer than another.
        self.is_wary = bool(ahead.reading.guarding) or self._has_traps or self.terrain.matters
        self._costs: dict[tuple[Point, Figure | None], int] = {}
        self._ways: dict[Point, list[Point]] = {}
        self._crossings: dict[tuple[Figure, str, bool, int], int] = {}

    @cached_property
    def spots(self) -> list[Point]:
        """The ends of one move that keep clear of hazards, the nearest first."""
        now, board = self._now, self._now.view.board
        if not now.speed or now.held_within is not None or now.kit.move not in now.kit.can:
            return []
        if isinstance(board, Grid):
            grid = board.for_size(now.me.sheet.size)
            floor, free = squares.ground(now, grid, careful=True)
            spots = grid.spots_of(grid.spread(grid.mask_of([now.here]), floor, now.speed) & free)
        else:
            hazards = now.view.hazards().values()
            moves = filter(now.view.is_legal, now.view.proposals(now.kit.move))
            spots = [m.to for m in moves if m.to and not any(inside(m.to, h.area) for h in hazards)]
        others = [spot for spot in spots if spot != now.here]
        if self._ahead.reading.bars_ways(now.me):
            program, state, move = self._ahead.program, self._ahead.state, {now.kit.move}
            others = [to for to in others if not ban_on(program, state, now.me, move, None, to)]
        return now.view.lots.sorted(others, lambda spot: square_distance(spot, now.here))

    def has_in_reach(self, spot: Point, goal: Point | None, reach: int) -> bool:
        view = self._now.view
        return goal is None or view.board.reaches(*view.facing(spot, goal), reach)

    def cost(self, spot: Point, mover: Figure | None = None) -> int:
        """Of moving there: what it provokes, and the ground that it gives up or gains."""
        if not self.is_wary:
            return 0
        if (spot, mover) not in self._costs:
            self._costs[spot, mover] = self._provoked(spot, mover) + self.least_cost(spot)
        return self._costs[spot, mover]

    def least_cost(self, spot: Point) -> int:
        """If it provoked nothing. This is far quicker to find."""
        return self.terrain.standing(self._now.here) - self.terrain.standing(spot)

    def cheapest(self, spots: Iterable[Point]) -> Point:
        """The first of equals."""
        best, *others = spots
        for spot in others:
            if self.least_cost(spot) < self.cost(best) and self.cost(spot) < self.cost(best):
                best = spot
        return best

    def _provoked(self, spot: Point, mover: Figure | None) -> int:
        ahead, me = self._ahead, self._now.me
        # Nobody further off than this can be passed on the way.
        length = self._now.view.board.distance(me.spot, spot) + 2 * ahead.step
        guards = [each for each in self._guards if ahead.gap(each[0]) <= length + each[2]]
        if not (guards or self._has_traps or self.terrain.has_zones):
            return 0
        if (way := self._ways.get(spot)) is None:
            way = self._ways[spot] = [me.spot, *space.route(ahead.state, me, spot)]
        if self._has_traps:
            here = set(space.grounds_at(ahead.state, me, me.spot))
            if any(not here.issuperset(space.grounds_at(ahead.state, me, at)) for at in way):
                move = Command(me.name, self._now.kit.move, to=spot)
                return max(-self._worth.of(ahead.forecast(ahead.on_the_board(move))), 0)
        cost = self.terrain.toll(way) if self.terrain.matters else 0
        for guard, leaves, reach in guards:
            within = [ahead.reaches(guard, reach, at) for at in way]
            if (leaves, not leaves) in pairwise(within):
                figure = mover or ahead.figures[me.name]
                if (key := (figure, guard.name, leaves, reach)) not in self._crossings:
                    self._crossings[key] = self._crossing(figure, guard, leaves, reach)
                cost += self._crossings[key]
        return cost

    @cached_property
    def _guards(self) -> list[tuple[Character, bool, int]]:
        """Each foe who is known to watch their reach, whether for those who leave, and how far."""
        ahead = self._ahead
        found = {
            (foe.name, trigger == "leaves reach", reach): foe
            for trigger, listener in ahead.reading.guarding
            for foe in self._worth.foes
            if listener.holds_for(seen := ahead.seen(foe))
            and (reach := ahead.program.reach_of(ahead.state, listener, seen))
        }
        return [(foe, leaves, reach) for (_, leaves, reach), foe in found.items()]

    def _crossing(self, mover: Figure, guard: Character, leaves: bool, reach: int) -> int:
        ahead = self._ahead
        inner, outer = ahead.origin, (ahead.origin[0] - ahead.step, ahead.origin[1])
        start, end = (inner, outer) if leaves else (outer, inner)
        parts = ahead.rehearsals.parts
        watcher = ahead.figures[guard.name]
        cast = (
            # With no HP to lose, what a blow costs them is all in their statuses.
            (parts.trimmed(mover, "mover", watcher) if mover.hp else mover, start),
            (parts.trimmed(watcher, "guard", mover), ahead.beside(mover, reach)),
        )
        scene = Scene(cast, Command(mover.name, self._now.kit.move, to=end), levels=2)
        return max(-self._worth.of(ahead.forecast(scene)), 0)

    def better_ground(self) -> list[tuple[int, Point, bool]]:
        """What each would gain, where it is, and whether one move gets there."""
        now, terrain, nearest = self._now, self.terrain, dict[int, Point]()
        if not terrain.matters:
            return []
        here = terrain.standing(now.here)
        better = [spot for spot in self._worth_a_look(here) if terrain.standing(spot) > here]
        for spot in sorted(better, key=lambda spot: not self._worth.sides.can_strike(spot)):
            worth = terrain.standing(spot)
            if worth not in nearest and self._would_be_kept(spot, worth - here):
                nearest[worth] = spot
        found = [(-self.cost(spot), spot, True) for spot in nearest.values()]
        return [each for each in (*found, *self._far_ground()) if each[0] > 0]

    def _worth_a_look(self, here: int) -> list[Point]:
        """Plain ground is better only than ground that is bad."""
        if here < 0 or self.terrain.has_zones:
            return self.spots
        now, size = self._now, self._now.me.sheet.size
        near = [
            g.area
            for g in self._grounds.values()
            if steps_to_area(now.here, g.area) < now.speed + size
        ]
        spots = self.spots if near else []
        return [spot for spot in spots if any(steps_to_area(spot, area) < size for area in near)]

    def _would_be_kept(self, spot: Point, gain: int) -> bool:
        """There is no use in a step away from the fight that the next one would take back."""
        now, terrain, sides = self._now, self.terrain, self._worth.sides
        if terrain.standing(spot) > 0 or terrain.yield_of(spot) > terrain.yield_of(now.here):
            return True
        is_forward = sides.can_strike(spot) or sides.room(spot) < sides.room()
        return is_forward or gain >= RUINOUS or now.actions_left <= 0

    def _far_ground(self) -> Iterator[tuple[int, Point, bool]]:
        now, board, yield_of = self._now, self._now.view.board, self.terrain.yield_of
        taken = set(self._ahead.state.taken_spots())
        for ground in self._grounds.values():
            if steps_to_area(now.here, ground.area) and not any(
                inside(spot, ground.area) for spot in self.spots
            ):
                left, top, right, bottom = ground.area
                x, y = min(max(now.here[0], left), right), min(max(now.here[1], top), bottom)
                near = (x - 2, y - 2, x + 2, y + 2)
                free = [
                    spot
                    for spot in board.spots_in(near)
                    if inside(spot, ground.area) and board.is_open(spot) and spot not in taken
                ]
                for spot in now.view.lots.sorted(free, lambda s: square_distance(s, now.here))[:1]:
                    yield yield_of(spot) - yield_of(now.here), spot, False

    def way_round(self, end: Point, goal: Point) -> Point:
        """In place of a move that a zone would punish, the best free one that gains ground."""
        here, terrain = self._now.here, self.terrain
        if not terrain.has_zones or self.cost(end) <= 0:
            return end
        gaining = [
            spot
            for spot in self.spots
            if all(square_distance(spot, to) < square_distance(here, to) for to in (end, goal))
        ]
        gaining.sort(key=lambda spot: square_distance(spot, goal))
        return next((spot for spot in gaining if self.cost(spot) <= 0), end)

    def retreat(self, reach: int) -> Point | None:
        """Further from the foes with one still in `reach`, if it costs nothing."""
        ahead, foes, room = self._ahead, self._worth.foes, self._worth.sides.room
        here = room(self._now.here)
        for spot in sorted(self.spots, key=lambda spot: -room(spot)):
            if room(spot) <= here:
                break
            if any(ahead.reaches(foe, reach, spot) for foe in foes):
                if self.terrain.standing(spot) >= self.terrain.standing(self._now.here):
                    return spot if self.cost(spot) <= 0 else None
        return None
