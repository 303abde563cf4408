"""A condition that has been checked, and is ready to be asked."""

import unicodedata
from collections.abc import Collection, Mapping

from attrs import field, frozen

from engine.expressions.parser import Parser
from engine.expressions.terms import Evaluate, Lookup, Type


@frozen
class Predicate:
    """Call it with a function that gives each name's value, or None for a hidden one."""

    text: str
    # The names that it uses, in order of first use.
    names: tuple[str, ...]
    _types: tuple[Type, ...] = field(repr=False)
    _evaluate: Evaluate = field(eq=False, repr=False)

    def __call__(self, lookup: Lookup) -> bool:
        return bool(self._evaluate(lookup))

    def __reduce__(self) -> tuple[object, ...]:
        # Closures cannot be pickled, so a worker process compiles the text again.
        return compile_condition, (self.text, dict(zip(self.names, self._types, strict=True)))


def compile_condition(
    text: str,
    vocabulary: Mapping[str, Type],
    choices: Mapping[str, Collection[str]] | None = None,
) -> Predicate:
    """Check a condition against the names that it may use, or raise a `ConditionError`.

    `choices` lists what a name of text, or of a set of text, can ever hold. Comparing that name
    with anything else is then an error, where it would otherwise be a line that never fires.
    """
    text = unicodedata.normalize("NFC", text)
    parser = Parser(text, vocabulary, choices or {})
    evaluate = parser.condition().require(Type.BOOLEAN, "a condition")
    names = tuple(parser.names)
    return Predicate(text, names, tuple(vocabulary[name] for name in names), evaluate)
