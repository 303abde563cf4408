"""The grammar of conditions: one method for each level, from the loosest to the tightest."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction

from engine.expressions import terms
from engine.expressions.terms import Signature, Term, Type
from engine.expressions.tokens import ConditionError, Token, tokenize
from events.errors import suggestion

MAX_NESTING = 20


class Parser:
    def __init__(
        self,
        text: str,
        vocabulary: Mapping[str, Type],
        choices: Mapping[str, Collection[str]],
        functions: Mapping[str, Signature] | None = None,
    ) -> None:
        self._functions = functions or {}
        self.names: list[str] = []
        self._vocabulary = vocabulary
        self._choices = choices
        self._tokens = tokenize(text, commas=bool(functions))
        self._next = next(self._tokens)
        self._depth = 0

    def condition(self) -> Term:
        term = self._either()
        if self._next.kind != "end":
            raise self._expected("an operator, such as 'and', 'or' or '<'")
        return term

    def _either(self) -> Term:
        return self._series(self._both, terms.junction, "or")

    def _both(self) -> Term:
        return self._series(self._negation, terms.junction, "and")

    def _negation(self) -> Term:
        if keyword := self._take("not"):
            return terms.negation(keyword, self._nested(keyword, self._negation))
        return self._comparison()

    def _comparison(self) -> Term:
        """A chain such as `1 < round <= 3` holds when each of its links does."""
        left, chain = self._sum(), None
        while symbol := self._take("not", *terms.COMPARISONS):
            if symbol.kind == "not":
                if not self._take("in"):
                    raise self._expected("'in'")
                symbol = Token("not in", "not in", symbol.column)
            right = self._sum()
            link = terms.comparison(left, symbol, right)
            chain = terms.junction(chain, Token("and", "", symbol.column), link) if chain else link
            left = right
        return chain or left

    def _sum(self) -> Term:
        return self._series(self._product, terms.arithmetic, "+", "-")

    def _product(self) -> Term:
        return self._series(self._signed, terms.arithmetic, "*", "/")

    def _signed(self) -> Term:
        if sign := self._take("+", "-"):
            zero = terms.constant(0, Type.NUMBER, sign.column)
            return terms.arithmetic(zero, sign, self._nested(sign, self._signed))
        return self._value()

    def _value(self) -> Term:
        if token := self._take("("):
            term = self._nested(token, self._either)
            if not self._take(")"):
                raise self._expected(f"')' to close the bracket at column {token.column}")
            return term
        if token := self._take("number"):
            number = Fraction(token.text) if "." in token.text else int(token.text)
            return terms.constant(number, Type.NUMBER, token.column)
        if token := self._take("text"):
            return terms.constant(token.text[1:-1], Type.TEXT, token.column)
        if token := self._take("true", "false"):
            return terms.constant(token.kind == "true", Type.BOOLEAN, token.column)
        if token := self._take("name"):
            return self._name(token)
        raise self._expected("a name, a number or quoted text")

    def _name(self, token: Token) -> Term:
        name = token.text
        if name in self._functions and (bracket := self._take("(")):
            return terms.call(token, self._functions[name], self._arguments(bracket))
        if name not in self._vocabulary:
            hint = suggestion(name, self._vocabulary)
            if name in self._functions:
                hint = f"It is a function, so brackets follow it: {name}(...)."
            elif self._next.kind == "(" and self._functions:
                hint = suggestion(name, self._functions)
            elif self._next.kind == "(":
                hint = "A condition cannot call functions."
            elif any(name in choices for choices in self._choices.values()):
                hint = f'Put text in quotes: "{name}".'
            raise ConditionError(token.column, f"'{name}' is not a known name. {hint}")
        if name not in self.names:
            self.names.append(name)
        type, choices = self._vocabulary[name], self._choices.get(name)
        return Term(type, token.column, lambda lookup: lookup(name), choices=choices)

    def _arguments(self, bracket: Token) -> list[Term]:
        arguments = [self._nested(bracket, self._either)]
        while self._take(","):
            arguments.append(self._nested(bracket, self._either))
        if not self._take(")"):
            raise self._expected(f"')' to close the bracket at column {bracket.column}")
        return arguments

    def _series(
        self, operand: Callable[[], Term], join: Callable[[Term, Token, Term], Term], *kinds: str
    ) -> Term:
        term = operand()
        while token := self._take(*kinds):
            term = join(term, token, operand())
        return term

    def _nested(self, opener: Token, parse: Callable[[], Term]) -> Term:
        if self._depth == MAX_NESTING:
            raise ConditionError(opener.column, f"a condition nests at most {MAX_NESTING} deep.")
        self._depth += 1
        term = parse()
        self._depth -= 1
        return term

    def _take(self, *kinds: str) -> Token | None:
        token = self._next
        if token.kind not in kinds:
            return None
        self._next = next(self._tokens)
        return token

    def _expected(self, wanted: str) -> ConditionError:
        found = "the condition ends" if self._next.kind == "end" else f"found {self._next.text!r}"
        return ConditionError(self._next.column, f"expected {wanted}, but {found}.")
