"""How the deeds of one turn bear on each other: what one opens, and what it rules out."""

from collections.abc import Callable, Iterator

from actors.policies.forecasting.choosing import areas
from actors.policies.forecasting.choosing.option import Option
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.situations import is_allowed
from engine.effects.resolving import aiming
from engine.effects.routines import left_after
from engine.kernel.state import Character
from engine.planning.situation import Situation
from events.command import Command


class Sequences:
    def __init__(
        self,
        now: Situation,
        ahead: Forecaster,
        foes: list[Character],
        cost: Callable[[Option], int],
    ) -> None:
        self._now, self._ahead, self._foes, self._cost = now, ahead, foes, cost
        self._tools = {tool.name: tool for tool in now.kit.tools}

    def weighed(self, options: list[Option]) -> list[Option]:
        """Only those that are still worth something."""
        hauls = self._hauls(options) if self._now.me.hostile else ()
        options = [each for each in (*options, *hauls) if each.worth > 0]
        options = self._with_routines(options) if self._now.me.sheet.routines else options
        return self._with_rivals(options)

    def _hauls(self, options: list[Option]) -> Iterator[Option]:
        """Dragging a foe in is worth a blow that cannot reach them yet."""
        ahead, me = self._ahead, self._now.me
        for tool in (each for each in self._tools.values() if each.name in ahead.reading.hauling):
            area = tool.ability.script and tool.ability.script.area
            length = areas.furthest(tool, area) if area else tool.reach
            for foe in self._foes:
                aim = () if area else (foe.name,)
                blows = (e for e in options if e.targets == (foe.name,) and e.goal)
                worth = max((e.worth for e in blows if not ahead.reaches(foe, e.reach)), default=0)
                if is_allowed(ahead.state, me, Command(me.name, "use", aim, (tool.name,))):
                    if aiming.allows(ahead.program, ahead.state, me, tool.name, foe.name):
                        yield Option(worth, "use", aim, (tool.name,), foe.at, length)

    def _with_routines(self, options: list[Option]) -> list[Option]:
        """What opens a routine is worth the best that could follow it, too."""
        program, routines = self._ahead.program, self._now.me.sheet.routines
        deeds = [each for each in options if each.using and each.using[0] in self._tools]
        people = self._ahead.state.characters
        hauls = not self._ahead.reading.hauling.isdisjoint(self._tools)

        def follows(first: Option, words: frozenset[str]) -> int:
            fitting = (e for e in deeds if not words.isdisjoint(program.words_for(e.using[0])))
            near = (e for e in fitting if e.targets == first.targets or not e.targets)
            return max((each.worth for each in near if can_follow(first, each)), default=0)

        def can_follow(first: Option, then: Option) -> bool:
            if not (then.goal and then.targets) or then.reach >= first.reach or hauls:
                return True
            return self._ahead.gap(people[then.targets[0]]) <= then.reach + self._now.speed

        def with_the_rest(option: Option) -> Option:
            rests = left_after(program, routines, option.using[:1]) if option in deeds else ()
            if not rests or not self._cost(option):
                return option
            best = max(sum(follows(option, words) for words in rest) for rest in rests)
            return option._replace(worth=option.worth + best)

        return [with_the_rest(each) for each in options]

    def _with_rivals(self, options: list[Option]) -> list[Option]:
        """A free deed goes first, so it must make up for any deed whose budget it takes."""
        budgets = self._ahead.reading.budgets
        actions = [each for each in options if each.using and self._cost(each)] if budgets else []
        is_split = self._ahead.program.game.split_movement
        after_a_step = [
            each
            for each in (options if is_split else ())
            if each.goal and each.using and each.using[0] in budgets and each not in actions
            if 0 < self._now.outlook[each.goal][0] - each.reach <= self._now.speed
        ]

        def loss(free: Option) -> int:
            taken = budgets.get(free.using[0]) if free.using and free not in actions else None
            if not taken:
                return 0
            if any(e.worth > free.worth and taken & budgets[e.using[0]] for e in after_a_step):
                return free.worth
            left = (e for e in actions if taken.isdisjoint(budgets.get(e.using[0], ())))
            best = max((each.worth for each in actions), default=0)
            return best - max((each.worth for each in left), default=0)

        lessened = (each._replace(worth=each.worth - loss(each)) for each in options)
        return [each for each in lessened if each.worth > 0]
