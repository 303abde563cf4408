"""The parts of a condition: each checks its operands' types once, and becomes a closure.

None stands for a value that is hidden, or that came from dividing by zero. It spreads through
arithmetic, and makes any comparison false.
"""

import operator
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any

from attrs import frozen

from engine.expressions.tokens import ConditionError, Token
from events.errors import suggestion

# There are no floats: a share such as hp over max_hp is given as a Fraction.
Value = int | Fraction | bool | str | Collection[str] | None
Lookup = Callable[[str], Value]
Evaluate = Callable[[Lookup], Any]


class Type(Enum):
    NUMBER = "a number"
    BOOLEAN = "true or false"
    TEXT = "text"
    TEXT_SET = "a set of text"
    # Its value is their name.
    CHARACTER = "a character"


@frozen
class Signature:
    """Of a function. `Lookup` gives the function itself, under its name and "()"."""

    takes: tuple[Type, ...]
    gives: Type
    # All that its text may be.
    choices: Collection[str] | None = None


ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: Fraction(top, bottom) if bottom else None,
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "in": lambda member, members: member in members,
    "not in": lambda member, members: member not in members,
}


@frozen
class Term:
    type: Type
    column: int
    evaluate: Evaluate
    # Quoted text has its `wording`, and a name may have `choices`, so that typos can be caught.
    wording: str | None = None
    choices: Collection[str] | None = None

    def require(self, wanted: Type, user: str) -> Evaluate:
        if self.type is not wanted:
            cause = f"{user} needs {wanted.value}, but this is {self.type.value}."
            raise ConditionError(self.column, cause)
        return self.evaluate


def constant(value: Value, type: Type, column: int) -> Term:
    return Term(type, column, lambda _: value, wording=value if isinstance(value, str) else None)


def negation(keyword: Token, operand: Term) -> Term:
    evaluate = operand.require(Type.BOOLEAN, "'not'")
    return Term(Type.BOOLEAN, keyword.column, lambda lookup: not evaluate(lookup))


def junction(left: Term, keyword: Token, right: Term) -> Term:
    first, second = (term.require(Type.BOOLEAN, f"'{keyword.kind}'") for term in (left, right))
    if keyword.kind == "and":
        return Term(Type.BOOLEAN, left.column, lambda lookup: first(lookup) and second(lookup))
    return Term(Type.BOOLEAN, left.column, lambda lookup: first(lookup) or second(lookup))


def arithmetic(left: Term, symbol: Token, right: Term) -> Term:
    first, second = (term.require(Type.NUMBER, f"'{symbol.kind}'") for term in (left, right))
    return Term(Type.NUMBER, left.column, _if_known(ARITHMETIC[symbol.kind], first, second, None))


def comparison(left: Term, symbol: Token, right: Term) -> Term:
    wanted: Sequence[Type] = (Type.NUMBER, Type.NUMBER)
    if symbol.kind in ("in", "not in"):
        wanted = (Type.TEXT, Type.TEXT_SET)
    elif symbol.kind in ("==", "!="):
        wanted = (left.type, left.type)
        if Type.TEXT_SET in (left.type, right.type):
            cause = 'a set cannot be compared. Ask what it holds: "burning" in target.statuses.'
            raise ConditionError(symbol.column, cause)
    first = left.require(wanted[0], f"'{symbol.kind}'")
    second = right.require(wanted[1], f"'{symbol.kind}'")
    _check_wording(left, right.choices)
    _check_wording(right, left.choices)
    compare = COMPARISONS[symbol.kind]
    return Term(Type.BOOLEAN, left.column, _if_known(compare, first, second, False))


def call(name: Token, signature: Signature, arguments: Sequence[Term]) -> Term:
    if len(arguments) != len(signature.takes):
        wanted = " and ".join(each.value for each in signature.takes)
        raise ConditionError(name.column, f"'{name.text}' takes {wanted}.")
    given = [
        a.require(t, f"'{name.text}'") for a, t in zip(arguments, signature.takes, strict=True)
    ]
    for argument in arguments:
        _check_wording(argument, signature.choices)
    key = f"{name.text}()"

    def evaluate(lookup: Lookup) -> Any:
        values = [each(lookup) for each in given]
        function: Any = lookup(key)
        return None if None in values else function(*values)

    return Term(signature.gives, name.column, evaluate)


def _check_wording(term: Term, choices: Collection[str] | None) -> None:
    if term.wording is not None and choices is not None and term.wording not in choices:
        cause = f"{term.wording!r} can never match. {suggestion(term.wording, sorted(choices))}"
        raise ConditionError(term.column, cause)


def _if_known(
    combine: Callable[[Any, Any], Any], first: Evaluate, second: Evaluate, otherwise: Value
) -> Evaluate:
    def evaluate(lookup: Lookup) -> Any:
        if (left := first(lookup)) is None or (right := second(lookup)) is None:
            return otherwise
        return combine(left, right)

    return evaluate
