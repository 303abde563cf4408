"""One typed or inline roll, as both the data and the markup give it."""

import re
from collections.abc import Sequence

from attrs import evolve, frozen

from engine.records import limits
from engine.records.formulas import Formula, notation_of, read_formula, without_labels
from events.kinds.records import Die, Purpose, RollSeen

_OPTION = re.compile(r"&\{[^{}]*\}")
# Roll20 shows every die that these add or replace, so the total is still a sum of what is shown.
_RETHROW = re.compile(r"(?<=[0-9])(?:ro?|!(?![!p]))(?:[<>=]?[0-9]+)?", re.IGNORECASE)
# These add several throws up as one die, or change what it shows.
_COMPOUNDING = re.compile(r"![!p]")
_LONGEST_FORMULA = 2_000


class UnreadableRollError(Exception):
    """Its message is the reason for skipping."""


TOO_LARGE = f"a roll of more than {limits.DICE_IN_A_ROLL:,} dice, or of {limits.SIDES:,} sides"
UNREADABLE = "a roll that is not as Roll20 writes them"


@frozen(kw_only=True)
class Throw:
    formula: str | None
    dice: tuple[Die, ...]
    modifier: int | None
    total: int | None
    # Whether it was sent to the turn tracker.
    is_tracked: bool = False

    @property
    def has_d20(self) -> bool:
        return any(die.sides == 20 for die in self.dice)

    @property
    def is_critical(self) -> bool:
        """Whether a kept d20 reached the face that the formula calls critical."""
        named = re.search(r"d20[^-+]*cs>([0-9]{1,2})", self.formula or "")
        least = int(named[1]) if named else 20
        return any(die.sides == 20 and die.kept and (die.face or 0) >= least for die in self.dice)

    def seen(self, actor: str, purpose: Purpose = "other", label: str | None = None) -> RollSeen:
        return RollSeen(
            actor=actor,
            purpose="initiative" if self.is_tracked else purpose,
            label=label,
            formula=self.formula,
            dice=self.dice,
            modifier=self.modifier,
            amount=self.total,
        )


def die_of(sides: int, face: int | None, *, dropped: bool) -> Die:
    if not 1 <= sides <= limits.SIDES:
        raise UnreadableRollError(TOO_LARGE if sides > 0 else UNREADABLE)
    return Die(sides, face if face and 1 <= face <= sides else None, not dropped)


def throw_of(written: str, groups: Sequence[Sequence[Die]], total: int | None) -> Throw:
    """`groups` has the dice of each term of `written`, a formula that talk may follow."""
    groups = [group for group in groups if group]
    dice = tuple(die for group in groups for die in group)
    if len(dice) > limits.DICE_IN_A_ROLL:
        raise UnreadableRollError(TOO_LARGE)
    notation = formula_in(written)
    formula = read_formula(_RETHROW.sub("", notation)) if notation else None
    modifier = None
    sizes = [group[0].sides for group in groups]
    if formula and [term.sides for term in formula.terms] == sizes:
        terms = list(zip(formula.terms, groups, strict=True))
        dice = tuple(
            evolve(die, subtracted=True) if term.subtracted else die
            for term, group in terms
            for die in group
        )
        if all(die.face for die in dice):
            modifier = formula.modifier
    if notation and re.search(r"[0-9}](?:k|d[hl])|d[0-9]+d", notation, re.IGNORECASE):
        if len(dice) > 1 and all(die.kept for die in dice) and not _keeps_all(formula):
            dice, modifier = tuple(evolve(die, kept=None) for die in dice), None
    if notation and _COMPOUNDING.search(notation):
        modifier = None
    return Throw(
        formula=notation,
        dice=dice,
        modifier=modifier,
        total=total,
        is_tracked="&{tracker}" in written,
    )


def _keeps_all(formula: Formula | None) -> bool:
    return formula is not None and all(term.kept == term.count for term in formula.terms)


def formula_in(written: str) -> str | None:
    """The formula with which `written` opens, without labels or the words after it."""
    if "$[[" in written or len(written) > _LONGEST_FORMULA:
        return None
    bare = without_labels(_OPTION.sub("", written))
    # With no spaces round its signs, the formula is the first word.
    first = re.sub(r"\s*([-+*/,])\s*|(?<=[({])\s+|\s+(?=[)}])", r"\1", " ".join(bare.split()))
    return notation_of(first.partition(" ")[0].rstrip(","))
