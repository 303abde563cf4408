"""Reads the dice and the modifier out of a formula that another program has rolled.

engine/dice cannot serve: each program has its own notation, and a formula that is only half
understood must still give what it can.
"""

import re
from functools import lru_cache

from attrs import frozen

from engine.records import limits
from events.kinds.records import Die

_LABEL = re.compile(r"\[[^\[\]]*\]")
# Marks of critical faces, and sorting, change no total.
_DISPLAY = r"c[sf][<>=]{0,2}[0-9]+|s[ad]?(?![a-z])"
_CHANGE = r"(?:adv|dis|k[hl]?|d[hl]?|r[or]?|xo?|min|max|mt?|f|![!p]?)?[<>=]{0,2}[0-9]*"
_DICE = rf"(?<![a-z])d(?:[0-9]+|f|%|(?=\())(?:{_DISPLAY}|{_CHANGE})*+"
_NOTATION = re.compile(
    rf"(?:{_DICE}|\}}(?:{_CHANGE})*+|floor|ceil|round|abs|min|max|[-+*/%(){{}},.0-9 ])*+",
    re.IGNORECASE,
)
_TERM = re.compile(
    r"(?P<signs>[-+]*)"
    r"(?:(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9})(?P<changes>[^-+*/%(){},.]*)"
    r"|(?P<number>[0-9]{1,9}))(?=[-+]|$)"
)
_BRACKETED_NUMBERS = re.compile(r"(?<![^-+(])\(((?:[-+]*[0-9]{1,9}+(?![0-9]))++)\)(?![^-+)])")
_KEEPING = re.compile(r"(?P<verb>[kd])[hl]?(?P<count>[0-9]{0,9})")


@frozen
class Term:
    """`count` dice, of which `kept` are added up. It is None if they are used in another way."""

    count: int
    sides: int
    kept: int | None
    subtracted: bool = False


@frozen
class Formula:
    """A sum of dice and numbers. `modifier` is None unless the rest is just the kept dice."""

    terms: tuple[Term, ...]
    modifier: int | None

    def unseen_dice(self) -> tuple[Die, ...]:
        return tuple(
            Die(term.sides, None, None if term.kept is None else index < term.kept, term.subtracted)
            for term in self.terms
            for index in range(term.count)
        )

    def worked_back(self, total: int) -> Die | None:
        """The only die that was thrown, if `total` gives it a face that it can show."""
        match self.terms:
            case [Term(count=1, kept=1) as term] if self.modifier is not None:
                face = self.modifier - total if term.subtracted else total - self.modifier
                if 1 <= face <= term.sides:
                    return Die(term.sides, face, subtracted=term.subtracted)
        return None


def without_labels(text: str) -> str:
    return _LABEL.sub("", text)


def notation_of(text: str) -> str | None:
    """The formula without its [labels], or None if any other words would be left in it."""
    if len(text) > 10 * limits.NAME_CHARACTERS:
        return None
    bare = " ".join(without_labels(text).split())
    # In "1d20+5 2", the last number is a remark, and must not make the modifier 52.
    has_gap = re.search(r"\w \w", bare)
    return bare if bare and not has_gap and _NOTATION.fullmatch(bare) else None


@lru_cache(maxsize=1_000)
def read_formula(text: str) -> Formula | None:
    """None if it is more than a sum, or is past the limits."""
    rest = "".join((notation_of(text) or "").lower().split())
    while (simpler := _BRACKETED_NUMBERS.sub(_added_up, rest)) != rest:
        rest = simpler
    terms, modifier, position = [], 0, 0
    while found := _TERM.match(rest, position):
        position, subtracted = found.end(), found["signs"].count("-") % 2 == 1
        if found["number"]:
            modifier += -int(found["number"]) if subtracted else int(found["number"])
        elif (count := int(found["count"] or 1)) and (sides := int(found["sides"])):
            terms.append(Term(count, sides, _kept(count, found["changes"]), subtracted))
    if (
        not rest
        or position < len(rest)
        or sum(term.count for term in terms) > limits.DICE_IN_A_ROLL
        or any(term.sides > limits.SIDES for term in terms)
        or abs(modifier) > limits.LARGEST_NUMBER
    ):
        return None
    is_sum = all(term.kept is not None for term in terms)
    return Formula(tuple(terms), modifier if is_sum else None)


def _added_up(bracket: re.Match[str]) -> str:
    numbers = re.findall(r"([-+]*)([0-9]+)", bracket[1])
    return str(sum(int(digits) * (-1) ** signs.count("-") for signs, digits in numbers))


def _kept(count: int, changes: str) -> int | None:
    changes = re.sub(_DISPLAY, "", changes)
    if not changes:
        return count
    if keeping := _KEEPING.fullmatch(changes):
        named = min(int(keeping["count"] or 1), count)
        return named if keeping["verb"] == "k" else count - named
    return None


def whole_number(text: str) -> int | None:
    """A total as a log writes it. None if it has a fraction, or is past the limit."""
    found = re.fullmatch(r"\s*([-+]?[0-9]{1,10})(?:\.0*)?\s*", text)
    return int(found[1]) if found and abs(int(found[1])) <= limits.LARGEST_NUMBER else None
