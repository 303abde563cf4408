"""Reads a stored roll: a tree of terms, in any of the shapes that Foundry has had."""

import re
from collections.abc import Iterable
from functools import lru_cache

from attrs import define, field, frozen

from engine.records import limits
from engine.records.formulas import notation_of, without_labels
from engine.records.foundry.fields import Fields, fields, items, number, parsed, text, texts, whole
from events.kinds.records import Die, Purpose, RollSeen

UNREADABLE = "a roll that cannot be read"
UNNUMBERED = "dice with no numbered faces, such as fate dice and coins"
IMPOSSIBLE = "a die with a face that it cannot have"
TOO_LARGE = "a roll past the limits on dice or sides"

# Where a term keeps the terms within it. A die's number or sides may themselves be rolled.
BRANCHES = ("terms", "rolls", "roll", "term", "operands", "number", "faces", "_number", "_faces")
UNNUMBERED_CLASSES = ("FateDie", "Coin")
DEEPEST = 40
# Modifiers that count dice or margins, and so do not add faces up.
COUNTING = re.compile(r"cs|cf|df|sf|ms|even|odd", re.IGNORECASE)
DICE_TERM = re.compile(r"d[0-9(]", re.IGNORECASE)

# A long log throws the same few dice again and again.
die = lru_cache(maxsize=4096)(Die)


@frozen(kw_only=True)
class Throw:
    """A roll, before it is known what it was for."""

    formula: str | None = None
    dice: tuple[Die, ...] = ()
    modifier: int | None = None
    total: int | None = None
    # The roll's class, or the part of a card that shows it.
    kind: str = ""
    options: Fields = field(factory=dict)
    # What its terms are marked with, such as damage types. They are compared, never stored.
    flavors: frozenset[str] = frozenset()
    skipped: str | None = None

    @property
    def natural(self) -> int | None:
        return natural_of(self.dice)

    def seen(
        self, actor: str, purpose: Purpose, label: str | None = None, *, critical: bool = False
    ) -> RollSeen:
        return RollSeen(
            actor=actor,
            purpose=purpose,
            label=label,
            formula=self.formula,
            dice=self.dice,
            modifier=self.modifier,
            amount=self.total,
            critical=critical,
        )


def natural_of(dice: Iterable[Die]) -> int | None:
    kept = [die.face for die in dice if die.sides == 20 and die.kept]
    return kept[0] if len(kept) == 1 else None


def read_throw(stored: object) -> Throw:
    roll = (parsed(stored) or {}) if isinstance(stored, str) else fields(stored)
    if roll.get("evaluated") is False or not any(key in roll for key in ("terms", "parts", "dice")):
        return Throw(skipped=UNREADABLE)
    walk = _Walk()
    walk.roll(roll, 1, kept=True, depth=0)
    if len(walk.dice) > limits.DICE_IN_A_ROLL or walk.skipped == TOO_LARGE:
        return Throw(skipped=TOO_LARGE)
    return Throw(
        formula=notation_of(text(roll.get("formula"))),
        dice=tuple(walk.dice),
        modifier=whole(walk.added) if walk.is_sum else None,
        total=whole(roll.get("total")),
        kind=text(roll.get("class")),
        options=fields(roll, "options"),
        flavors=frozenset(walk.flavors),
        skipped=walk.skipped,
    )


@define
class _Walk:
    """Gathers a roll's dice, and what is added to them for as long as it is a plain sum."""

    dice: list[Die] = field(factory=list)
    added: float = 0
    is_sum: bool = True
    flavors: set[str] = field(factory=set)
    skipped: str | None = None
    _dice_terms: list[Fields] = field(factory=list)

    def roll(self, roll: Fields, sign: int, kept: bool, depth: int) -> None:
        if "parts" in roll and "terms" not in roll:
            self._parts(roll, sign, kept, depth)
            return
        start = len(self._dice_terms)
        self.is_sum &= bool(roll.get("terms"))
        self._sum(items(roll.get("terms")), sign, kept, depth)
        # Dice within brackets or functions are set apart, and only their result is a term.
        apart, among_terms = items(roll.get("dice")), self._dice_terms[start:]
        if apart and len(among_terms) >= len(DICE_TERM.findall(text(roll.get("formula")))):
            apart = [term for term in apart if term not in among_terms]
        for term in apart:
            self.is_sum = False
            self._term(term, sign, kept, depth + 1)

    def _parts(self, roll: Fields, sign: int, kept: bool, depth: int) -> None:
        """Up to 0.6, all dice are listed apart, and a part such as `_d0` points at one."""
        unused = {f"_d{index}": term for index, term in enumerate(items(roll.get("dice")))}
        parts = [unused.pop(text(part), text(part) or part) for part in items(roll["parts"])]
        pools = [part for part in parts if "rolls" in fields(part) and "faces" not in part]
        if unused or pools:
            self.is_sum = False
            for term in items(roll.get("dice")) or pools:
                self._term(term, sign, kept, depth + 1)
        else:
            self._sum(parts, sign, kept, depth)

    def _sum(self, terms: Iterable[object], sign: int, kept: bool, depth: int) -> None:
        next_sign = last_sign = sign
        for term in terms:
            is_operator = isinstance(term, dict) and "operands" not in term
            operator = fields(term).get("operator") if is_operator else text(term).strip()
            if operator == "-":
                next_sign = -next_sign
            elif operator in ("*", "/", "%"):
                self.is_sum, next_sign = False, last_sign
            elif operator != "+":
                self._term(term, next_sign, kept, depth + 1)
                next_sign, last_sign = sign, next_sign

    def _term(self, term: object, sign: int, kept: bool, depth: int) -> None:
        if depth > DEEPEST:
            self._skip(UNREADABLE)
        elif not isinstance(term, dict):
            self._add(term, sign, kept)
        else:
            self.flavors.update(text(fields(term, "options").get("flavor")).lower().split(","))
            self._node(term, sign, kept, depth)

    def _node(self, term: Fields, sign: int, kept: bool, depth: int) -> None:
        kind = text(term.get("class"))
        if inner := fields(term, "die"):
            self._term(inner, sign, kept, depth + 1)
        elif "faces" in term or kind in UNNUMBERED_CLASSES:
            self._dice(term, sign, kept, depth)
        elif kind == "NumericTerm":
            self._add(term.get("number"), sign, kept)
        elif "rolls" in term and "Pool" in kind:
            self._pool(term, sign, kept, depth)
        elif "operands" in term:
            operands, operator = items(term["operands"]), term.get("operator")
            self._sum([*operands[:1], operator, *operands[1:]], sign, kept, depth)
        elif inner := fields(term, "term") or fields(term, "roll"):
            self._term(inner, sign, kept, depth + 1)
        elif "formula" in term and ("terms" in term or "parts" in term):
            self.roll(term, sign, kept, depth)
        else:
            self.is_sum = False
            self._branches(term, sign, kept, depth)

    def _branches(self, term: Fields, sign: int, kept: bool, depth: int) -> None:
        for key in BRANCHES:
            for branch in items(term.get(key)) or [term.get(key)]:
                if isinstance(branch, dict) and "class" in branch:
                    self.is_sum = False
                    self._term(branch, sign, kept, depth + 1)

    def _pool(self, pool: Fields, sign: int, kept: bool, depth: int) -> None:
        results = items(pool.get("results"))
        for index, roll in enumerate(items(pool["rolls"])):
            result = fields(results[index]) if index < len(results) else {}
            self.is_sum &= _counts_as_itself(result, result.get("result"))
            inner = parsed(roll) if isinstance(roll, str) else roll
            self._term(inner, sign, kept and _is_kept(result), depth + 1)
        self.is_sum &= not COUNTING.search(" ".join(texts(pool.get("modifiers"))))

    def _dice(self, term: Fields, sign: int, kept: bool, depth: int) -> None:
        self._dice_terms.append(term)
        self._branches(term, 1, kept, depth)
        sides = whole(term.get("faces")) or whole(fields(term, "faces").get("total"))
        results = items(term.get("results")) or items(term.get("rolls"))
        modifiers = " ".join([*texts(term.get("modifiers")), text(term.get("formula"))])
        if COUNTING.search(without_labels(modifiers)) or (not results and term.get("number") != 0):
            self.is_sum = False
        if term.get("class") in UNNUMBERED_CLASSES or sides is None:
            self._skip(UNNUMBERED)
        elif sides > limits.SIDES:
            self._skip(TOO_LARGE)
        else:
            for result in map(fields, results):
                face = whole(result.get("result", result.get("roll")))
                self.is_sum &= _counts_as_itself(result, face)
                if face is not None and 1 <= face <= sides:
                    self.dice.append(die(sides, face, kept and _is_kept(result), sign < 0))
                else:
                    self._skip(IMPOSSIBLE)

    def _add(self, term: object, sign: int, kept: bool) -> None:
        if (value := number(term)) is None:
            self.is_sum = False
        elif kept:
            self.added += sign * value

    def _skip(self, reason: str) -> None:
        self.is_sum = False
        if self.skipped != TOO_LARGE:
            self.skipped = reason


def _is_kept(result: Fields) -> bool:
    # A die that `min` raised is marked as rolled again, but stays active.
    return bool(result.get("active", not result.get("rerolled"))) and not result.get("discarded")


def _counts_as_itself(result: Fields, value: object) -> bool:
    return result.get("count") in (None, value)
