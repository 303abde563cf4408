"""The resources on which a fight is won, someone is taken out of it, or a rule goes off."""

import re
from typing import Any, NamedTuple

from actors.policies.forecasting.rules import clauses
from actors.policies.forecasting.rules.clauses import does
from actors.policies.forecasting.stand_ins.figure import Figure
from engine.effects.language import effects
from engine.effects.language.effects import Effect, all_within
from engine.effects.program import Program

_WITH_A_LIMIT = r" *([<>=]=?) *(?:\w+\.)?(\w+)"


class Track(NamedTuple):
    # A number, or the name of one of its holder's.
    limit: str
    # What must be added to that, since `>` and `<` do not take it as enough.
    beyond: int

    def room(self, name: str, holder: Figure) -> int:
        """The change that would bring them to it."""
        numbers = dict(holder.stats + holder.skills + holder.values)
        limit = int(self.limit[:9]) if self.limit.isdecimal() else numbers.get(self.limit, 0)
        return limit + self.beyond - holder.amount_of(name)


def goals_of(program: Program, done: dict[str, list[Effect]]) -> dict[str, int]:
    """The resources on which a `victory` hangs, each with the amount that it seems to need."""
    goals: dict[str, int] = {}
    listeners = program.listeners.values()
    ways = [(each.clause.when, all_within(each.clause.do)) for each in listeners]
    ways += ((program.scripts[name].when, inner) for name, inner in done.items())
    for when, inner in ways:
        if does(inner, effects.Victory):
            conditions = [when, *(getattr(each, "if_", each.when) for each in inner)]
            needed = _amounts_in(program, conditions)
            spent = {n for each in inner if isinstance(each, effects.Spend) for n in each.spend}
            gained = {n for e in inner if isinstance(e, effects.Restore) for n in e.restore}
            if scores := [needed[name] for name in gained & needed.keys()]:
                # What is handed in for the score must count for less, or it would be hoarded.
                for name in (spent - gained) & needed.keys():
                    needed[name] *= 2 * max(scores)
            goals |= needed
    return goals


def _amounts_in(program: Program, conditions: list[Any]) -> dict[str, int]:
    return {
        name: int(amount)
        for text in filter(None, conditions)
        for name, amount in re.findall(r"(\w+) *(?:>=?|==) *([0-9]{1,6})", text)
        if name in program.scenario.resource
    }


def tracks_of(program: Program) -> dict[str, Track]:
    """The resources that take their holder out when they come to some amount."""
    scenario, tracks = program.scenario, {}
    ends = {name for name, each in scenario.status.items() if each.down}
    for each in program.listeners.values():
        inner = all_within(each.clause.do)
        if any(isinstance(e, effects.Kill) or getattr(e, "apply", "") in ends for e in inner):
            text = clauses.text_of(each.clause.when, [getattr(e, "if_", e.when) for e in inner])
            for name, sign, limit in re.findall(r"(\w+)" + _WITH_A_LIMIT, text):
                if name in scenario.resource:
                    tracks[name] = Track(limit, {">": 1, "<": -1}.get(sign, 0))
    return tracks


def build_ups_of(program: Program, text: str) -> dict[str, list[Track]]:
    """The stacks and the resources that the rules' `text` compares with some amount."""
    scenario = program.scenario
    compared = re.findall(r"stacks_of\([^,()]*,\W*([\w -]+)\W*?\)" + _WITH_A_LIMIT, text)
    compared += re.findall(r"(\w+)" + _WITH_A_LIMIT, text)
    for each in program.listeners.values():
        own = clauses.text_of(each.clause.when, each.clause.do) if each.table == "status" else ""
        compared += ((each.name, *found) for found in re.findall(r"\bstacks" + _WITH_A_LIMIT, own))
    prices = {name for script in program.scripts.values() for name in script.spend}
    counters = {name for name, each in scenario.status.items() if each.stacks > 1}
    counters |= {name for name, each in scenario.resource.items() if each.resets != "turn"} - prices
    found: dict[str, list[Track]] = {}
    for name, sign, limit in dict.fromkeys(compared):
        if name in counters:
            found.setdefault(name, []).append(Track(limit, int(sign in (">", "<="))))
    return found
