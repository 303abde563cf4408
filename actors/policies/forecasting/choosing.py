"""Greedy's choice in a fight under data rules. Where they change nothing, it is the usual one."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from actors.policies.forecasting.answers import best_answers
from actors.policies.forecasting.forecaster import Forecaster
from actors.policies.forecasting.plans import Option, Plans
from actors.policies.situations import approach, situation_of
from actors.view import View
from engine.planning.kit import Kit
from engine.planning.situation import FIGHTER, Plan, Situation
from events.command import Command
from events.event import Point

# Plans that turn out to be impossible, before it settles for something small.
_TRIES = 8
# What takes no action goes first.
_FREE = 100 * FIGHTER
# So many actions that a move takes next to nothing from them.
_PLENTY = 1000
# A turn of free deeds must end before the table forfeits it.
_MOST_COMMANDS = 40


def preferences(view: View, kit: Kit) -> Iterator[Command]:
    ahead = view.ask(Forecaster, view)
    me, state = ahead.me, ahead.state
    if state.offer:
        yield from best_answers(ahead, state.offer) if state.offer.actor == me.name else ()
        return
    if me.down or len(state.taken) >= _MOST_COMMANDS:
        return
    repeats = []
    for hook in kit.at_once if state.taken else ():
        if command := hook(view, me):
            if command.using and command.using[0] in view.abilities:
                repeats.append(command)
            else:
                yield command
    is_split = ahead.program.game.split_movement
    has_free = any(t.ability.script and t.ability.script.actions == 0 for t in kit.tools)
    if state.actions_left > 0 or is_split or has_free:
        yield from _Turn(situation_of(view, kit), ahead).commands(repeats)


class _Turn:
    def __init__(self, now: Situation, ahead: Forecaster) -> None:
        self._now, self._ahead, self._plans = now, ahead, Plans(now, ahead)
        self._is_split = ahead.program.game.split_movement
        self._left = now.actions_left
        self._fights = bool(now.foes) and now.me.hostile
        if self._left <= 0 and not self._is_split:
            now.speed = 0

    def commands(self, repeats: list[Command]) -> Iterator[Command]:
        now, kit, plans = self._now, self._now.kit, self._plans
        hooks = kit.weigh if self._fights else kit.weigh_peaceful
        options = plans.options(hooks if self._left > 0 else (), fights=now.me.hostile)
        if not plans.rules_matter:
            yield from repeats
        while len(now.ruled_out) < _TRIES:
            for option in options:
                self._consider(option)
            if (plan := now.best) is None:
                if now.roams or "attack" in now.taken:
                    break
                now.roams = True
                continue
            yield from self._carry_out(plan)
            now.ruled_out += (plan,)
            now.best, now.score = None, 1
        if self._fights and self._left > 0:
            yield from self._aids_to_close_in()
            for hook in kit.spare:
                yield from hook(now)
        if self._fights and self._is_split and now.speed:
            yield from self._last_steps()

    def _consider(self, option: Option) -> None:
        now, ahead, footwork = self._now, self._ahead, self._plans.footwork
        worth, action, targets, using, goal, reach, way, to, step = option
        distance, _, detour = now.outlook[goal or now.here]
        walks = bool(step or way or (goal and (detour or distance > reach)))
        is_deed = action != now.kit.move
        if is_deed and (self._left <= 0 or using):
            cost = self._plans.cost(option)
            if cost > max(self._left, 0):
                return
            if not cost and not walks and using and using[0] in now.view.abilities:
                if self._is_worn_out(using[0]):
                    return
                worth += _FREE
        if walks and not step and not way and goal and (footwork.is_wary or self._is_split):
            ends = [s for s in footwork.spots if self._has_in_reach(s, goal, reach)]
            if reach > ahead.step:
                # A bow is safest from afar.
                gaps = {spot: now.view.outlook(spot)[goal][0] for spot in ends}
                ends.sort(key=gaps.__getitem__, reverse=True)
            costs = {spot: footwork.cost(spot) for spot in ends[:8]}
            if costs and (self._is_split or any(costs.values())):
                step = min(costs, key=costs.__getitem__)
            elif not costs and footwork.is_wary:
                plan = Plan(action, targets, using, to, 1, goal, reach, None)
                first = next(iter(approach(now, plan)), None)
                toll = footwork.cost(first.to) if first and first.to else 0
                worth = max(worth - 2 * max(toll, 0), toll < FIGHTER // 2 and self._is_idle())
        if step:
            toll = footwork.cost(step) if is_deed else 0
            worth = max(worth - toll, toll < FIGHTER // 2 and self._is_idle())
            goal, way = None, _Step(step)
        if self._is_split:
            now.actions_left = _PLENTY if step else 1
        elif step and not is_deed:
            # The move is the whole plan, and takes one action like any other.
            now.actions_left = _PLENTY
        now.consider(worth, action, targets, using, goal, reach, way, to)
        now.actions_left = self._left

    def _has_in_reach(self, spot: Point, goal: Point, reach: int) -> bool:
        view = self._now.view
        return view.board.reaches(*view.facing(spot, goal), reach)

    def _is_idle(self) -> bool:
        """With nothing to gain by staying, even a costly way is better than none."""
        return self._plans.footwork.standing(self._now.here) <= 0

    def _is_worn_out(self, name: str) -> bool:
        """Once a turn is enough for what has no price at all, or the turn might never end."""
        ability = self._now.view.abilities[name]
        script = ability.script
        if ability.uses or ability.energy or (script and (script.spend or script.recharge)):
            return False
        return any(getattr(event, "using", None) == (name,) for event in self._ahead.state.recent)

    def _carry_out(self, plan: Plan) -> Iterable[Command]:
        now = self._now
        if plan.moves:
            for move in approach(now, plan):
                yield from self._aids_on_the_way(plan, move)
                yield move
            return
        for hook in now.kit.prepare:
            if command := hook(now, plan):
                yield command
        yield Command(now.me.name, plan.action, plan.targets, plan.using, plan.to)

    def _aids_on_the_way(self, plan: Plan, move: Command) -> Iterator[Command]:
        """An ability that spares what the move would provoke, or gets there when it would not."""
        now, plans = self._now, self._plans
        if move.to is None or not plans.aids:
            return
        toll, mover = plans.footwork.provoked(move.to), self._ahead.figures[now.me.name]
        for command, judged, price in plans.aids:
            cost = plans.cost(Option(0, *command[1:4]))
            price += cost * now.score - min(judged.worth, 0)
            for change in judged.forecast.changes.get(now.me.name, ()) if toll else ():
                for status in change.statuses:
                    shielded = mover.having(status.status, status.stacks)
                    if toll - plans.footwork.provoked(move.to, shielded) > price:
                        yield command
            if plan.goal and not self._has_in_reach(move.to, plan.goal, plan.reach):
                for gains in judged.forecast.gains:
                    lands = gains.spot and self._has_in_reach(gains.spot, plan.goal, plan.reach)
                    if lands and price <= (cost + 1) * now.score:
                        yield command

    def _aids_to_close_in(self) -> Iterator[Command]:
        """With nothing in reach and no movement left, an action is well spent on more of it."""
        now, ahead = self._now, self._ahead
        reach = max((tool.reach for tool in now.kit.tools if tool.ability.harmful), default=0)
        foes = self._plans.worth.foes
        if now.speed or any(ahead.reaches(foe, reach) for foe in foes) or not self._is_idle():
            return
        gap = min(ahead.gap(foe) for foe in foes)
        for command, judged, price in self._plans.aids:
            for gains in judged.forecast.gains if judged.worth - price > -FIGHTER // 20 else ():
                if gains.movement > 0 or (
                    gains.spot and min(ahead.gap(foe, gains.spot) for foe in foes) < gap
                ):
                    yield command

    def _last_steps(self) -> Iterator[Command]:
        """Movement that is left over takes a bow further off, and a blade to the next foe."""
        now, ahead, footwork = self._now, self._ahead, self._plans.footwork
        reach = max((tool.reach for tool in now.kit.tools if tool.ability.harmful), default=0)
        foes = now.view.lots.sorted([foe.at for foe in now.foes], lambda at: now.outlook[at][:2])
        if any(ahead.reaches(foe, reach) for foe in self._plans.worth.foes):
            blade = any(t.ability.harmful and t.reach <= ahead.step for t in now.kit.tools)
            if spot := reach > ahead.step and not blade and footwork.retreat(reach):
                yield Command(now.me.name, now.kit.move, to=spot)
        elif reach:
            for move in approach(now, Plan("attack", (), (), None, 1, foes[0], reach, None)):
                if move.to and footwork.cost(move.to) <= 0:
                    yield move


@frozen
class _Step:
    """A `Way` to one spot. Equal ones compare equal, so that a plan can be ruled out."""

    spot: Point

    def __call__(self, now: Situation, plan: Plan, speed: int) -> Iterable[Point]:
        return (self.spot,)
