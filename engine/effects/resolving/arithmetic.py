"""How modifiers combine. The phases are fixed, so their order in a file decides nothing."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from engine import limits
from engine.effects.resolving.frames import Change
from events.event import Terms


def of_kind(changes: Iterable[Change], how: str) -> list[tuple[str, Fraction]]:
    """By label and value. Dice must have been rolled."""
    return sorted((c.label, number_in(c)) for c in changes if c.how == how and not c.dice)


def number_in(change: Change) -> Fraction:
    # `Fraction` itself would work out the "1e999999999" of a forged log.
    above, _, below = change.value.partition("/")
    return Fraction(int(above), int(below or 1))


def _moved_to(terms: Terms, label: str, total: Fraction | int) -> Terms:
    step = max(-limits.NUMBER, min(math.floor(total), limits.NUMBER)) - total_of(terms)
    return (*terms, (label, step)) if step else terms


def total_of(terms: Terms) -> int:
    return sum(points for _, points in terms)


def raised(terms: Terms, changes: Sequence[Change]) -> Terms:
    """Set, then add, then multiply. Each shows as a term of its own."""
    if replacements := of_kind(changes, "set"):
        terms = _moved_to(terms, *max(replacements, key=lambda each: each[1]))
    terms += tuple((label, int(value)) for label, value in of_kind(changes, "add") if value)
    for label, factor in sorted(of_kind(changes, "multiply"), key=lambda each: -each[1]):
        terms = _moved_to(terms, label, total_of(terms) * factor)
    return terms


def bounded(terms: Terms, changes: Sequence[Change]) -> Terms:
    for label, floor in of_kind(changes, "at_least"):
        terms = _moved_to(terms, label, max(Fraction(total_of(terms)), floor))
    for label, cap in of_kind(changes, "at_most"):
        terms = _moved_to(terms, label, min(Fraction(total_of(terms)), cap))
    return terms


def changed(value: int, changes: Sequence[Change]) -> int:
    return total_of(bounded(raised((("", value),), changes), changes)) if changes else value


def withstood(terms: Terms, kind: str | None, changes: Sequence[Change]) -> Terms:
    """Damage of a type, after immunity; or else amounts off, one halving, and one doubling."""
    fitting = [each for each in changes if kind in each.words or "all" in each.words]
    by_how = {each.how: each.label for each in fitting if not each.value}
    if total_of(terms) <= 0:
        return terms
    if "immune" in by_how:
        return _moved_to(terms, by_how["immune"], 0)
    for each in fitting:
        if each.value:
            terms = _moved_to(terms, each.label, max(total_of(terms) - int(each.value), 0))
    if "resist" in by_how:
        terms = _moved_to(terms, by_how["resist"], total_of(terms) // 2)
    if "vulnerable" in by_how:
        terms = _moved_to(terms, by_how["vulnerable"], total_of(terms) * 2)
    return terms
