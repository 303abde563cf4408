"""Keeps amounts of resources out of scenes, which would otherwise hardly ever repeat.

A stand-in has `PLENTY` of each. Only a rule that asks is told the real amount, and what is spent
or gained is cut down afterwards to what was possible.
"""

from collections import Counter

from attrs import evolve

from actors.policies.forecasting.caches import shared
from actors.policies.forecasting.rehearsing.forecast import NOTHING, Change, Forecast
from actors.policies.forecasting.rules import clauses
from actors.policies.forecasting.stand_ins.figure import Figure
from engine import limits
from engine.effects.language import effects
from engine.effects.language.effects import Effect, all_within
from engine.effects.language.keys import Amount
from engine.effects.program import REACTIONS, Program, blocks_of_ability
from engine.scenario.model import value_of

PLENTY = limits.NUMBER // 2

# By holder and resource: how much is really held, and the most that can be.
Held = dict[tuple[str, str], tuple[int, int]]


def _is_set_by(block: tuple[Effect, ...], name: str) -> bool:
    """Emptying it and filling it again gives a result that no sum of the two steps would."""
    inner = list(all_within(block))
    spends = any(isinstance(e, effects.Spend) and name in e.spend for e in inner)
    return spends and any(isinstance(e, effects.Restore) and name in e.restore for e in inner)


class Stocks:
    def __init__(self, program: Program) -> None:
        scenario, listeners = program.scenario, program.listeners.values()
        blocks = [each.clause.do for each in listeners]
        for name, script in program.scripts.items():
            blocks += blocks_of_ability(scenario.ability[name], script).values()
        self.resources = {
            name: resource
            for name, resource in scenario.resource.items()
            if resource.resets != "turn" and name not in (REACTIONS, *program.passives)
            if not any(_is_set_by(block, name) for block in blocks)
        }
        roomy = {n: evolve(each, most=Amount(limits.NUMBER)) for n, each in self.resources.items()}
        # The scenario, with room for all that a stand-in has.
        self.bottomless = evolve(scenario, resource={**scenario.resource, **roomy})
        # Those that are checked in the course of a command, and not before it.
        prices = [each.price for each in listeners]
        if any(isinstance(each, effects.Use) for each in program.effects.values()):
            prices += (dict(script.spend) for script in program.scripts.values())
        # With too little of these the price is blood, or sets a rule off, which a scene must show.
        felt = {"hp"}.union(*map(clauses.words_of, program.on.get("resource changes", ())))
        dear = {name for name in self.resources if not felt.isdisjoint(program.ladder(name)[1:])}
        prices += ({n: e.spend[n] for n in dear & e.spend.keys()} for e in program.scripts.values())
        self._enough = {n: max([0, *(p.get(n, 0) for p in prices)]) for n in self.resources}

    def topped_up(self, figure: Figure, held: Held) -> Figure:
        """What they really have goes into `held`. Too little for a price stays as it is."""
        if not self.resources:
            return figure
        values = dict(figure.values)
        for name, resource in self.resources.items():
            if (amount := values.get(name, -1)) >= self._enough[name]:
                own = value_of(figure.build.sheet, name)
                start = resource.start if own is None else own
                held[figure.name, name], values[name] = (amount, resource.most_for(start)), PLENTY
        return figure.but(values=tuple(values.items()))


def after_step(step: int, amount: int, most: int) -> int:
    return max(min(amount + step, max(most, amount)), 0)


def cut_down(forecast: Forecast, held: Held) -> Forecast:
    """With nobody losing more than they have, or gaining more than they can hold."""

    def possible(who: str, name: str, step: int) -> int:
        stock = held.get((who, name))
        return after_step(step, *stock) - stock[0] if stock else step

    changes: dict[str, Counter[Change]] = {}
    for who, own in forecast.changes.items():
        if not any(change.resources for change in own):
            changes[who] = own
            continue
        for change, times in own.items():
            steps = ((name, possible(who, name, step)) for name, step in change.resources)
            if (cut := change._replace(resources=tuple(s for s in steps if s[1]))) != NOTHING:
                changes.setdefault(who, Counter())[shared(cut)] += times
    return Forecast(forecast.trials, changes, forecast.gains)
