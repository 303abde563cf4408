"""What each use of an ability is worth, from any spot."""

from collections.abc import Iterator
from typing import NamedTuple

from actors.policies.forecasting.rehearsing.forecast import Change, Forecast
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rehearsing.rehearsals import Scene
from actors.policies.forecasting.valuing import scarcity
from actors.policies.forecasting.valuing.line_ups import LineUps
from actors.policies.forecasting.valuing.strength import idle_turn
from actors.policies.forecasting.valuing.thresholds import Thresholds, rewritten
from actors.policies.forecasting.valuing.worth import Worth
from engine.effects.resolving import aiming
from engine.effects.resolving.lasting import CONCENTRATING
from engine.kernel.state import Character
from engine.mechanics import space
from engine.planning.kit import Tool
from engine.planning.situation import CERTAIN, FIGHTER, Situation
from events.command import Command
from events.event import Point
from events.kinds.table import Declared

# In thousandths. A blade that is thrown is out of hand, and holds no foe in place.
_THROWN = 750
_SHUT_OFF = FIGHTER // 2


class Judged(NamedTuple):
    worth: int
    forecast: Forecast
    scene: Scene


class Deeds:
    def __init__(self, now: Situation, ahead: Forecaster, worth: Worth) -> None:
        self._now, self._ahead, self._worth = now, ahead, worth
        self._line_ups = LineUps(ahead, worth.sides)
        self._thresholds = Thresholds(ahead, worth)

    def targets(self, tool: Tool) -> Iterator[Character]:
        """Harm is for foes, and help for friends. What is neither may be for anyone."""
        state, me, ability = self._ahead.state, self._now.me, tool.ability
        for each in self._within_reach(tool) if self._is_a_makeshift(tool) else state.on_board:
            is_friend = each.team == me.team
            is_harm = ability.harmful and ability.aimed_at not in ("self", "ally")
            if is_harm if is_friend else not each.hostile:
                continue
            if self._has_nothing_to_end(tool, each):
                continue
            if tool.action == "use":
                if aiming.is_meant_for(state, me, each, ability):
                    yield each
            elif is_friend != ability.harmful and (each is me or ability.aimed_at != "self"):
                yield each

    def _has_nothing_to_end(self, tool: Tool, target: Character) -> bool:
        reading = self._ahead.reading
        if tool.name not in reading.dispelling or tool.name in reading.healing:
            return False
        return not (tool.ability.harmful or self._ahead.figures.traced(target.name).sources)

    def _is_a_makeshift(self, tool: Tool) -> bool:
        """What everyone can do, such as a shove, is not worth a walk to one who has a weapon."""
        basic, tools = self._ahead.program.game.abilities, self._now.kit.tools
        if tool.name not in basic or tool.name in self._ahead.reading.healing:
            return False
        if tool.ability.aimed_at == "ally" and tool.ability.script and tool.ability.script.when:
            # It is for a friend in some plight.
            return False
        return any(each.ability.harmful and each.name not in basic for each in tools)

    def _within_reach(self, tool: Tool) -> list[Character]:
        return [each for each in self._ahead.state.on_board if self._ahead.gap(each) <= tool.reach]

    def on(
        self, tool: Tool, command: Command, target: Character, spot: Point | None = None
    ) -> Judged:
        """On one target, before its price. If they are out of reach, once they are within it."""
        worth, forecast, scene = self._rehearsed(tool, command, target, spot)
        if scene.disarmed is not None and spot is None:
            worth += self._line_ups.of(forecast)
        if scene.disarmed is not None and "grounds" in self._ahead.reading.words:
            worth += self._of_new_ground(forecast)
        return Judged(worth, forecast, scene)

    def _of_new_ground(self, forecast: Forecast) -> int:
        """What one turn there does to each foe who is shifted on to other ground."""
        state, total = self._ahead.state, 0
        for foe in self._worth.foes:
            for change, times in forecast.changes.get(foe.name, {}).items():
                if change.to and change.fights >= 0 and -change.hp < self._hp_of(foe):
                    old, new = (space.grounds_at(state, foe, at) for at in (foe.spot, change.to))
                    if old != new:
                        total += times * (self._of_a_turn(foe, new) - self._of_a_turn(foe, old))
        return total // forecast.trials

    def _hp_of(self, person: Character) -> int:
        """As far as it is known."""
        return self._ahead.figures.health(person.name)[0]

    def _of_a_turn(self, foe: Character, grounds: list[str]) -> int:
        ahead = self._ahead
        scene = idle_turn(ahead, ahead.figures[foe.name], ahead.figures[ahead.me.name])
        forecast = ahead.forecast_on_ground(scene, foe.name, tuple(grounds))
        return self._worth.of(forecast, only=foe.name)

    def _rehearsed(
        self, tool: Tool, command: Command, target: Character, spot: Point | None
    ) -> Judged:
        ahead, area = self._ahead, tool.ability.script and tool.ability.script.area
        is_near = target is ahead.me or bool(area) or ahead.reaches(target, tool.reach, spot)
        gap = min(ahead.gap(target, spot), tool.reach)
        if area:
            # Out of the blast, if it is thrown.
            thrown = area.radius is not None and tool.ability.range is not None
            gap = (area.radius or 0) + ahead.step if thrown else ahead.step
        if is_near and not area and ahead.needs_everyone(tool.name, target, spot):
            scene = ahead.on_the_board(command, spot)
        else:
            scene = ahead.pair(command, target, gap, is_exact=bool(area))
        forecast = ahead.forecast(scene, spot)
        if is_near and not area and scene.disarmed is None and self._needs_the_ground(forecast):
            scene = ahead.on_the_board(command, spot)
            forecast = ahead.forecast(scene, spot)
        worth, script = self._thresholds.worth_of(forecast, scene, spot), tool.ability.script
        if worth > 0 and script and script.reach and gap > script.reach:
            worth = worth * _THROWN // CERTAIN
        return Judged(worth, forecast, scene)

    def on_nobody(self, tool: Tool) -> int:
        """The worth of an area that catches no one but, if it is round them, its user."""
        ahead, me = self._ahead, self._ahead.me
        scene = ahead.pair(Command(me.name, "use", (), (tool.name,)), me, 0)
        if aiming.takes_a_spot(tool.ability):
            far = ahead.origin[0], ahead.view.board.longest_side - 1
            scene = scene._replace(command=scene.command._replace(to=far))
        return self._worth.of(ahead.forecast(scene))

    def _needs_the_ground(self, forecast: Forecast) -> bool:
        if not forecast.shifts_anyone:
            return False
        for name, changes in forecast.changes.items():
            if shifted := max(change.shifted for change in changes):
                person = self._ahead.state.characters[name]
                if person is self._ahead.me or self._ahead.is_near_danger(person, shifted):
                    return True
        return self._line_ups.shifts_a_friend(forecast)

    def plainly(self, judged: Judged) -> int | None:
        """Its worth without the data rules; None if they make no difference to it."""
        ahead, forecast = self._ahead, judged.forecast
        plain = ahead.rehearsals.forecast(judged.scene._replace(plain=True))
        if plain == forecast:
            written = ahead.program.scenario.status
            changes = (change for own in plain.changes.values() for change in own)
            if not written or not any(s.status in written for c in changes for s in c.statuses):
                return None
        return self._worth.of(plain, flat=True)

    def regardless(self, judged: Judged, target: Character) -> Judged:
        """As if the blow gave no foe a status or a resource, and rid them of none."""
        sides, fragile = self._worth.sides, self._ahead.rehearsals.endings.fragile
        if len(sides.friends) > 1 and not fragile.isdisjoint(target.statuses):
            if sides.are_others_awake(target):
                # The team has others to deal with first.
                return judged
        foes = {each.name for each in sides.foes}

        def bare(name: str, change: Change) -> Change:
            return change._replace(statuses=(), resources=()) if name in foes else change

        return judged._replace(worth=self._worth.of(rewritten(judged.forecast, bare)))

    def price(self, tool: Tool) -> int | None:
        """Of its uses, and of the concentration that it ends. A forecast shows what it spends."""
        now, ability = self._now, tool.ability
        price = 0 if tool.free else now.price_of(tool)
        if price is None or ability.script is None:
            return price
        if self._ahead.program.payable(now.me, ability.script.spend).get("hp", 0) >= now.me.hp > 0:
            return None
        if ability.uses is not None:
            left = ability.uses - now.me.uses.get(tool.name, 0)
            price = max(price, scarcity.price(now.view, now.me, 1, left, ability.per))
        if ability.script.concentration:
            if self._would_undo_itself(tool):
                return None
            price += max(self._worth.of_concentration(), 0)
        return price + _SHUT_OFF * self._would_shut_off_a_stock(tool)

    def _would_shut_off_a_stock(self, tool: Tool) -> bool:
        """As a beast's shape does the spells that a druid has left."""
        program, reading, me = self._ahead.program, self._ahead.reading, self._now.me
        if not (barred := reading.self_barring.get(tool.name)):
            return False
        for other in self._now.kit.tools:
            script, words = other.ability.script, program.words_for(other.name)
            if script and other.name in reading.scarce and not barred.isdisjoint(words):
                stocks = script.spend.keys() - reading.budgets.get(other.name, set())
                if stocks and all(me.get(name) >= script.spend[name] for name in stocks):
                    return True
        return False

    def _would_undo_itself(self, tool: Tool) -> bool:
        """By ending what it gives anyway, or what the character has only just begun."""
        kept_up, me = self._ahead.reading.kept_up, self._now.me
        if CONCENTRATING not in me.statuses:
            return False
        declared = (each for each in self._ahead.state.recent if type(each) is Declared)
        is_new = any(e.actor == me.name and e.using and e.using[0] in kept_up for e in declared)
        return is_new or not kept_up[tool.name].isdisjoint(me.statuses)
