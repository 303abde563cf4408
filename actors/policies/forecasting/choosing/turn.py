"""Greedy's choice in a fight under data rules. Where they change nothing, it is the usual one."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from actors.policies.forecasting.choosing.answers import best_answers
from actors.policies.forecasting.choosing.option import Option
from actors.policies.forecasting.choosing.plans import Plans
from actors.policies.forecasting.moving.fighting_distance import FightingDistance
from actors.policies.forecasting.moving.footwork import RUINOUS
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.situations import MOST_FREE_COMMANDS, TRIES, approach, situation_of
from actors.view import View
from engine.planning.kit import Kit
from engine.planning.situation import FIGHTER, Plan, Situation
from events.command import Command
from events.event import Point

_MOST_ENDS = 8
# What takes no action goes first.
_FREE = 100 * FIGHTER
# So many actions that a move takes next to nothing from them.
_PLENTY = 1000


def preferences(view: View, kit: Kit) -> Iterator[Command]:
    ahead = view.ask(Forecaster, view)
    me, state = ahead.me, ahead.state
    if state.offer:
        yield from best_answers(ahead, state.offer) if state.offer.actor == me.name else ()
        return
    if me.down or len(state.taken) >= MOST_FREE_COMMANDS:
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
    if state.actions_left > 0 or is_split or has_free or me.sheet.routines:
        yield from _Turn(situation_of(view, kit), ahead).commands(repeats)


class _Turn:
    def __init__(self, now: Situation, ahead: Forecaster) -> None:
        self._now, self._ahead, self._plans = now, ahead, Plans(now, ahead)
        plans = self._plans
        self._distance = FightingDistance(now, ahead, plans.worth.sides, plans.footwork, plans.aids)
        self._is_split = ahead.program.game.split_movement
        self._left = now.actions_left
        self._fights = bool(now.foes) and now.me.hostile
        if self._left <= 0 and not self._is_split:
            now.speed = 0

    def commands(self, repeats: list[Command]) -> Iterator[Command]:
        now, kit, plans = self._now, self._now.kit, self._plans
        hooks = kit.weigh if self._fights else kit.weigh_peaceful
        options = plans.options(hooks if self._left > 0 else (), fights=now.me.hostile)
        # The best first, which spares finding a way to most of the others.
        options.sort(key=lambda option: -option.worth)
        if not plans.rules_matter:
            yield from repeats
        if self._has_fallen_short():
            is_busy = any(each.worth > 1 and self._can_do_from_here(each) for each in options)
            yield from plans.aids.closing_in(plans.worth.foes, is_free=is_busy or self._left <= 0)
        while len(now.ruled_out) < TRIES:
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
            if plans.aids and not now.speed and self._is_idle():
                if not self._distance.has_a_foe_in_reach():
                    yield from plans.aids.closing_in(plans.worth.foes)
            for hook in kit.spare:
                yield from hook(now)
        if self._fights and self._is_split and now.speed:
            yield from self._last_steps()

    def _has_fallen_short(self) -> bool:
        """Whether they fight hand to hand, and have walked all that they can to no avail."""
        ahead, distance = self._ahead, self._distance
        if not (self._fights and self._is_split and self._plans.worth.foes) or self._now.speed:
            return False
        can_run = ahead.program.full_speed(ahead.state, ahead.me) > 0
        return can_run and distance.is_hand_to_hand and not distance.has_a_foe_in_reach()

    def _can_do_from_here(self, option: Option) -> bool:
        return self._plans.footwork.has_in_reach(self._now.here, option.goal, option.reach)

    def _consider(self, option: Option) -> None:
        now, is_deed = self._now, option.action != self._now.kit.move
        distance, _, detour = now.outlook[option.goal or now.here]
        is_far = bool(option.goal and (detour or distance > option.reach))
        if is_deed and (self._left <= 0 or option.using):
            if (actions := self._plans.cost(option)) > max(self._left, 0):
                return
            is_ability = option.using and option.using[0] in now.view.abilities
            if is_ability and not (actions or is_far or option.step or option.way):
                if self._is_worn_out(option.using[0]):
                    return
                # More actions are bought last, once it is known that there is a use for them.
                can_wait = self._left > 0 and self._plans.aids.buys_actions(option.using)
                option = option._replace(worth=1 if can_wait else option.worth + _FREE)
        is_too_far = is_deed and self._left <= 0 and distance > option.reach + now.speed
        if is_far and is_deed and not is_too_far and (opening := self._as_an_opening(option)):
            option = opening
        if is_far and (is_too_far or option.worth < now.score):
            return
        is_on_its_way = option.way or option.step
        if is_far and not is_on_its_way and (self._plans.footwork.is_wary or self._is_split):
            option = self._with_a_way(option)
        worth, action, targets, using, goal, reach, way, to, step = option
        if step and is_deed and self._cannot_win(worth, step):
            return
        if step:
            worth, goal, way = self._less_toll(worth, step) if is_deed else worth, None, _Step(step)
        if self._is_split or not is_deed:
            # A step that takes no action, or is the whole plan, takes nothing from its worth.
            now.actions_left = _PLENTY if step else 1
        if worth == 1 and is_far and is_deed and self._is_at_a_foe(option):
            # The walk must not round the least of blows down to nothing.
            worth = max(self._left, 2)
        now.consider(worth, action, targets, using, goal, reach, way, to)
        now.actions_left = self._left

    def _cannot_win(self, worth: int, step: Point) -> bool:
        """Even if the step provoked nothing, which is dear to find out."""
        at_best = max(worth - self._plans.footwork.least_cost(step), self._left, 2)
        return at_best < self._now.score

    def _as_an_opening(self, option: Option) -> Option | None:
        """A free deed on the best plan's target goes first, if a harmless step allows it."""
        best = self._now.best
        if not (self._is_split and self._left > 0 and best and best.targets == option.targets):
            return None
        if option.worth <= 1 or not option.using or self._plans.cost(option):
            return None
        option = self._with_a_way(option)
        if option.step and self._plans.footwork.cost(option.step) <= 0:
            return option._replace(worth=option.worth + _FREE)
        return None

    def _with_a_way(self, option: Option) -> Option:
        """The usual way there serves, unless some way costs something or movement is split."""
        now, footwork, goal, reach = self._now, self._plans.footwork, option.goal, option.reach
        assert goal
        ends = [spot for spot in footwork.spots if footwork.has_in_reach(spot, goal, reach)]
        if reach > self._ahead.step:
            # A bow is safest from afar.
            ends.sort(key=lambda spot: -now.view.board.distance(spot, goal))
        if footwork.terrain.has_zones:
            ends.sort(key=lambda spot: -footwork.terrain.standing(spot))
        del ends[_MOST_ENDS:]
        if ends and (self._is_split or any(map(footwork.cost, ends))):
            return option._replace(step=footwork.cheapest(ends))
        if not ends and footwork.is_wary and option.action != now.kit.move:
            plan = Plan(option.action, option.targets, option.using, None, 1, goal, reach, None)
            if (first := next(self._approach(plan), None)) and first.to:
                worth = self._less_toll(option.worth, first.to)
                return option._replace(worth=min(worth, option.worth))
        return option

    def _less_toll(self, worth: int, spot: Point) -> int:
        toll, _ = self._plans.aids.cheapest_way(spot, worth // max(self._left, 1))
        is_bearable = toll < RUINOUS or (toll < FIGHTER and self._plans.worth.sides.cannot_wait)
        return max(worth - toll, is_bearable and self._is_idle())

    def _is_at_a_foe(self, option: Option) -> bool:
        foes = self._plans.worth.foes
        return self._plans.rules_matter and any(foe.name in option.targets for foe in foes)

    def _is_idle(self) -> bool:
        """With nothing to gain by staying, even a costly way is better than none."""
        return self._plans.footwork.terrain.standing(self._now.here) <= 0

    def _is_worn_out(self, name: str) -> bool:
        """Once a turn is enough for what has no price at all, or the turn might never end."""
        ability = self._now.view.abilities[name]
        script = ability.script
        if ability.uses or ability.energy or not script or script.spend or script.recharge:
            return False
        if script.actions != 0:
            # It is free only as part of a routine, which has an end.
            return False
        return any(getattr(event, "using", None) == (name,) for event in self._ahead.state.recent)

    def _carry_out(self, plan: Plan) -> Iterable[Command]:
        now = self._now
        if plan.moves:
            for move in self._approach(plan):
                yield from self._aids_on_the_way(plan, move)
                yield move
            return
        if self._is_a_throw_on_the_way(plan):
            yield from self._closing_with(plan.goal)
        for hook in now.kit.prepare:
            if command := hook(now, plan):
                yield command
        yield Command(now.me.name, plan.action, plan.targets, plan.using, plan.to)

    def _is_a_throw_on_the_way(self, plan: Plan) -> bool:
        """One who means to close walks first, and throws from nearer by."""
        now, distance = self._now, self._distance
        if not (self._is_split and now.speed and plan.using and plan.goal):
            return False
        script = self._ahead.program.scripts.get(plan.using[0])
        is_a_throw = bool(script and script.reach) and distance.is_hand_to_hand
        return is_a_throw and not distance.has_a_foe_in_reach()

    def _closing_with(self, goal: Point | None) -> Iterator[Command]:
        plan = Plan("attack", (), (), None, 1, goal, self._distance.reach, None)
        for move in self._approach(plan):
            if move.to and self._plans.footwork.cost(move.to) <= 0:
                yield move

    def _approach(self, plan: Plan) -> Iterator[Command]:
        for move in approach(self._now, plan):
            if move.to and plan.goal:
                yield move._replace(to=self._plans.footwork.way_round(move.to, plan.goal))
            else:
                yield move

    def _aids_on_the_way(self, plan: Plan, move: Command) -> Iterator[Command]:
        aids, action_worth = self._plans.aids, self._now.score // max(self._left, 1)
        if move.to and aids:
            if not self._plans.footwork.has_in_reach(move.to, plan.goal, plan.reach):
                yield from aids.leaps_for(plan, self._now.score)
            if first := aids.cheapest_way(move.to, action_worth)[1]:
                yield first

    def _last_steps(self) -> Iterator[Command]:
        """Movement that is left over takes a bow further off, and a blade to the next foe."""
        now, distance = self._now, self._distance
        if distance.has_a_foe_in_reach():
            yield from distance.backing_away()
        elif distance.reach and self._ahead.program.helpless.isdisjoint(now.me.statuses):
            spots = [foe.at for foe in now.foes]
            nearest = now.view.lots.sorted(spots, lambda at: now.outlook[at][:2])[0]
            yield from self._closing_with(nearest)


@frozen
class _Step:
    """A `Way` to one spot. Equal ones compare equal, so that a plan can be ruled out."""

    spot: Point

    def __call__(self, now: Situation, plan: Plan, speed: int) -> Iterable[Point]:
        return (self.spot,)
