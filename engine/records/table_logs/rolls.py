"""Reads rolls as people write them: faces, a reading such as "3 hits", or both."""

import re
from itertools import zip_longest

from engine.dice.noted import DOUBLE, HITS, NATURAL, TOTAL, Note
from engine.records.spreadsheets.faults import UnreadableError
from engine.records.table_logs.limits import MAX_DICE_IN_ROLL
from engine.typed_text import quoted
from events.command import Group

# The words for the readings that any game may have. Each can head a column too.
READINGS = {
    **dict.fromkeys(("hits", "successes"), HITS),
    **dict.fromkeys(("double", "doubles"), DOUBLE),
    **dict.fromkeys(("total", "totals"), TOTAL),
    **dict.fromkeys(("natural", "nat"), NATURAL),
}
# These do only beside a number: a column called "hit" holds yes or no.
_WORDS = READINGS | {"hit": HITS, "success": HITS, "pair": DOUBLE, "sum": TOTAL, "to hit": TOTAL}
_AMOUNT = r"(?P<amount>[+-]?[0-9]{1,6}(?:\.0{1,2})?|no|none)"
_NUMBER_FIRST = re.compile(rf"{_AMOUNT} ?(?P<name>{'|'.join(_WORDS)})")
_NAME_FIRST = re.compile(
    rf"(?:an? )?(?P<name>[a-z]{{2}}[a-z ]{{0,30}}?)(?: of)? ?[:=]? ?{_AMOUNT}(?:'?s)?"
)
_BETWEEN_ROLLS = re.compile(r"/|\bvs\b\.?")
# Such as the "2d6:" or "d20+5" before what came of it.
_THROWN = re.compile(
    r"(?P<count>[0-9]{0,3})d[0-9]{1,3}(?P<bonus> ?[+-] ?[0-9]+)? ?(?::|(?=[(\[{=]))"
)
_SUMMED = re.compile(r"(?P<faces>[^=]*?) ?(?:=>?|->|→) ?(?P<sum>.+)")
_READ_OFF = re.compile(r"(?P<faces>[^a-z]+) ?\((?P<sum>[^()]*[a-z][^()]*)\)")
_BRACKETS = re.compile(r"\[([^\][(){}]*)\]|\(([^\][(){}]*)\)|\{([^\][(){}]*)\}")
_WITH_A_BONUS = re.compile(r"(?P<faces>.*[\])}]) ?(?P<sign>[+-]) ?(?P<bonus>[0-9]{1,6})")
_FACES = re.compile(r"[0-9 ,;]*")
_JOINED = re.compile(r"(?<=[0-9]),? ?(?:\+|&|and) ?(?=[0-9])")


def rolls_in(text: str, sides: int) -> tuple[Group, ...]:
    parts = _BETWEEN_ROLLS.split(text.casefold()) if text else ()
    rolls = (_roll(part.strip(), sides) for part in parts)
    return tuple(str(roll) if isinstance(roll, Note) else roll for roll in rolls)


def readings_in(text: str, name: str) -> list[Note | None]:
    """For a column of its own, where a number is enough."""
    parts = [part.strip() for part in _BETWEEN_ROLLS.split(text.casefold())] if text else []
    notes = [_reading(part) or _reading(f"{name} {part}") if part else None for part in parts]
    for part, note in zip(parts, notes, strict=True):
        if part and not (note and note.name == name):
            raise UnreadableError(
                f"{quoted(part)} is not a whole number. Write one for each roll, with / between."
            )
    return notes


def with_readings(groups: tuple[Group, ...], notes: list[Note | None]) -> tuple[Group, ...]:
    """Each reading goes with the roll in its place, and is checked against any faces there."""
    joined: list[Group] = []
    for group, note in zip_longest(groups, notes):
        if isinstance(group, str) and note:
            earlier = Note.stored_as(group)
            if earlier[:2] != note[:2] and not (
                earlier.faces and earlier.amount == sum(earlier.faces)
            ):
                raise UnreadableError(f"the row gives this roll twice: as {group}, and as {note}.")
            group = earlier.faces
        faces = group if isinstance(group, tuple) else ()
        joined.append(str(note._replace(faces=faces)) if note else group or ())
    return tuple(joined)


def _roll(text: str, sides: int) -> tuple[int, ...] | Note:
    thrown = _THROWN.match(text := text.removeprefix("rolled "))
    rest = text[thrown.end() :].strip() if thrown else text
    if note := _reading(rest):
        return note
    stated = None
    if match := _SUMMED.fullmatch(rest) or _READ_OFF.fullmatch(rest):
        rest = match["faces"].strip()
        is_bare = thrown and not (thrown["bonus"] or rest)
        stated = _reading(match["sum"]) or _reading(
            f"{NATURAL if is_bare else TOTAL} {match['sum']}"
        )
        if stated is None:
            raise _not_a_roll(text)
    added = _WITH_A_BONUS.fullmatch(rest)
    faces = _faces(added["faces"] if added else rest, sides, text)
    if thrown and faces and len(faces) != int(thrown["count"] or 1):
        raise UnreadableError(f"{quoted(text)} does not list one face for each die that it names.")
    if added and faces:
        stated = stated or Note(TOTAL, sum(faces) + int(added["sign"] + added["bonus"]))
    elif "+" in rest and sides > 6:
        # Only the rules can tell whether the 5 of 14+5 is a die or the bonus.
        stated = stated or Note(TOTAL, sum(faces))
    elif stated and faces and stated[:2] == (TOTAL, sum(faces)):
        return faces
    return stated._replace(faces=faces) if stated else faces


def _reading(text: str) -> Note | None:
    match = _NUMBER_FIRST.fullmatch(text) or _NAME_FIRST.fullmatch(text)
    if match is None:
        return None
    name, amount = match["name"].strip(), match["amount"].partition(".")[0]
    return Note(_WORDS.get(name, name), 0 if amount.isalpha() else int(amount))


def _faces(text: str, sides: int, whole: str) -> tuple[int, ...]:
    lists = ["".join(each) for each in _BRACKETS.findall(text)]
    if lists[1:] and not all(each.strip().isdecimal() for each in lists):
        raise UnreadableError(f"{quoted(whole)} may be one roll or several. Put / between rolls.")
    text = _JOINED.sub(
        " ", _BRACKETS.sub(lambda match: f" {match[0][1:-1]} ", text).replace("  ", " ")
    )
    if sides < 10:
        text = re.sub(r"(?<=[0-9]) ?[-–] ?(?=[0-9])", " ", text)
    if not _FACES.fullmatch(text):
        raise _not_a_roll(whole)
    # 12 is two dice when no die has a two-digit face, and one die otherwise.
    faces = re.findall("[0-9]" if sides < 10 else "[0-9]+", text)
    if len(faces) > MAX_DICE_IN_ROLL:
        raise UnreadableError(f"a roll has at most {MAX_DICE_IN_ROLL} dice.")
    for face in faces:
        if not 1 <= int(face) <= sides:
            hint = " Put a space between dice, or 'total' before a total." * (len(face) > 1)
            raise UnreadableError(
                f"{quoted(whole)} has the face {face[:20]}, but these dice show 1 to {sides}.{hint}"
            )
    return tuple(map(int, faces))


def _not_a_roll(text: str) -> UnreadableError:
    return UnreadableError(
        f"{quoted(text)} is not a list of faces, or a reading such as 3 hits, double 5 or "
        "total 17. Write faces with spaces, and / between rolls: 6 5 2 / 4 1."
    )
