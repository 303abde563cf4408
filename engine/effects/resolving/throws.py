"""One character's dice for a test: as the rule writes them, or else the game's own roll."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.dice import Dice, Expression
from engine.dice.advantage import net_advantage
from engine.effects.language.phrases import alternatives
from engine.effects.program import Program
from engine.effects.resolving.arithmetic import total_of
from engine.effects.resolving.facts import Facts, whole
from engine.effects.resolving.frames import Scope
from engine.effects.resolving.stack import Stack
from engine.mechanics.rolls import roll_given
from events.command import Command, Details
from events.event import Event, Terms
from events.kinds.combat import Rolled

# The dice that the GM has added to the command's roll.
GM_MODIFIER = "/modifier"
_OF_SOME_ROLLS = ("critical", "roll.advantage")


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
        stats = (stack.facts(scope).of(who, name) for name in self.scores if name in who.stats)
        facts = {"natural": rolled.amount if rolled else 0, "roll.stat": next(stats, 0)}
        facts |= {"roll.advantage": self.advantage} if self.advantage else {}
        # What was known of an earlier roll does not hold for this one.
        kept = {name: v for name, v in scope.facts.items() if name not in _OF_SOME_ROLLS}
        return scope.but(
            faces=rolled.faces if rolled else (), scores=self.scores, facts=kept | facts
        )


def scores_among(program: Program, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if name in program.scores)


def command_for(scope: Scope, targets: list[str]) -> Command:
    modifier = int(scope.facts.get(GM_MODIFIER, 0))
    using = (scope.ability,) if scope.ability else ()
    return Command(scope.me, "use", tuple(targets), using, scope.to, Details(modifier=modifier))


def _terms_of(facts: Facts, text: str) -> Terms:
    written = facts.program.formulas.amount(text)
    if not isinstance(written, Expression):
        return ((facts.scope.label, whole(facts.exact(text))),)
    given = facts.given(written)
    return (*(given.modifiable if given.is_pool else ()), *given.bonus)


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
    ways = {each: _terms_of(facts, each) for each in alternatives(text)}
    if purpose == "save":
        ways = {each: terms + _trained_saves(facts, terms) for each, terms in ways.items()}
    text, terms = max(ways.items(), key=lambda way: total_of(way[1]))
    written = stack.program.formulas.amount(text)
    command = command_for(scope, [each.whom for each in scopes])
    if isinstance(written, Expression) and written.dice:
        given = facts.given(written)
        total = roll_given(state, dice, events, who, command, purpose, given, scope.rule).total
    else:
        assert stack.program.usual_roll
        total = stack.program.usual_roll.roll(state, dice, events, who, command, purpose, [*terms])
    rolls = (e for e in events[first:] if type(e) is Rolled and e.purpose == purpose)
    scores = scores_among(stack.program, (name for name, _ in terms))
    return Throw(total, next(rolls, None), scores, total_of(terms))
