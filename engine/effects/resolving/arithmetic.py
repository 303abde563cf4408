"""How modifiers combine. The phases are fixed, so their order in a file decides nothing."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from engine import limits
from engine.effects.resolving.frames import Change
from events.event import Terms

# A whole number stays an `int`, which is many times quicker to work with.
Number = int | Fraction


def of_kind(changes: Iterable[Change], how: str) -> list[tuple[str, Number]]:
    """By label and value. Dice must have been rolled."""
    found = []
    for change in changes:
        if change.how == how and not change.dice:
            found.append((change.label, number_in(change)))
    found.sort()
    return found


def number_in(change: Change) -> Number:
    # `Fraction` itself would work out the "1e999999999" of a forged log.
    above, _, below = change.value.partition("/")
    return Fraction(int(above), int(below)) if below else int(above)


def _moved_to(terms: Terms, label: str, total: Number) -> Terms:
    step = max(-limits.NUMBER, min(math.floor(total), limits.NUMBER)) - total_of(terms)
    return (*terms, (label, step)) if step else terms


def total_of(terms: Terms) -> int:
    total = 0
    for _, points in terms:
        total += points
    return total


def replacement(changes: Sequence[Change]) -> tuple[str, Number] | None:
    """The `set` that stands: the exception beats the rule."""
    setting = [each for each in changes if each.how == "set"]
    for table in ("status.", "trait.", "") if setting else ():
        if found := of_kind((each for each in setting if each.rule.startswith(table)), "set"):
            return max(found, key=lambda each: each[1])
    return None


def factors(changes: Sequence[Change]) -> list[tuple[str, Number]]:
    """The largest first, so that the least is lost to rounding."""
    return sorted(of_kind(changes, "multiply"), key=lambda each: -each[1])


def raised(terms: Terms, changes: Sequence[Change]) -> Terms:
    """Set, then add, then multiply. Each shows as a term of its own."""
    if not changes:
        return terms
    if new := replacement(changes):
        terms = _moved_to(terms, *new)
    for label, value in of_kind(changes, "add"):
        terms += ((label, int(value)),) if value else ()
    for label, factor in factors(changes):
        terms = _moved_to(terms, label, total_of(terms) * factor)
    return terms


def bounded(terms: Terms, changes: Sequence[Change]) -> Terms:
    if not changes:
        return terms
    for label, floor in of_kind(changes, "at_least"):
        terms = _moved_to(terms, label, max(total_of(terms), floor))
    for label, cap in of_kind(changes, "at_most"):
        terms = _moved_to(terms, label, min(total_of(terms), cap))
    return terms


def changed(value: int, changes: Sequence[Change]) -> int:
    return total_of(bounded(raised((("", value),), changes), changes)) if changes else value
