"""What it is worth to stand on a piece of ground or in a zone, and what it costs to cross one."""

from functools import cached_property
from itertools import pairwise

from actors.policies.forecasting.rehearsing.durations import span_of
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rehearsing.rehearsals import Scene
from actors.policies.forecasting.valuing.prospects import Shift
from actors.policies.forecasting.valuing.strength import harm_on_ground, idle_turn
from actors.policies.forecasting.valuing.worth import Worth
from engine.effects.resolving.zones import zones_of, zones_on
from engine.mechanics import space
from events.command import Command
from events.event import Point
from events.kinds.effects import Hold, Zone


class Terrain:
    def __init__(self, ahead: Forecaster, worth: Worth) -> None:
        self._ahead, self._worth, self._sides, self._me = ahead, worth, worth.sides, ahead.me
        self.has_ground = bool(ahead.state.rules.scenario.board.ground)
        self.minds_ground = self.has_ground and "grounds" in ahead.reading.words
        self.has_zones = bool(zones_of(ahead.state))
        self.matters = bool(self._sides.foes) and (self.minds_ground or self.has_zones)
        self._yields: dict[tuple[str, ...], int] = {}
        self._edges: dict[tuple[str, ...], int] = {(): 0}
        self._stays: dict[Zone, tuple[int, bool]] = {}

    def grounds(self, spot: Point) -> tuple[str, ...]:
        return tuple(space.grounds_at(self._ahead.state, self._me, spot))

    def zones(self, spot: Point) -> dict[str, Zone]:
        return zones_on(self._ahead.state, self._me, spot) if self.has_zones else {}

    def standing(self, spot: Point) -> int:
        """Shelter counts only where one can fight from it, or both sides might hide for ever."""
        if not self.matters:
            return 0
        parts = [self._stay(zone) for zone in self.zones(spot).values()]
        if self.minds_ground:
            parts += (self._edge(self.grounds(spot)), False), (self.yield_of(spot), True)
        return sum(
            worth
            for worth, is_for_itself in parts
            if worth <= 0 or is_for_itself or self._sides.can_strike(spot)
        )

    def yield_of(self, spot: Point) -> int:
        """What an idle turn on that ground brings, or costs."""
        ahead, me, foes = self._ahead, self._me, self._sides.foes
        if not (self.minds_ground and foes):
            return 0
        if (grounds := self.grounds(spot)) not in self._yields:
            foe = ahead.view.lots.pick([foe.name for foe in foes])
            scene = idle_turn(ahead, ahead.figures[me.name], ahead.figures[foe])
            self._yields[grounds] = self._worth.of(ahead.forecast(scene, spot), only=me.name)
        return self._yields[grounds]

    def toll(self, way: list[Point]) -> int:
        """For the zones that are entered on the way."""
        inside = [self.zones(spot) for spot in way]
        entered = (
            now[status] for was, now in pairwise(inside) for status in now if status not in was
        )
        return sum(map(self._crossing, entered))

    @cached_property
    def _turns(self) -> int:
        """How long a place is kept. Where moving takes no action, it is chosen anew each turn."""
        return 1 if self._ahead.program.game.split_movement else self._sides.rounds

    def _edge(self, grounds: tuple[str, ...]) -> int:
        """What that ground does to the blows that are given and taken."""
        if grounds not in self._edges:
            ahead, sides, name = self._ahead, self._sides, self._me.name
            given, taken = (
                harm_on_ground(ahead, *pair, name, grounds) - harm_on_ground(ahead, *pair, name, ())
                for pair in ((sides.own, sides.mark), (sides.mark, sides.own))
            )
            taken = taken * len(sides.foes) // max(len(sides.friends), 1)
            self._edges[grounds] = self._turns * (
                sides.as_harm(given) - sides.as_harm_put_off(taken)
            )
        return self._edges[grounds]

    def _stay(self, zone: Zone) -> tuple[int, bool]:
        """Its worth, and whether that is for a cure which is badly needed."""
        if zone not in self._stays:
            me, prospects, status = self._me, self._worth.prospects, zone.status
            turns = min(max(span_of(self._ahead.state, me, zone.hold)[0], 1), self._turns)
            outside = self._sides.own.having(status, 0)
            inside = outside.having(status, 1, zone.hold.giver)
            shift = Shift(me, outside, inside, status, turns, turns)
            was, now = prospects.wear(shift)
            worth, heals = prospects.of(shift) + self._going_off(zone), now < was
            if heals and me.hp >= me.max_hp:
                worth = min(worth, 1)
            self._stays[zone] = worth, heals and 2 * me.hp <= me.max_hp
        return self._stays[zone]

    def _going_off(self, zone: Zone) -> int:
        """What follows it, if its time runs out before the character can move again."""
        ahead, me, mark = self._ahead, self._me, self._sides.mark
        if not zone.hold.then or span_of(ahead.state, me, zone.hold)[0]:
            return 0
        scene = idle_turn(ahead, self._sides.own.having(zone.status, 0), mark)
        cast, (x, y) = scene.cast, ahead.beside(mark, 10 * ahead.step)
        if zone.hold.giver not in (me.name, mark.name):
            cast += ((ahead.figures[zone.hold.giver], (x, y - 10)),)
        due = Hold(zone.hold.giver, round=1, whose=me.name, then=zone.hold.then)
        scene = scene._replace(cast=cast, zones=(Zone(zone.status, ((x, y),), "everyone", due),))
        return self._worth.of(ahead.forecast(scene), only=me.name)

    def _crossing(self, zone: Zone) -> int:
        ahead, name, (x, y) = self._ahead, self._me.name, self._ahead.origin
        mover, size = self._sides.own.having(zone.status, 0), self._me.sheet.size
        cast = (mover, ahead.origin), (self._sides.mark, ahead.beside(mover, 10))
        # A strip right across the way, and too long to walk round.
        strip = tuple((x - 1, y + down) for down in range(-size - 2, size + 3))
        zones = (Zone(zone.status, strip, "everyone", Hold(self._sides.mark.name)),)
        scene = Scene(cast, Command(name, "move", to=(x - size - 1, y)), zones=zones)
        return max(-self._worth.of(ahead.forecast(scene), only=name), 0)
