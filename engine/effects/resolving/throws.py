"""One character's dice for a test: as the rule writes them, or else the game's own roll."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.dice import Dice, Expression
from engine.dice.advantage import net_advantage
from engine.effects.language.phrases import alternatives
from engine.effects.program import Program
from engine.effects.resolving.arithmetic import total_of
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import Scope
from engine.effects.resolving.stack import Stack
from engine.effects.resolving.values import whole
from engine.mechanics.rolls import roll_given
from events.command import Command, Details
from events.event import Event, Terms
from events.kinds.combat import Rolled

# The dice that the GM has added to the command's roll.
GM_MODIFIER = "/modifier"
_OF_SOME_ROLLS = ("critical", "roll.advantage")
_NO_DETAILS = Details()


class Throw(NamedTuple):
    total: int
    # Its first dice.
    rolled: Rolled | None
    scores: tuple[str, ...]
    # What its scores came to.
    bonus: int = 0

    @property
    def advantage(self) -> int:
        return net_advantage(self.rolled) if self.rolled else 0

    def known_to(self, stack: Stack, scope: Scope, roller: str) -> Scope:
        who, rolled = stack.state.characters[roller], self.rolled
        # What was known of an earlier roll does not hold for this one.
        facts = {name: v for name, v in scope.facts.items() if name not in _OF_SOME_ROLLS}
        stat = next(filter(who.stats.__contains__, self.scores), None)
        facts["natural"] = rolled.amount if rolled else 0
        facts["roll.stat"] = 0 if stat is None else stack.facts(scope).of(who, stat)
        if advantage := self.advantage:
            facts["roll.advantage"] = advantage
        return scope.but(faces=rolled.faces if rolled else (), scores=self.scores, facts=facts)


def scores_among(program: Program, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(program.scores.__contains__, dict.fromkeys(names)))


def command_for(scope: Scope, targets: list[str]) -> Command:
    modifier = int(scope.facts.get(GM_MODIFIER, 0))
    using = (scope.ability,) if scope.ability else ()
    details = Details(modifier=modifier) if modifier else _NO_DETAILS
    return Command(scope.me, "use", tuple(targets), using, scope.to, details)


def _way(facts: Facts, text: str, purpose: str) -> tuple[Expression | None, Terms]:
    """One way to make the roll: its dice and sums if they are written out, and its scores."""
    written, given = facts.program.formulas.amount(text), None
    if isinstance(written, Expression):
        given = facts.given(written)
        terms = (*given.modifiable, *given.bonus) if given.is_pool else given.bonus
    else:
        terms = ((facts.scope.label, whole(facts.exact(text))),)
    return given, (terms + _trained_saves(facts, terms) if purpose == "save" else terms)


def _all_of(given: Expression | None, terms: Terms) -> Terms:
    """With the scores that size its first die."""
    return terms + given.dice[0].size if given and given.dice else terms


def _trained_saves(facts: Facts, terms: Terms) -> Terms:
    skills = (f"{name}_save" for name, _ in terms if f"{name}_save" in facts.program.scores)
    return tuple((skill, bonus) for skill in skills if (bonus := facts.of(facts.bare, skill)))


def throw(
    stack: Stack,
    dice: Dice,
    events: list[Event],
    scopes: list[Scope],
    roller: str,
    purpose: str,
    text: str,
) -> Throw:
    state, scope, first = stack.state, scopes[0], len(events)
    facts = stack.facts(scope)
    who = facts.bare = state.characters[roller]
    ways = [_way(facts, each, purpose) for each in alternatives(text)]
    given, terms = ways[0] if len(ways) == 1 else max(ways, key=lambda way: total_of(_all_of(*way)))
    command = command_for(scope, [each.whom for each in scopes])
    if given and given.dice:
        total = roll_given(state, dice, events, who, command, purpose, given, scope.rule).total
    else:
        assert stack.program.usual_roll
        total = stack.program.usual_roll.roll(state, dice, events, who, command, purpose, [*terms])
    rolls = [e for e in events[first:] if type(e) is Rolled and e.purpose == purpose]
    scores = scores_among(stack.program, dict(_all_of(given, terms)))
    return Throw(total, rolls[0] if rolls else None, scores, total_of(terms))
