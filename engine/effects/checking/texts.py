"""Checks one value of a rule: a condition, a sum, a roll, or a name."""

from collections.abc import Callable, Collection, Iterable, Iterator

from engine.dice import DiceError, Expression
from engine.dice.parser import die_without_sides
from engine.effects.language.keys import Formula
from engine.effects.language.phrases import PhraseError, alternatives, comparison, has_dice
from engine.effects.vocabulary import ability_tags, damage_types, formulas_for, resource_names
from engine.expressions import ConditionError
from engine.kernel.mechanic import Ruleset
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Scenario
from events.errors import suggestion

# The groups of facts that are known at some point of a rule.
Known = tuple[str, ...]


def attempt(path: KeyPath, read: Callable[..., object], *arguments: object) -> Iterator[Fault]:
    try:
        read(*arguments)
    except (ConditionError, DiceError, PhraseError) as error:
        yield Fault(path, str(error))


def unknown(
    path: KeyPath, what: str, names: Iterable[str], known: Collection[str]
) -> Iterator[Fault]:
    for name in names:
        if name not in known:
            yield Fault(path, f"there is no {what} '{name[:60]}'. {suggestion(name, known)}")


class Texts:
    def __init__(self, scenario: Scenario, ruleset: Ruleset) -> None:
        self.scenario, self.ruleset = scenario, ruleset
        self._formulas = formulas_for(scenario, ruleset)
        self.damage_types, self.ability_tags = damage_types(scenario), ability_tags(scenario)
        self.resources, self.actions = resource_names(ruleset), ruleset.action_names()

    def question(self, path: KeyPath, text: str | None, known: Known) -> Iterable[Fault]:
        return () if text is None else attempt(path, self._formulas.question, text, known)

    def amount(
        self, path: KeyPath, formula: Formula | None, known: Known, no_dice: str = ""
    ) -> Iterable[Fault]:
        """`no_dice` is why it can have none."""
        if not isinstance(formula, str):
            return ()
        if faults := list(attempt(path, self._formulas.amount, formula, known)):
            return faults
        return (
            [Fault(path, f"cannot roll dice {no_dice}.")] if no_dice and self.rolls(formula) else ()
        )

    def rolls(self, text: str) -> bool:
        compiled = self._formulas.amount(text)
        return isinstance(compiled, Expression) and bool(compiled.dice)

    def roll(self, path: KeyPath, text: str, known: Known) -> Iterable[Fault]:
        bare = [
            each for each in alternatives(text) if not (has_dice(each) or die_without_sides(each))
        ]
        if bare and not any(each.usual_roll for each in self.ruleset.mechanics):
            why = f"{self.ruleset.name} does not say how it rolls scores, so name the dice"
            return [Fault(path, f'{why}, as in "1d20 + {bare[0][:40]}".')]
        return [fault for each in alternatives(text) for fault in self.amount(path, each, known)]

    def check(
        self, path: KeyPath, text: str, known: Known, *, is_attack: bool = False
    ) -> Iterator[Fault]:
        roll, needs, _, _ = comparison(text)
        yield from self.roll(path, roll, known)
        yield from self.amount(path, needs, known)
        if needs is None and not is_attack:
            yield Fault(path, f'must say what the roll needs, as in "{roll[:40]} >= 2".')
