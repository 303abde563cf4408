"""A careless beginner, who goes for the nearest foe with whatever comes to hand."""

from collections.abc import Iterator

from actors.policies.greedy import GreedyPolicy
from actors.policies.situations import MOST_FREE_COMMANDS, approach, situation_of
from actors.view import View
from engine.dice import Stream
from engine.effects.resolving import aiming
from engine.kernel.resolution import answers_to
from engine.planning.kit import Tool
from engine.planning.situation import Plan, Situation
from events.command import Command

# One in so many: scarce abilities that are forgotten for the whole session, reactions that are
# remembered, and choices in which help comes to mind before harm.
_FORGETS, _REACTS, _HELPS = 3, 2, 6


class NovicePolicy(GreedyPolicy):
    """Between fights there is time to ask for advice, so there it plays as `greedy` does."""

    def preferences(self, view: View) -> Iterator[Command]:
        if not view.fighting:
            yield from super().preferences(view)
            return
        me, chance = view.me, view.stream()
        if offer := view.ask(lambda state, _: state.offer):
            answers = answers_to(offer)
            if offer.asks != "reaction" or not chance.below(_REACTS):
                taken = [answer for answer in answers if answer.using] or answers
                yield chance.choice(view.lots.sorted(taken, lambda answer: 0))
            return
        if not me.hostile or len(view.taken) >= MOST_FREE_COMMANDS:
            return
        now = situation_of(view, self._fitting_kit(view, me))
        if now.foes:
            tools = _to_hand(now, chance)
            if not chance.below(_HELPS):
                yield from _help(now, [tool for tool in tools if not tool.ability.harmful])
            yield from _harm(now, [tool for tool in tools if tool.ability.harmful])
            for hook in now.kit.spare:
                yield from hook(now)


def _to_hand(now: Situation, chance: Stream) -> list[Tool]:
    """In any order, and with no thought for their price."""
    lots, tools = now.view.lots, []
    weapons = [tool for tool in now.kit.tools if tool.ability.harmful]
    game = now.view.ask(lambda state, _: state.rules.scenario.game)
    # A shove or a feint is nothing that a beginner with a weapon thinks of.
    if own := [tool for tool in weapons if not (game and tool.name in game.abilities)]:
        weapons = own
    for tool in sorted(now.kit.tools, key=lambda tool: lots[tool.name]):
        if tool.ability.harmful and tool not in weapons:
            continue
        is_forgotten = _is_scarce(tool) and lots["forgets", tool.name][0] % _FORGETS == 0
        if not is_forgotten or (tool in weapons and all(map(_is_scarce, weapons))):
            tools.append(tool)
    return sorted(tools, key=lambda tool: chance.below(1 << 32))


def _is_scarce(tool: Tool) -> bool:
    script = tool.ability.script
    return not tool.free or bool(tool.ability.cost or (script and script.spend))


def _help(now: Situation, tools: list[Tool]) -> Iterator[Command]:
    """For whoever has lost the most HP, even if that is hardly any."""
    lost = {ally.name: ally.max_hp - ally.hp for ally in now.allies}
    neediest = now.view.lots.sorted(lost, lambda name: -lost[name])[0]
    for tool in tools:
        for target in (neediest, now.me.name):
            if lost[target] or not tool.ability.heal:
                yield Command(now.me.name, tool.action, (target,), (tool.name,))


def _harm(now: Situation, weapons: list[Tool]) -> Iterator[Command]:
    view, name = now.view, now.me.name
    foes = sorted(now.foes, key=lambda foe: (now.outlook[foe.at][:2], view.lots[foe.name]))
    for foe in foes:
        distance, _, detour = now.outlook[foe.at]
        for weapon in weapons:
            # An area is aimed straight at them, whoever else is in it.
            shape = weapon.ability.script and weapon.ability.script.area
            length = shape and (shape.cone or shape.line or shape.radius)
            is_thrown = aiming.takes_a_spot(weapon.ability) and shape and shape.radius is not None
            if not length or is_thrown or (distance <= length and not detour):
                yield Command(name, weapon.action, (foe.name,), (weapon.name,))
        steady = [weapon.reach for weapon in weapons if not _is_scarce(weapon)]
        reach = min(steady or [weapon.reach for weapon in weapons] or [view.board.melee_reach])
        if distance <= reach and not detour:
            return
        if now.speed and now.held_within is None:
            yield from approach(now, Plan("attack", (foe.name,), (), None, 1, foe.at, reach, None))
