"""Puts plans to the situation: the advice's, corrected by forecasts, and those of data rules."""

from collections.abc import Callable, Container, Iterable
from typing import Any, cast

from actors.policies.forecasting.choosing import areas
from actors.policies.forecasting.choosing.option import Option
from actors.policies.forecasting.choosing.sequences import Sequences
from actors.policies.forecasting.moving.aids import Aid, Aids
from actors.policies.forecasting.moving.better_spots import BetterSpots
from actors.policies.forecasting.moving.footwork import Footwork
from actors.policies.forecasting.rehearsing.forecast import Change
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.valuing.deeds import Deeds, Judged
from actors.policies.forecasting.valuing.worth import Worth
from actors.policies.situations import MISSES_TO_HALVE, is_allowed
from engine.effects.actions.use import landings
from engine.effects.language.tables import Shape
from engine.effects.resolving import aiming
from engine.kernel.state import Character
from engine.planning.kit import Tool
from engine.planning.situation import FIGHTER, Situation
from events.command import Command

# Only the best deeds are tried from other spots.
_MOST_RESTAGED = 6
# For a cure that is used up only for the step that comes with it.
_WASTED_CURE = FIGHTER // 5


class _Noting:
    """A situation in which no plan is too poor to be offered, and each is only written down."""

    score = 1

    def __init__(self, now: Situation) -> None:
        self._now = now
        self.options: list[Option] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._now, name)

    def consider(self, *arguments: Any, **keywords: Any) -> None:
        self.options.append(Option(*arguments, **keywords))


class Plans:
    def __init__(self, now: Situation, ahead: Forecaster) -> None:
        self._now, self._ahead = now, ahead
        self.worth = Worth(ahead)
        self.footwork = Footwork(now, ahead, self.worth)
        self._deeds = Deeds(now, ahead, self.worth)
        self._tools = {tool.name: tool for tool in now.kit.tools}
        self._judged: dict[tuple[str, tuple[str, ...]], Judged] = {}
        self._costs: dict[tuple[str, tuple[str, ...]], int] = {}
        # Whether the data rules have changed the worth of anything.
        self.rules_matter = False
        self.aids = Aids(ahead, self.footwork)
        # Blows that cost their giver more than they gain, by their targets and what they use.
        self._last_resorts: set[tuple[tuple[str, ...], tuple[str, ...]]] = set()
        self._better_spots = BetterSpots(ahead, self.footwork, self._deeds, self.worth.foes)

    def options(
        self, hooks: Iterable[Callable[[Situation], None]], *, fights: bool
    ) -> list[Option]:
        noting = _Noting(self._now)
        for hook in hooks:
            hook(cast(Situation, noting))
        options = self._deeds_on_offer(noting.options, fights=fights)
        if unavoidable := self._unavoidable():
            self._judged |= unavoidable
            self.aids.clear()
            options = self._deeds_on_offer(noting.options, fights=fights)
        if self._ahead.asked_of_the_spot or self._ahead.reading.minds_distance:
            aimed = sorted((e for e in options if e.goal and e.using), key=lambda e: -e.worth)
            options += [
                stance for each in aimed[:_MOST_RESTAGED] for stance in self._restaged(each)
            ]
        for worth, spot, is_near in self.footwork.better_ground():
            self.rules_matter = True
            move = self._now.kit.move
            options.append(
                Option(worth, move, step=spot) if is_near else Option(worth, move, goal=spot)
            )
        options = Sequences(self._now, self._ahead, self.worth.foes, self.cost).weighed(options)
        if self._last_resorts and self._has_a_last_resort_at_hand(options):
            options = [each for each in options if not self._is_stalling(each)]
        return options + (self._draws_on_a_parry(options) if fights else [])

    def _deeds_on_offer(self, advice: list[Option], *, fights: bool) -> list[Option]:
        options = [self._corrected(each) for each in advice]
        advised = {(each.using[:1], each.targets) for each in advice}
        if misjudged := self._misjudged():
            advised, self.rules_matter = advised - misjudged, True
        is_reordered = self.rules_matter
        for tool in self._tools.values() if fights else ():
            if tool.action not in self._now.barred and (tool.ability.script or is_reordered):
                options += self._uses(tool, advised)
        return options

    def _unavoidable(self) -> dict[tuple[str, tuple[str, ...]], Judged]:
        """If even the best blow does its target much good, holding back only puts that off.

        So the good counts in choosing between blows, and not against striking at all.
        """
        foes, blows = {each.name: each for each in self.worth.foes}, {}
        for (name, using), judged in self._judged.items():
            if name in foes and judged.forecast.harm_to(name) > 0:
                if (price := self._deeds.price(self._tools[using[0]])) is not None:
                    blows[name, using] = judged.worth - price
        most, found = max(blows.values(), default=0), {}
        for key in (key for key, worth in blows.items() if worth == most):
            if (judged := self._judged[key]).forecast.touches:
                bare = self._deeds.regardless(judged, foes[key[0]])
                if bare.worth > max(2 * judged.worth, 0):
                    found[key] = bare
        return found

    def _has_a_last_resort_at_hand(self, options: list[Option]) -> bool:
        people = self._ahead.state.characters
        return any(
            self._ahead.reaches(people[each.targets[0]], each.reach)
            for each in options
            if (each.targets, each.using) in self._last_resorts
        )

    def _is_stalling(self, option: Option) -> bool:
        """Whether it spends the last action on a trifle, or on a guard that is gone by the next."""
        name = self._now.me.name
        judged = self._judged.get((name, option.using)) if option.targets == (name,) else None
        if judged is None or self.cost(option) < max(self._now.actions_left, 1):
            return False
        if judged.forecast.gains or judged.forecast.changes.keys() - {name}:
            return False
        changes = judged.forecast.changes.get(name, ())
        return option.worth <= 1 or all(map(_is_gone_by_next_turn, changes))

    def _draws_on_a_parry(self, others: list[Option]) -> list[Option]:
        """A foe who seems to turn every blow aside is still struck at, if that costs nothing."""
        ahead, me = self._ahead, self._now.me
        return [
            Option(1, tool.action, (foe.name,), (tool.name,), foe.at, tool.reach)
            for foe in (self.worth.foes if ahead.reading.parrying else ())
            if not any(foe.name in each.targets for each in others)
            and any(each.holds_for(ahead.seen(foe)) for each in ahead.reading.parrying)
            for tool in self._tools.values()
            if "attack" in ahead.program.tags_of(tool.name) and self._deeds.price(tool) == 0
            if is_allowed(ahead.state, me, Command(me.name, tool.action, (foe.name,), (tool.name,)))
        ]

    def _misjudged(self) -> set[tuple[tuple[str, ...], tuple[str, ...]]]:
        """Advice puts a harmless blow down to armour, though its type may have been to blame."""
        scripts, lessons = self._ahead.program.scripts, self._now.lessons
        return {
            ((other,), (foe.name,))
            for foe in self._now.foes
            for weapon in lessons[foe.name].harmless_with
            if weapon in scripts and scripts[weapon].type
            for other in self._tools
            if other not in lessons[foe.name].harmless_with
        }

    def cost(self, option: Option) -> int:
        """In actions."""
        return self._cost_of(option.action, option.using)

    def _cost_of(self, action: str, using: tuple[str, ...]) -> int:
        if (action, using) not in self._costs:
            ahead, command = self._ahead, Command(self._now.me.name, action, (), using)
            self._costs[action, using] = ahead.rehearsals.resolver.cost(ahead.state, command)
        return self._costs[action, using]

    def _judge(self, tool: Tool, using: tuple[str, ...], target: Character) -> Judged:
        if (key := (target.name, using)) not in self._judged:
            command = Command(self._now.me.name, tool.action, (target.name,), using)
            self._judged[key] = self._deeds.on(tool, command, target)
        return self._judged[key]

    def _corrected(self, option: Option) -> Option:
        """The advice knows its game best, so its worth is only scaled by what the rules change."""
        tool = self._tools.get(option.using[0]) if option.using else None
        if tool is None or tool.action != option.action or not option.targets:
            return option
        state, me = self._ahead.state, self._now.me
        if tool.ability.script or "/bans" in self._ahead.program.passives:
            if not is_allowed(state, me, Command(me.name, tool.action, *option[2:4])):
                self.rules_matter = True
                return option._replace(worth=0)
        judged = [self._judge(tool, option.using, state.characters[n]) for n in option.targets]
        plain = [self._deeds.plainly(each) for each in judged]
        cost, worth = self.cost(option), option.worth
        if any(each is not None for each in plain):
            now = sum(each.worth for each in judged)
            was = sum(j.worth if p is None else p for j, p in zip(judged, plain, strict=True))
            worth = max(worth * now // was if was > 0 else worth + now - was, tool.ability.harmful)
        if tool.ability.script:
            worth -= (self._deeds.price(tool) or 0) - (self._now.price_of(tool) or 0)
        if cost != self._now.view.actions[option.action].cost:
            worth = -(-worth // cost) if cost else worth
            self.rules_matter = True
        self.rules_matter |= worth != option.worth
        return option._replace(worth=worth)

    def _uses(self, tool: Tool, advised: Container[object]) -> list[Option]:
        """Those that no advice has offered."""
        now, using = self._now, (tool.name,)
        actions = self._cost_of(tool.action, using)
        if actions > max(now.actions_left, 0) or (price := self._deeds.price(tool)) is None:
            return []
        if now.held_within is not None and tool.action == "attack" and tool.reach > now.held_within:
            return []
        if tool.ability.script and (shape := tool.ability.script.area):
            options = self._aimed(tool, shape)
        elif tool.ability.aimed_at == "spot":
            options = self._leaps(tool, price)
        else:
            targets = [e for e in self._deeds.targets(tool) if (using, (e.name,)) not in advised]
            options = [each for target in targets for each in self._on_one(tool, target, price)]
            options += self._on_several(tool, options)
        cost = max(actions, 1)
        options = [each._replace(worth=-(-(each.worth - price) // cost)) for each in options]
        self.rules_matter |= any(each.worth > 0 for each in options)
        return options

    def _on_one(self, tool: Tool, target: Character, price: int) -> list[Option]:
        me, ahead, using = self._now.me, self._ahead, (tool.name,)
        command = Command(me.name, tool.action, (target.name,), using)
        if not is_allowed(ahead.state, me, command):
            return []
        judged = self._judge(tool, using, target)
        if tool.action != "use" and not self.rules_matter and self._deeds.plainly(judged) is None:
            return []
        self._note_aid(command, judged, price)
        worth = judged.worth
        if worth > 0 and not ahead.figures.is_open(target):
            worth >>= self._now.lessons[target.name].fruitless // MISSES_TO_HALVE
        if target.team != me.team and not price and judged.forecast.harm_to(target.name) > 0:
            if worth <= 0 and self._is_a_last_resort(judged):
                self._last_resorts.add((command.targets, using))
            # A fight is not won by standing still, so it is done unless it is ruinous.
            worth = max(worth, worth > -FIGHTER // 2 or self._is_a_last_resort(judged))
        goal = None if target is me else target.at
        return [Option(worth, tool.action, command.targets, using, goal, tool.reach)]

    def _is_a_last_resort(self, judged: Judged) -> bool:
        """With nothing to wait for, any risk to oneself is run, short of a sure fall."""
        own = self.worth.of(judged.forecast, only=self._now.me.name)
        return -FIGHTER < own <= judged.worth and self.worth.sides.cannot_wait

    def _note_aid(self, command: Command, judged: Judged, price: int) -> None:
        if command.targets in ((), (command.actor,)) or judged.forecast.gains:
            actions = self._cost_of(command.action, command.using)
            price -= min(judged.worth, 0)
            if command.using[0] in self._ahead.reading.healing and judged.worth <= 0:
                price += _WASTED_CURE
            self.aids.append(Aid(command, judged.forecast, price, actions))
            for answer in range(1, self._ahead.reading.answers.get(command.using[0], 0)):
                forecast = self._ahead.forecast(judged.scene._replace(answer=answer))
                self.aids.append(Aid(command, forecast, price, actions))

    def _on_several(self, tool: Tool, singles: list[Option]) -> list[Option]:
        people, most = self._ahead.state.characters, tool.ability.max_targets
        worths = {
            each.targets[0]: each.worth
            for each in (singles if most > 1 else ())
            if each.worth > 0 and self._ahead.reaches(people[each.targets[0]], tool.reach)
        }
        best = tuple(self._now.view.lots.sorted(worths, lambda name: -worths[name])[:most])
        total = sum(worths[name] for name in best)
        return [Option(total, tool.action, best, (tool.name,))] if len(best) > 1 else []

    def _leaps(self, tool: Tool, price: int) -> list[Option]:
        ahead, me, options = self._ahead, self._now.me, []
        leap = Command(me.name, "use", (), (tool.name,), me.at)
        if tool.ability.kind != "scripted" or not is_allowed(ahead.state, me, leap):
            return []
        for spot in landings(ahead.state, me, tool.name):
            if self._now.view.is_legal(command := leap._replace(to=spot)):
                scene = ahead.on_the_board(command)
                judged = Judged(self.worth.of(forecast := ahead.forecast(scene)), forecast, scene)
                self._note_aid(command, judged, price)
                options.append(Option(judged.worth, "use", (), command.using, to=command.to))
        return options

    def _aimed(self, tool: Tool, shape: Shape) -> list[Option]:
        ahead, me, using = self._ahead, self._now.me, (tool.name,)
        if not is_allowed(ahead.state, me, Command(me.name, "use", (), using, me.at)):
            return []
        # What it does with nobody in it is counted once, and taken off what it does to each.
        alone = self._deeds.on_nobody(tool)
        length, people = areas.furthest(tool, shape), ahead.state.characters
        is_thrown = shape.radius is not None and tool.ability.range is not None
        touched = [e for e in ahead.state.on_board if e is not me and self._is_touched(tool, e)]
        worths = {
            each.name: self._judge(tool, using, each).worth - alone
            for each in touched
            if (each.team != me.team) == tool.ability.harmful
        }
        marks = [people[name] for name, worth in worths.items() if worth > 0]
        is_only_for_marks = (
            tool.ability.harmful and alone <= 0 and tool.name not in ahead.reading.healing
        )
        for each in (*touched, me) if is_thrown else touched:
            # Nobody walks off in order to catch a friend in a blast.
            if each.name not in worths and ahead.gap(each) <= length + self._now.speed:
                if not is_only_for_marks or areas.may_share(ahead, tool, shape, each, marks):
                    worths[each.name] = self._judge(tool, using, each).worth - alone
        if worths.get(me.name, 0) < 0 and ahead.program.game.name:
            # They have the same qualms about themselves as about a friend.
            worths[me.name] *= 2
        wanted = [people[n] for n, worth in worths.items() if worth > 0 and n != me.name]
        options = [
            Option(worths[each.name] + alone, "use", (), using, each.at, length)
            for each in wanted
            if not ahead.reaches(each, length)
        ]
        here = 0
        if alone > 0 or len(options) < len(wanted) or worths.get(me.name, 0) > 0:
            here, aim = areas.best_aim(ahead, tool, shape, worths, None)
            options.append(Option(here + alone, "use", (), using, to=aim))
        if sum(worths[each.name] for each in wanted) > here:
            spots = self.footwork.spots
            for spot in areas.promising_steps(ahead, tool, shape, worths, spots, here):
                there, aim = areas.best_aim(ahead, tool, shape, worths, spot)
                if there > here:
                    options.append(Option(there + alone, "use", (), using, to=aim, step=spot))
        return options

    def _is_touched(self, tool: Tool, other: Character) -> bool:
        """A zone takes in whoever stands there, whatever the ability's `targets`."""
        if tool.name in self._ahead.reading.laying and not other.down:
            return True
        return aiming.is_meant_for(self._ahead.state, self._now.me, other, tool.ability)

    def _restaged(self, option: Option) -> list[Option]:
        """The same deed from a spot where a rule makes more of it."""
        tool = self._tools.get(option.using[0])
        if tool is None or len(option.targets) != 1 or option.worth <= 0:
            return []
        target = self._ahead.state.characters[option.targets[0]]
        if (judged := self._judged.get((target.name, option.using))) is None or judged.worth <= 0:
            return []
        command = Command(self._now.me.name, option.action, option.targets, option.using)
        if not (best := self._better_spots.best(tool, command, target, judged.worth)):
            return []
        self.rules_matter = True
        worth = option.worth * best[0] // judged.worth
        return [option._replace(worth=worth, goal=None, step=best[1])]


def _is_gone_by_next_turn(change: Change) -> bool:
    """Whether all that it gives is statuses that end before their bearer acts again."""
    amounts = (change.hp, change.temp_hp, change.shifted, *(each for _, each in change.resources))
    return max(amounts) <= 0 and all(each.stacks and not each.turns for each in change.statuses)
