"""The worth of recovering fatigue or magic, and where to go to do it undisturbed."""

from collections.abc import Iterable, Iterator

from engine.board.base import square_distance
from engine.board.grid import Grid
from engine.board.plane import Plane
from engine.games.ruins.advice.fighting import may_pass_a_test
from engine.games.ruins.recover import POOL_OF
from engine.games.ruins.scarcity import drained_spots
from engine.planning import centimetres, squares
from engine.planning.advice import Advice
from engine.planning.forecasts import Details, regaining, remembered
from engine.planning.healing import HEALING
from engine.planning.kit import Kit
from engine.planning.situation import CERTAIN, Plan, Situation
from engine.planning.viewpoint import Viewpoint
from events.command import Command
from events.event import Point

_MAGIC_POINT = 70
# The most that one recovery is counted on for.
_MOST_FATIGUE = 4


class Recovering(Advice):
    plays = ("ruins.recover",)
    peaceful = True

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        sheet = view.me.sheet
        costs = [each.ability.cost for each in kit.tools if each.action == "cast"]
        self._most: int = view.options["ruins.recoveries"]
        # What they gather, if anything, and how much of it they like to hold.
        self._pool = POOL_OF.get(sheet.source or "") if costs else None
        self._enough = sheet.mp if self._pool == "mp" else max(sheet.psp, 2 * max(costs, default=0))
        self.kit, self._gain = kit, remembered(self._gain_anew)

    def _gain_anew(self, resource: str, exhausted: bool, details: Details) -> int:
        """In thousandths: the fatigue that it wins back, or the chance of any magic."""
        actor = {"statuses": ("exhausted",) * exhausted, "mp": 0, "psp": 0}
        rest = self.kit.forecast(
            "recover", (resource,), details, aimed=False, rounded=1, actor=actor
        )
        if resource == "fatigue":
            return rest.average(regaining("hp"), _MOST_FATIGUE)
        return rest.chance(regaining(resource))

    def weigh(self, now: Situation) -> None:
        me, pool, enough = now.me, self._pool, self._enough
        if not now.foes or now.taken.count("recover") >= self._most:
            return
        if 2 * me.hp <= me.max_hp or ("exhausted" in me.statuses and me.hp < me.max_hp):
            gain = self._gain("fatigue", "exhausted" in me.statuses, now.details(me.name))
            _consider(now, HEALING * gain // (CERTAIN * me.hp + gain), "fatigue")
        if pool and (short := enough - getattr(me, pool)) > 0:
            chance = self._gain(pool, False, ())
            _consider(now, _MAGIC_POINT * 2 * chance * short // (CERTAIN * enough), pool)

    def spare(self, now: Situation) -> Iterator[Command]:
        me, pool = now.me, self._pool
        if now.held_within is not None:
            return
        if me.hp < me.max_hp and may_pass_a_test(me):
            yield Command(me.name, "recover", (), ("fatigue",))
        may_gather = me.mp < me.sheet.mp and (may_pass_a_test(me, "power") or may_pass_a_test(me))
        if pool and (pool == "psp" or may_gather):
            yield Command(me.name, "recover", (), (pool,))


def _consider(now: Situation, worth: int, resource: str) -> None:
    """The plan is to recover here if that is allowed, or else to back off or hide first."""
    if worth < now.score:
        return
    if _undisturbed(now, resource):
        now.consider(worth, "recover", (), (resource,))
    elif now.speed and (now.actions_left > 1 or now.held_within is not None):
        now.consider(worth, "recover", (), (resource,), way=_retreat)


def _undisturbed(now: Situation, resource: str) -> bool:
    view = now.view
    if now.foes_within(view.options["ruins.near_within"]):
        # At just that distance it depends on the text, so the rules have the last word.
        here = Command(view.name, "recover", (), (resource,))
        return now.held_within is None and view.is_legal(here)
    far = view.options["ruins.drained_within"]
    drained = view.ask(drained_spots) if resource == "mp" else ()
    return not any(view.board.closer_than(now.here, spot, far) for spot in drained)


def _retreat(now: Situation, plan: Plan, speed: int) -> Iterable[Point]:
    """Spots on which recovering is allowed: far enough off, or out of sight."""
    board, options = now.view.board, now.view.options
    near, spent = options["ruins.near_within"], options["ruins.drained_within"]
    drained = now.view.ask(drained_spots) if plan.using == ("mp",) else ()
    if isinstance(board, Plane):
        return _safest_spots(now, board, speed, near, drained, spent)
    if not isinstance(board, Grid):
        return ()
    grid, board = board, board.for_size(now.me.sheet.size)
    floor, free = squares.ground(now, board, careful=True)
    quiet = board.spread(board.mask_of([now.here]), floor, speed) & free
    for foe in now.foes:
        quiet &= ~squares.zone(now.view, grid, foe.at, near)
    for x, y in drained:
        quiet &= ~board.mask((x - spent + 1, y - spent + 1, x + spent - 1, y + spent - 1))
    return filter(None, [board.nearest_of(quiet, now.here, now.view.lots)])


def _safest_spots(
    now: Situation, plane: Plane, speed: int, near: int, drained: tuple[Point, ...], spent: int
) -> Iterable[Point]:
    corners = [corner for leg, corner, _ in plane.legs(now.here) if 0 < leg <= speed]
    ranks = {}
    for spot in plane.around(now.here, speed) + corners:
        if drained and any(plane.closer_than(spot, used, spent) for used in drained):
            continue
        nearest = 10**9
        for foe in now.foes:
            gap = square_distance(spot, foe.at)
            if gap <= near * near and plane.sees(spot, foe.at):
                break
            if gap < nearest:
                nearest = gap
        else:
            # Far enough is enough: beyond twice the distance, stay close to the fight.
            ranks[spot] = abs(nearest - 4 * near * near)
    ground = centimetres.safe_ground(now, plane)
    return filter(ground.is_open, now.view.lots.sorted(ranks, ranks.__getitem__))
