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


def replacement(changes: Sequence[Change]) -> tuple[str, Fraction] | None:
    """The `set` that stands: the exception beats the rule."""
    setting = [each for each in changes if each.how == "set"]
    for table in ("status.", "trait.", "") if setting else ():
        if found := of_kind((each for each in setting if each.rule.startswith(table)), "set"):
            return max(found, key=lambda each: each[1])
    return None


def factors(changes: Sequence[Change]) -> list[tuple[str, Fraction]]:
    """The largest first, so that the least is lost to rounding."""
    return sorted(of_kind(changes, "multiply"), key=lambda each: -each[1])


def raised(terms: Terms, changes: Sequence[Change]) -> Terms:
    """Set, then add, then multiply. Each shows as a term of its own."""
    if new := replacement(changes):
        terms = _moved_to(terms, *new)
    terms += tuple((label, int(value)) for label, value in of_kind(changes, "add") if value)
    for label, factor in factors(changes):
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
