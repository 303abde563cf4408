"""Compiles a scenario's conditions and sums, against the names that the scenario gives meaning."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from engine.dice import DiceError, Expression, parse_dice
from engine.dice.expression import is_a_sum
from engine.dice.parser import HOW_TO_SIZE, die_without_sides
from engine.effects.language import words
from engine.effects.language.phrases import has_dice
from engine.effects.language.triggers import TRIGGERS
from engine.expressions.parser import Parser
from engine.expressions.terms import Evaluate, Signature, Type
from engine.expressions.tokens import ConditionError
from events.errors import suggestion

Choices = Mapping[str, Collection[str]]
EVERY_MOMENT = tuple(words.OF_THE_MOMENT)


class Formulas:
    def __init__(self, numbers: Iterable[str], choices: Choices) -> None:
        """`numbers` are those that a character has. `choices` are all that some text can be."""
        own = dict.fromkeys(
            (*words.SHEET_NUMBERS, *numbers, "hp_share", "wounds", "moved", "movement"),
            Type.NUMBER,
        )
        of_anyone = _types(words.OF_ANYONE) | own
        self._always = own | _types(words.PEOPLE) | _types(words.OF_THE_FIGHT)
        self._choices = dict(choices)
        for who in words.PEOPLE:
            self._always |= {f"{who}.{fact}": kind for fact, kind in of_anyone.items()}
            self._choices |= {f"{who}.{fact}": each for fact, each in choices.items()}
        self._names, self._functions = cache(self._names_given), cache(self._functions_given)
        self.question = cache(self._question)
        self.amount = cache(self._amount)

    def _question(self, text: str, known: tuple[str, ...] = EVERY_MOMENT) -> Evaluate:
        """`known` are the groups of facts that the moment gives."""
        if (has_dice(text) and "'" not in text and '"' not in text) or die_without_sides(text):
            raise ConditionError(1, 'a condition rolls no dice. Use { roll = "1d6 >= 5" }.')
        return self._compile(text, known, Type.BOOLEAN, "a condition")

    def _amount(self, text: str, known: tuple[str, ...] = EVERY_MOMENT) -> Expression | Evaluate:
        """What only adds and takes away is read as dice are, so that its terms can be told."""
        try:
            expression = parse_dice(text)
        except DiceError:
            if column := die_without_sides(text):
                raise DiceError(text, column, HOW_TO_SIZE) from None
            if has_dice(text):
                raise
            return self._compile(text, known, Type.NUMBER, "an amount")
        names = self._names(known)
        for name in sorted(each for each in expression.names if names.get(each) is not Type.NUMBER):
            if is_a_sum(name):
                self._compile(name, known, Type.NUMBER, "an amount")
                continue
            numbers = [each for each, kind in names.items() if kind is Type.NUMBER]
            hint = _elsewhere(name) or suggestion(name, numbers)
            raise ConditionError(text.find(name) + 1, f"'{name}' is not a known number. {hint}")
        return expression

    def _names_given(self, known: tuple[str, ...]) -> dict[str, Type]:
        return self._always | {
            name: word.type for group in known for name, word in words.OF_THE_MOMENT[group].items()
        }

    def _functions_given(self, known: tuple[str, ...]) -> dict[str, Signature]:
        return {
            name: Signature(word.takes, word.type, self._choices.get(f"{name}()"))
            for name, word in words.FUNCTIONS.items()
            if "roll" in known or name not in words.ROLL_FUNCTIONS
        }

    def _compile(self, text: str, known: tuple[str, ...], wanted: Type, what: str) -> Evaluate:
        text = unicodedata.normalize("NFC", text)
        try:
            parser = Parser(text, self._names(known), self._choices, self._functions(known))
            return parser.condition().require(wanted, what)
        except ConditionError as error:
            name, is_unknown, _ = error.cause.partition(" is not a known name")
            if is_unknown and (hint := _elsewhere(name.strip("'"))):
                raise ConditionError(error.column, f"{name} is not known here. {hint}") from None
            raise


def _types(table: Mapping[str, words.Word]) -> dict[str, Type]:
    return {name: word.type for name, word in table.items()}


def _elsewhere(name: str) -> str | None:
    """A hint for a name that is real, but belongs to other moments."""
    groups = [group for group, names in words.OF_THE_MOMENT.items() if name in names]
    groups += ["roll"] * (name in words.ROLL_FUNCTIONS)
    if not groups:
        return None
    triggers = [f'"{key}"' for key, trigger in TRIGGERS.items() if groups[0] in trigger.gives]
    inner = {"roll": ", and in what a roll leads to", "damage": ", and in the `then` of a damage"}
    also = inner.get(groups[0], "")
    return f"It is known on {', '.join(triggers[:6])}{' and more' * (len(triggers) > 6)}{also}."
