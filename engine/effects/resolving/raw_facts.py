"""Answers conditions and sums for one moment, leaving out the rules that always hold."""

from copy import copy
from fractions import Fraction
from functools import partial
from typing import Any

from engine.dice import Expression
from engine.dice.expression import is_a_sum
from engine.effects.language.keys import Formula
from engine.effects.language.words import PEOPLE
from engine.effects.program import Program
from engine.effects.resolving.frames import Scope
from engine.effects.resolving.values import (
    FUNCTIONS,
    LAST_GIVER,
    OF_ANYONE,
    OF_OTHER_MOMENTS,
    OF_THE_FIGHT,
    giver_of,
    whole,
)
from engine.kernel.state import Character, State
from engine.scenario.model import value_of


class RawFacts:
    """A `Lookup` for the language's expressions. Passive rules go by it, so they cannot loop."""

    __slots__ = ("bare", "me", "program", "scope", "state")
    bare: Character
    me: Character
    program: Program
    scope: Scope
    state: State

    def __init__(self, program: Program, state: State, scope: Scope) -> None:
        self.program, self.state, self.scope = program, state, scope
        # A number with no name before it is this one's.
        self.bare = self.me = state.characters[scope.me]

    def __call__(self, name: str) -> Any:
        if name in self.scope.facts:
            return self.scope.facts[name]
        if (outside := self.program.surroundings) and (told := outside(self, name)) is not None:
            return told
        if known := OF_THE_FIGHT.get(name):
            return known(self)
        if name in FUNCTIONS:
            return partial(FUNCTIONS[name], self)
        who, _, fact = name.partition(".")
        if who not in PEOPLE:
            return None if name in OF_OTHER_MOMENTS else self.of(self.bare, name)
        character = self.person(who)
        return character and (self.of(character, fact) if fact else character.name)

    def person(self, who: str) -> Character | None:
        scope = self.scope
        name = scope.me if who == "me" else scope.source
        if who == "target":
            name = scope.target or scope.me
        elif who == "giver":
            name = giver_of(self.me, scope.label)
            if name is None and scope.facts.get("status") == scope.label:
                name = str(scope.facts.get(LAST_GIVER, ""))
            for status in () if name else sorted(self.program.includers.get(scope.label, ())):
                name = name or giver_of(self.me, status)
        return self.state.characters[name] if name else None

    def of(self, character: Character, fact: str) -> Any:
        if fact in character.stats or fact in character.skills:
            value = character.score(fact)
        elif known := OF_ANYONE.get(fact):
            return known(self, character)
        elif fact in self.state.rules.attributes:
            value = character.get(fact, 0)
        else:
            value = value_of(character.sheet, fact) or 0
        return self.adjusted(character, fact, value) if fact in self.program.passives else value

    def adjusted(self, character: Character, name: str, value: int) -> int:
        return value

    def speed_of(self, character: Character) -> int:
        game = self.program.game
        if game.name:
            return game.speed if character.sheet.speed is None else character.sheet.speed
        # A game in Python works speed out in its own way, so it is asked, without the data rules.
        view = self.state.among(self.state.characters)
        view.rules = copy(view.rules)
        view.rules.resolver = None
        return self.program.full_speed(view, character)

    def holds(self, question: str | None) -> bool:
        return question is None or bool(self.program.formulas.question(question)(self))

    def given(self, expression: Expression) -> Expression:
        return expression.given(self._score)

    def _score(self, name: str) -> int:
        return whole(self.exact(name) if is_a_sum(name) else self(name))

    def exact(self, formula: Formula) -> int | Fraction:
        """Of a formula with no dice."""
        if isinstance(formula, int):
            return formula
        compiled = self.program.formulas.amount(formula)
        if isinstance(compiled, Expression):
            return compiled.bonus_given(self._score)
        return compiled(self) or 0
