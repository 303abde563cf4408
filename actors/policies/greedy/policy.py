"""Has every deed weighed, and does the best one that it can reach."""

from collections.abc import Iterator

from actors.policies import forecasting
from actors.policies.base import RankingPolicy
from actors.policies.greedy.sampling import SampledAdvice
from actors.policies.situations import TRIES, approach
from actors.view import View
from engine.kernel.state import Character
from engine.planning.kit import Kit
from engine.planning.situation import Situation
from events.command import Command

_MOST_KITS = 200


class GreedyPolicy(RankingPolicy):
    # The one that fitted when last asked.
    _kit: Kit

    def __init__(self) -> None:
        self._view: View | None = None
        # Session after session calls for the same few.
        self._kits: dict[object, Kit] = {}

    def preferences(self, view: View) -> Iterator[Command]:
        me, fighting, taken, left = view.at_a_glance()
        if fighting and view.has_data_rules:
            yield from forecasting.preferences(view, self._fitting_kit(view, me))
            return
        if me.down:
            return
        kit = self._fitting_kit(view, me)
        if not fighting:
            for hook in kit.between_fights:
                yield from hook(view, me)
            return
        for hook in kit.at_once if taken else ():
            if command := hook(view, me):
                yield command
        if left <= 0:
            return
        speed = 0 if "immobilized" in me.statuses else view.speed(kit.move)
        here, lessons = me.spot, view.lessons() if kit.learns else {}
        outlook, (allies, foes, captives) = view.outlook(here), view.sides()
        now = Situation(
            view, kit, me, here, outlook, speed, left, taken, allies, foes, captives, lessons
        )
        for hook in kit.survey:
            hook(now)
        in_the_fight = foes and me.hostile
        while len(now.ruled_out) < TRIES:
            for hook in kit.weigh if in_the_fight else kit.weigh_peaceful:
                hook(now)
            if (plan := now.best) is None:
                if now.roams or "attack" in now.taken:
                    break
                now.roams = True
                continue
            if plan.moves:
                yield from approach(now, plan)
            else:
                for hook in kit.prepare:
                    if command := hook(now, plan):
                        yield command
                yield Command(me.name, plan.action, plan.targets, plan.using, plan.to)
            now.ruled_out += (plan,)
            now.best, now.score = None, 1
        for hook in kit.spare if in_the_fight else ():
            yield from hook(now)

    def _fitting_kit(self, view: View, me: Character) -> Kit:
        if view is self._view:
            kit = self._kit
            if me.team == kit.team and me.memorised == kit.memorised:
                if me.stats == kit.stats and me.skills == kit.skills:
                    return kit
        elif not self._view or view.options is not self._view.options:
            self._kits = {}
        if len(self._kits) > _MOST_KITS:
            self._kits = {}
        build = me.name, me.team, me.memorised, (*me.stats.items(),), (*me.skills.items(),)
        if build not in self._kits:
            self._kits[build] = Kit(view, [SampledAdvice, *view.advice])
        self._view, self._kit = view, self._kits[build]
        return self._kit
