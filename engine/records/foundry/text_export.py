"""Reads the text file that the chat's "Export Chat Log" button saves."""

import re
from datetime import datetime
from pathlib import Path

import attrs

from engine.records import limits
from engine.records.files.text import Piece, TextFile, ascii_of, gathered
from engine.records.formulas import Formula, notation_of, read_formula, whole_number
from engine.records.foundry.reading import UNNAMED
from engine.records.foundry.rolls import COUNTING, die
from engine.records.messages import TALK, ContentIds, Message, Record
from events.kinds.records import Die, RollSeen

DIVIDER = re.compile(r"(?<=[\r\n])-{27}[ \t]*(?=[\r\n]+\[\d)")
# Browsers differ in the space that they put before AM and PM.
HEADING = re.compile(
    r"\[(\d\d?)/(\d\d?)/(\d{4}),? (\d\d?):(\d\d):(\d\d)(?:\s?([AP])M)?\] ?(.*)", re.IGNORECASE
)
START = re.compile(rb"[^\w\[]{0,40}\[\d\d?/\d\d?/\d{4},? \d\d?:\d\d:\d\d")
ROLL = re.compile(r"(.+) = ([-+*/%(). 0-9]+) = (-?[0-9.]+)")
CUT_ROLL = re.compile(r"([^=]{0,200}d[0-9][^=]{0,200}) =(?: [-+ 0-9]*=?)?")
NOTES = (
    "Foundry's txt export does not mark whispers or blind rolls, so none is kept secret.",
    "The export has a sum for each group of dice, so a face is known only where one die counted. "
    "It does not say what a roll was for. The world's own messages have all of this.",
)


def recognises(opening: bytes) -> bool:
    return bool(START.match(ascii_of(opening[:200])))


def read(path: Path, name: str) -> Record:
    file, ids = TextFile(path, name), ContentIds()
    pieces = file.pieces(DIVIDER, file.blocks())
    messages = gathered((_message(piece, file, ids) for piece in pieces), name)
    messages.sort(key=lambda message: message.time or datetime.min)
    return Record(format="foundry-txt", messages=messages, notes=(*file.notes, *NOTES))


def _message(piece: Piece, file: TextFile, ids: ContentIds) -> Message:
    text = piece.text.lstrip("- \t\r\n")
    line = piece.line + piece.text.count("\n", 0, len(piece.text) - len(text))
    first, *body = [part.strip() for part in re.split("[\r\n]+", text.rstrip("- \t\r\n"))]
    heading = HEADING.fullmatch(first)
    time = _time(heading) if heading else None
    if heading is None or time is None:
        raise file.fault(
            line, "the file is cut short or damaged here, where a message's date should be."
        )
    if piece.is_last and body and (cut := CUT_ROLL.fullmatch(body[-1])) and notation_of(cut[1]):
        raise file.fault(line, "the file is cut short in this message's roll. Export it again.")
    speaker = heading[8] or UNNAMED
    seen = tuple(_rolls(speaker, body))
    # Talk is no part of an id, since a card's text may change from one export to the next.
    id = ids.of(time.isoformat(), speaker, *((roll.formula, roll.amount) for roll in seen))
    return Message(
        id=id, where=f"line {line}", time=time, seen=seen, skipped=None if seen else TALK
    )


def _time(heading: re.Match[str]) -> datetime | None:
    month, day, year, hour, minute, second = map(int, heading.groups()[:6])
    if heading[7]:
        hour = hour % 12 + 12 * (heading[7].upper() == "P")
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None


def _rolls(speaker: str, body: list[str]) -> list[RollSeen]:
    """Foundry puts a message's rolls last, one to a line."""
    rolls = []
    for line in reversed(body):
        found = ROLL.fullmatch(line) if len(line) <= 10 * limits.NAME_CHARACTERS else None
        if not found:
            break
        formula = notation_of(found[1])
        roll = RollSeen(actor=speaker, formula=formula, amount=whole_number(found[3]))
        if formula and (read := read_formula(formula)) and not COUNTING.search(formula):
            roll = attrs.evolve(roll, dice=_dice(read, formula, found[2]), modifier=read.modifier)
        if re.search("d[0-9fc(]", found[1], re.IGNORECASE):
            rolls.append(roll)
    return rolls[::-1]


def _dice(read: Formula, formula: str, result: str) -> tuple[Die, ...]:
    """`result` is the formula with each group's sum in its place."""
    written, sums = re.findall(r"[^-+\s]+", formula), re.findall(r"[^-+\s]+", result)
    sums = [sum for term, sum in zip(written, sums, strict=False) if "d" in term.lower()]
    if len(sums) != len(read.terms):
        return read.unseen_dice()
    dice: list[Die] = []
    for term, sum in zip(read.terms, sums, strict=True):
        group, face = list(Formula((term,), None).unseen_dice()), whole_number(sum)
        if term.kept == 1 and face is not None and 1 <= face <= term.sides:
            group[0] = die(term.sides, face, True, term.subtracted)
        dice += group
    return tuple(dice)
