"""Reads the chat as text that was selected and pasted, which has no ids and no times."""

import re
from collections import deque
from collections.abc import Iterator

from attrs import evolve

from engine.records.files.text import LINE_START, Piece, TextFile, fingerprint, gathered
from engine.records.formulas import read_formula, whole_number
from engine.records.messages import NO_NAME, TALK, ContentIds, Message, Record
from engine.records.roll20.markup import Speakers
from engine.records.roll20.throws import (
    UNREADABLE,
    UnreadableRollError,
    die_of,
    formula_in,
    throw_of,
)
from events.kinds.records import Die, Purpose, RollSeen

_MARK = re.compile(
    rb"(?:^|:) ?(?:\(To GM\) ?)?rolling [^\r\n]{1,200}[\r\n]+[-+{(0-9 ]*\([ \r\n]+[0-9]+\s"
    rb"|^[0-9]{1,2}(?:\s+[0-9]{1,2})?[\r\n]+(?:[^\r\n]{1,30}[\r\n]+)?"
    rb"[A-Za-z][A-Za-z ]{2,40} \([-+]?[0-9]{1,2}\)\r?$",
    re.MULTILINE,
)
_STAMP = r"(?:(?:[A-Z][a-z]+ [0-9]{1,2}, [0-9]{4} )?[0-9]{1,2}:[0-9]{2} ?[AP]M ?)?"
_NAME = re.compile(
    rf"{_STAMP}(?!rolling )(?P<name>[^\s:][^:]{{0,59}}):(?P<text>(?![0-9/]).*|[0-9. +]+)"
)
# A card's fields look like a speaker's name.
_FIELDS = re.compile(
    r"(?:casting time|range|target|components|duration|at higher levels|racial|class|feat"
    r"|background|other|attack|damage|save|skill|ability|hit|source|.* attack)",
    re.IGNORECASE,
)
_ROLLING = re.compile(r"(?P<secret>\(To GM\) ?)?rolling (?P<formula>.*)")
_WORKING = re.compile(r"[-+*/(){},.0-9 ]*|(?:floor|ceil|round|abs)\(+")
_TOTAL = r"-?[0-9]{1,3}(?:\.[0-9]+)?"
_TOTALS = re.compile(rf"(?P<first>{_TOTAL})(?P<bonus> \+ -?[0-9]{{1,6}})?(?P<second> {_TOTAL}.*)?")
_RANGE = re.compile(r"[0-9]+/[0-9]+.{0,10}|[0-9]+ ?(?:ft\.?|feet).{0,20}|touch|self.{0,20}", re.I)
_TITLE = re.compile(r"(?P<label>[^\W\d][^:]{0,59}) \((?P<sign>[-+]?)[0-9]{1,2}(?:\.[0-9]+)?\)")
_HARM = re.compile(
    "healing|acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant"
    "|slashing|thunder",
    re.IGNORECASE,
)
# A roll of the most dice takes two lines for each.
_LOOK_AHEAD = 2_100

NOTES = (
    "Pasted text has no times, shows no faces for a character sheet's rolls, and does not mark "
    "dropped dice. Talk with a colon in it can be taken for a speaker's name. The chat archive, "
    "saved as a page, has none of these faults.",
)


def recognises(opening: bytes) -> bool:
    return _MARK.search(opening) is not None


def read(file: TextFile) -> Record:
    messages = gathered(_messages(file), file.name)
    return Record(
        format="roll20-text", messages=messages, has_unique_ids=False, notes=(*file.notes, *NOTES)
    )


def _messages(file: TextFile) -> Iterator[Message]:
    ids, speakers = ContentIds(), Speakers()
    # Whether this browser puts a space after a name's colon, as talk has after its own.
    spaces_names: bool | None = None
    for lines in _windows(file):
        line, text, _ = lines.popleft()
        if (named := _NAME.fullmatch(text)) and _is_speaker(named, spaces_names):
            if spaces_names is None and named["text"]:
                spaces_names = named["text"].startswith(" ")
            speakers.hear(named["name"].strip())
            if not (text := named["text"].strip()):
                continue
        rolling = _ROLLING.fullmatch(text)
        secret = speakers.is_whispering or bool(rolling and rolling["secret"])
        actor = speakers.name(secret=secret)
        try:
            if rolling:
                roll = _typed(rolling["formula"], lines, actor, file)
            else:
                roll = _from_sheet(text, lines, actor)
            skipped = None if roll and actor else NO_NAME if roll else TALK
        except UnreadableRollError as error:
            roll, skipped = None, str(error)
        yield Message(
            id=ids.of(fingerprint(repr(roll) if roll else f"{actor}:{text}")),
            where=f"line {line}",
            secret=secret,
            seen=(roll,) if roll and actor else (),
            skipped=skipped,
        )


def _is_speaker(named: re.Match[str], spaces_names: bool | None) -> bool:
    name, text = named["name"], named["text"]
    if _FIELDS.fullmatch(name):
        return False
    if not text.startswith(" ") or _ROLLING.fullmatch(text[1:]) or name.startswith("("):
        return True
    return spaces_names is not False and not any(word.islower() for word in name.split()[1:])


def _windows(file: TextFile) -> Iterator[deque[Piece]]:
    """The lines that are yet to be read, again and again. The caller takes some each time."""
    lines: deque[Piece] = deque()
    for number, piece in enumerate(file.pieces(LINE_START, file.blocks()), 1):
        if text := " ".join(piece.text.split()):
            lines.append(Piece(number, text))
        while len(lines) > _LOOK_AHEAD:
            yield lines
    while lines:
        yield lines


def _typed(written: str, lines: deque[Piece], actor: str, file: TextFile) -> RollSeen | None:
    """The lines after "rolling 2d6+4" are "(", "2", "+", "5", ")+4" and "=11"."""
    if not lines or "(" not in lines[0].text or not _WORKING.fullmatch(lines[0].text):
        return None
    working, line = "", lines[0].line
    while lines and _WORKING.fullmatch(lines[0].text):
        working += lines.popleft().text + "\n"
    if lines and not lines[0].text.startswith("="):
        raise UnreadableRollError(UNREADABLE)
    total = lines.popleft().text[1:] if lines else ""
    if not total and not lines:
        raise file.fault(line, "the text is cut off in the middle of this roll. Copy it again.")
    runs = re.findall(r"\(\n((?:[0-9]+\n(?:\+\n)?)+)\)", working)
    sizes = re.findall(r"(?<![a-z])d([0-9]{1,9})", _without_drops(formula_in(written) or ""))
    if len(sizes) != len(runs) or not runs:
        raise UnreadableRollError(UNREADABLE)
    groups = [
        [die_of(int(size), whole_number(face), dropped=False) for face in re.findall("[0-9]+", run)]
        for size, run in zip(sizes, runs, strict=True)
    ]
    throw = throw_of(written, groups, whole_number(total or lines.popleft().text))
    formula = read_formula(throw.formula or "")
    if formula and formula.modifier is not None:
        return throw.seen(actor)
    # A die that was thrown again is not marked either.
    dice = tuple(evolve(die, kept=None) for die in throw.dice)
    return RollSeen(actor=actor, formula=throw.formula, dice=dice, amount=throw.total)


def _without_drops(formula: str) -> str:
    return re.sub(r"(d[0-9]+)d[0-9]+", r"\1", formula.lower())


def _from_sheet(text: str, lines: deque[Piece], actor: str) -> RollSeen | None:
    """One or two totals, perhaps a range, and "Rapier (+7)". Or a total and a kind of damage."""
    totals = _TOTALS.fullmatch(text)
    if totals is None or not lines:
        return None
    amount = whole_number(totals["first"])
    if _HARM.fullmatch(lines[0].text) and not totals["second"] and amount is not None:
        is_healing = lines.popleft().text.lower() == "healing"
        amount += int((totals["bonus"] or "+ 0")[2:])
        return RollSeen(actor=actor, purpose="healing" if is_healing else "damage", amount=amount)
    ahead = [lines[place].text for place in range(min(3, len(lines)))]
    # The second total may have a line of its own.
    place = int(not totals["second"] and _TOTALS.fullmatch(ahead[0]) is not None)
    is_pair = bool(place or totals["second"])
    place += place < len(ahead) and _RANGE.fullmatch(ahead[place]) is not None
    title = _TITLE.fullmatch(ahead[place]) if place < len(ahead) else None
    if title is None:
        return None
    for _ in range(place + 1):
        lines.popleft()
    label = title["label"]
    return RollSeen(
        actor=actor,
        purpose=_purpose(label, title["sign"]),
        label=label.title() if label.isupper() else label,
        dice=(Die(20, None, None),) * 2 if is_pair else (Die(20, None),),
        amount=None if is_pair or totals["bonus"] else amount,
    )


def _purpose(label: str, sign: str) -> Purpose:
    """The sheet writes its checks in capitals, and an attack's bonus with its sign."""
    if not label.isupper():
        return "attack" if sign else "other"
    if label.endswith("SAVE"):
        return "death save" if "DEATH" in label else "save"
    return "initiative" if label == "INITIATIVE" else "check"
