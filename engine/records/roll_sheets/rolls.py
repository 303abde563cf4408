"""What one row shows."""

import re
from collections.abc import Iterator, Mapping

from attrs import evolve

from engine.records import limits
from engine.records.formulas import Formula, Term, notation_of, read_formula
from engine.records.roll_sheets import values
from engine.records.roll_sheets.columns import USUAL_SIDES, Columns
from engine.records.roll_sheets.headings import Role
from events.kinds.records import DamageSeen, Die, Observation, OutcomeSeen, RollSeen

Cells = Mapping[Role, str]

_NUMBERS: tuple[Role, ...] = ("total", "modifier")
_DROPPED = re.compile(
    r"\bdisregarded\b|\b(?:dropped|discarded|ignored)\b.{0,20}advantage|^(?:dropped|discarded)\W*$",
    re.IGNORECASE,
)
# "12", "12 fire" or "12 fire to Zombie 5". A target is taken only if it looks like one name.
_DAMAGE = re.compile(
    r"(?P<amount>[0-9]{1,9})(?: (?!to\b|heal|temp)[^\W\d]+){0,2}(?: to (?P<target>.+))?"
)
_NEXT_DAMAGE = re.compile(r"[,;] (?=[0-9]+ (?:\w+ )?to )")
_TARGET = re.compile(r"[^\W\d][\w'’]*(?:[- ][^\W\d][\w'’]*){0,3}(?: [0-9]{1,3})?")

NO_ROLL = "a row with no roll"
NO_FACE = "the face, where it is not a whole number that the die can show"
NAMED_FACE = "the face, where it is written in words beside a total (write 20 for Nat20)"
NO_NUMBER = "the total or the modifier, where it is not a whole number"
NO_DIE = "the face, where the die's size cannot be read"
NO_DAMAGE = "the damage dealt, where it is not a number, or a number to one named target"


def read_row(cells: Cells, columns: Columns) -> tuple[list[Observation], str | None]:
    """What was seen, and the reason for any part that could not be read."""
    kind = cells.get("type", "")
    roll = RollSeen(
        actor=cells["who"],
        purpose=values.purpose_in(kind),
        label=values.name_in(cells.get("label", "")) or values.name_in(kind),
        amount=values.number_in(cells.get("total", "")),
        critical=values.result_in(cells.get("critical", "")) in ("success", "critical success"),
    )
    roll, skipped = _with_dice(roll, cells, columns)
    if values.is_marked(cells.get("dropped", "")) or _DROPPED.search(cells.get("notes", "")):
        dice = tuple(evolve(die, kept=False) for die in roll.dice)
        roll = evolve(roll, dice=dice, amount=None, modifier=None)
    is_roll = bool(roll.dice) or roll.amount is not None
    seen: list[Observation] = [roll, *_outcome(roll, cells)] if is_roll else []
    if not all(_is_readable(cells.get(role, "")) for role in _NUMBERS):
        skipped = skipped or NO_NUMBER
    damage = _damage(roll, cells)
    if damage is None:
        return seen, skipped or NO_DAMAGE
    return [*seen, *damage], skipped or (None if seen or damage else NO_ROLL)


def _is_readable(cell: str) -> bool:
    return (
        values.is_unknown(cell)
        or values.number_in(cell) is not None
        or bool(values.named_face(cell))
    )


def _with_dice(roll: RollSeen, cells: Cells, columns: Columns) -> tuple[RollSeen, str | None]:
    natural, size = cells.get("natural", ""), cells.get("size", "")
    face, skipped = _face(cells)
    added = values.number_in(cells.get("modifier", ""))
    if values.is_blank(size):
        is_face = columns.names_faces and face and 1 <= face <= (columns.sides or USUAL_SIDES)
        if values.is_harm(cells.get("type", "")) and not is_face:
            return evolve(roll, amount=_sum_of_dice(roll, face, added)), None
        if values.is_blank(natural) and face is None and not _throws_usual_die(roll, cells):
            return roll, None
        formula: Formula | None = Formula((Term(1, columns.sides or USUAL_SIDES, 1),), 0)
    else:
        formula = _formula(size)
        roll = evolve(roll, formula=notation_of(size) if "d" in size.lower() else None)
    if formula is None or not formula.terms:
        return roll, NO_DIE
    dice = formula.unseen_dice()
    modifier = added if added is not None and formula.modifier == 0 else formula.modifier or None
    if len(dice) > 1:
        amount = _sum_of_dice(roll, face, modifier)
        return evolve(roll, dice=dice, modifier=modifier, amount=amount), None
    if face is not None and not 1 <= face <= dice[0].sides:
        face, skipped = None, NO_FACE
    return evolve(roll, dice=(Die(dice[0].sides, face),), modifier=modifier), skipped


def _sum_of_dice(roll: RollSeen, number: int | None, modifier: int | None) -> int | None:
    """The total of a roll whose `number` is no single face."""
    return number if roll.amount is None and not modifier else roll.amount


def _face(cells: Cells) -> tuple[int | None, str | None]:
    """In a sheet with a column for each, only a plain number among the faces is a face.

    There, "Nat20" is how a total is written, so one among the faces is in the wrong place.
    """
    if "natural" not in cells:
        return values.named_face(cells["total"]), None
    natural = cells["natural"]
    if values.is_unknown(natural):
        return None, None
    if (named := values.named_face(natural)) is not None:
        return (None, NAMED_FACE) if "total" in cells else (named, None)
    number = values.number_in(natural)
    return number, NO_FACE if number is None else None


def _throws_usual_die(roll: RollSeen, cells: Cells) -> bool:
    """For a row with no face. Such a die still counts among those that went unrecorded."""
    if "type" in cells:
        return roll.purpose != "other"
    return not values.is_blank(cells.get("total", ""))


def _formula(size: str) -> Formula | None:
    sides = 100 if size.lower() == "d%" else values.number_in(size)
    if sides is None:
        return read_formula(size)
    return Formula((Term(1, sides, 1),), 0) if 1 <= sides <= limits.SIDES else None


def _outcome(roll: RollSeen, cells: Cells) -> Iterator[OutcomeSeen]:
    result, needs = (
        values.result_in(cells.get("outcome", "")),
        values.number_in(cells.get("needs", "")),
    )
    faces = [die.face for die in roll.dice if die.kept]
    if (result or needs is not None) and faces and roll.purpose not in ("damage", "healing"):
        yield OutcomeSeen(
            actor=roll.actor,
            target=values.name_in(cells.get("target", "")),
            purpose=roll.purpose,
            label=roll.label,
            amount=roll.amount,
            natural=faces[0] if len(faces) == 1 else None,
            needs=needs,
            result=result,
        )


def _damage(roll: RollSeen, cells: Cells) -> list[DamageSeen] | None:
    """None if the cell is a remark, or is about a group whose shares it does not give."""
    cell = cells.get("damage", "")
    if values.is_unknown(cell) or values.number_in(cell) == 0:
        return []
    if (number := values.number_in(cell)) is not None:
        cell = str(number)
    seen = []
    for part in _NEXT_DAMAGE.split(cell):
        found = _DAMAGE.fullmatch(part)
        if not found or roll.purpose == "healing" or not _is_one_name(found["target"]):
            return None
        target = found["target"] or values.name_in(cells.get("target", ""))
        # Damage beside a save is what the roller took.
        is_taken = roll.purpose == "save" or target == roll.actor
        seen.append(
            DamageSeen(
                actor=None if is_taken else roll.actor,
                target=target,
                amount=int(found["amount"]),
                rolled=roll.amount if roll.purpose == "damage" else None,
                label=values.name_in(cells.get("label", "")),
            )
        )
    return seen


def _is_one_name(target: str | None) -> bool:
    if target is None:
        return True
    words = target.split()
    return bool(_TARGET.fullmatch(target)) and all(word[0] == word[0].upper() for word in words)
