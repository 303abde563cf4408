"""Reads a roll: "Name: [ATTACK (M)] Dagger", and then "d20+5 = 21"."""

import re

from attrs import evolve

from engine.records.fantasy_grounds import tags
from engine.records.formulas import Formula, notation_of, read_formula, whole_number
from events.kinds.records import Die, Purpose, RollSeen

# The letter is the die's colour: green, red, purple or blue.
_COLOURED_DIE = re.compile(r"(?<![^-+ (])([0-9]*)[grpb](?=[0-9])")
_KIND = re.compile(r"(?:\[(?:TOWER|GM|SECRET|HIDDEN)\] ?)*\[([^\[\]]*)\]")
_LONE_D20 = re.compile(r"(?<![0-9])1?d20(?![0-9a-z])")
_DROPPED = re.compile(r"DROPPED ([0-9]{1,5})")


def read_roll(actor: str, text: str, roll: str) -> RollSeen:
    written, _, total = roll.rpartition("=")
    notation = notation_of(_COLOURED_DIE.sub(r"\1d", written))
    formula = read_formula(notation) if notation else None
    marks = tags.tags_in(text)
    purpose, label = _purpose_and_label(text)
    seen = RollSeen(
        actor=actor,
        purpose=purpose,
        label=label,
        formula=notation,
        amount=whole_number(total),
        critical=purpose != "other" and ("CRITICAL" in marks or "CRITICAL HIT" in marks),
    )
    if formula is None:
        return seen
    lone = None if seen.amount is None else formula.worked_back(seen.amount)
    dice = (lone,) if lone else formula.unseen_dice()
    # Percentile dice are written d100+d10, though the first shows only the tens.
    is_percentile = {10, 100} <= {term.sides for term in formula.terms}
    # These put another number in the place of what the dice showed.
    is_replaced = "MAX" in marks or any(mark.startswith("MIN ") for mark in marks)
    return evolve(
        seen,
        formula=_as_thrown(notation or "", marks),
        dice=dice + _dropped(formula, marks),
        modifier=None if is_percentile or is_replaced else formula.modifier,
        worked_back=lone is not None,
    )


def natural_of(roll: RollSeen) -> int | None:
    kept = [die.face for die in roll.dice if die.kept]
    return kept[0] if len(kept) == 1 else None


def _purpose_and_label(text: str) -> tuple[Purpose, str | None]:
    """Words that follow no known tag were typed by hand, so they are no label."""
    found = _KIND.match(text)
    if found is None or (kind := tags.kind_of(found[1])) not in tags.PURPOSES:
        return "other", None
    if kind == "CONCENTRATION":
        return "save", "Concentration"
    return tags.PURPOSES[kind], tags.label_at(text[found.end() :])


def _as_thrown(notation: str, marks: list[str]) -> str:
    """Which of two d20s was kept is in a tag, and the odds of its face depend on that."""
    if ("ADV" in marks) == ("DIS" in marks):
        return notation
    return _LONE_D20.sub("2d20kh1" if "ADV" in marks else "2d20kl1", notation, count=1)


def _dropped(formula: Formula, marks: list[str]) -> tuple[Die, ...]:
    """The dice that the formula leaves out, such as the other die of advantage."""
    sizes = {term.sides for term in formula.terms}
    if 20 not in sizes and len(sizes) != 1:
        return ()
    sides = 20 if 20 in sizes else sizes.pop()
    faces = [int(found[1]) for mark in marks if (found := _DROPPED.fullmatch(mark))]
    if faces:
        return tuple(Die(sides, face if 1 <= face <= sides else None, False) for face in faces)
    has_one_d20 = sum(term.count for term in formula.terms if term.sides == 20) == 1
    return (Die(20, None, False),) if has_one_d20 and ("ADV" in marks) != ("DIS" in marks) else ()
