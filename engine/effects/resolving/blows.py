"""What a blow comes to, when each type of damage in it meets its own resistance."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from engine.effects.resolving.arithmetic import bounded, factors, number_in, replacement, total_of
from engine.effects.resolving.frames import Change, Hurt
from engine.effects.resolving.values import whole
from events.event import Terms

_HALF = Fraction(1, 2)
_SHIELDS = ("immune", "resist", "vulnerable")


class _Shares:
    """The points of each type, and the terms that tell how they came about."""

    def __init__(self, shares: Iterable[tuple[str, Terms]]) -> None:
        self.points: dict[str, int] = {}
        self.terms: Terms = ()
        for kind, terms in shares:
            self.points[kind] = self.points.get(kind, 0) + total_of(terms)
            self.terms += terms

    def tell(self, label: str, points: int) -> None:
        self.terms += ((label, points),) if points else ()

    def take_off(self, kinds: Iterable[str], points: int) -> int:
        """From the largest share, and what that cannot bear from the next. Gives what came off."""
        left = points
        for kind in sorted(kinds, key=lambda kind: -self.points[kind]):
            taken = min(left, max(self.points[kind], 0))
            self.points[kind] -= taken
            left -= taken
        return points - left

    def add(self, first: str, additions: Sequence[tuple[str, int, tuple[str, ...]]]) -> None:
        """Each is a label, points, and any type. What lowers the blow with no type comes last."""
        lowered = 0
        for label, points, kinds in additions:
            self.tell(label, points)
            if kinds or points > 0:
                kind = kinds[0] if kinds else first
                self.points[kind] = self.points.get(kind, 0) + points
            else:
                lowered -= points
        beyond_all = lowered - self.take_off(self.points, lowered)
        self.points[first] -= beyond_all

    def scale(self, kinds: Iterable[str], label: str, factor: Fraction | int) -> None:
        """Their sum is rounded down once, and not share by share."""
        before = after = 0
        for kind in kinds:
            before += self.points[kind]
            self.points[kind] = whole(before * factor) - after
            after += self.points[kind]
        self.tell(label, after - before)


def worked_out(blow: Hurt, changes: Sequence[Change], *, cancels: bool) -> Terms:
    """With `cancels`, a resistance and a vulnerability to one type leave it as it is."""
    if not (changes or blow.plus or blow.is_halved):
        return blow.terms
    return bounded(_shared_out(blow, changes, cancels).terms, changes)


def by_type(blow: Hurt, changes: Sequence[Change], *, cancels: bool) -> dict[str, int]:
    """Before any floor or cap on the whole."""
    return _shared_out(blow, changes, cancels).points


def _shared_out(blow: Hurt, changes: Sequence[Change], cancels: bool) -> _Shares:
    first = str(blow.scope.facts.get("damage_type", ""))
    shares = _Shares([(first, blow.terms), *blow.plus])
    if new := replacement(changes):
        shares.tell(new[0], math.floor(new[1]) - total_of(shares.terms))
        shares.points = {first: total_of(shares.terms)}
    additions = (each for each in changes if each.how == "add" and not each.dice)
    shares.add(first, sorted((each.label, int(number_in(each)), each.words) for each in additions))
    for label, factor in factors(changes):
        shares.scale(list(shares.points), label, factor)
    shields = [each for each in changes if each.how in _SHIELDS and _meets(each, shares.points)]
    if (shields or blow.is_halved) and total_of(shares.terms) > 0:
        _withstand(shares, shields, blow.is_halved, cancels)
    return shares


def _meets(shield: Change, kinds: Iterable[str]) -> bool:
    return "all" in shield.words or any(kind in shield.words for kind in kinds)


def _withstand(shares: _Shares, changes: Sequence[Change], is_halved: bool, cancels: bool) -> None:
    """Immunity; amounts off; a save's half; and then one halving and one doubling."""

    def met_by(how: str, kind: str, *, amounts: bool = False) -> list[Change]:
        fitting = (each for each in changes if each.how == how and bool(each.value) == amounts)
        return [each for each in fitting if _meets(each, [kind])]

    def scale(how: str, factor: Fraction | int, unless: str | None = None) -> None:
        kinds = [k for k in shares.points if met_by(how, k) and not (unless and met_by(unless, k))]
        if kinds:
            shares.scale(kinds, met_by(how, kinds[0])[-1].label, factor)

    scale("immune", 0)
    for each in (change for change in changes if change.how == "resist" and change.value):
        kinds = [kind for kind in shares.points if each in met_by("resist", kind, amounts=True)]
        shares.tell(each.label, -shares.take_off(kinds, int(each.value)))
    if is_halved:
        shares.scale(list(shares.points), "saved", _HALF)
    scale("resist", _HALF, "vulnerable" if cancels else None)
    scale("vulnerable", 2, "resist" if cancels else None)
