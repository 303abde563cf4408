"""Parts the lines of one stat block into the fields of its head and its entries."""

import re
from bisect import bisect_right

from attrs import Factory, define, evolve

from engine.games.fifth.statblocks.tidying import Line, joined

_LABELS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit points|hp",
    "speed": r"speed",
    "initiative": r"initiative",
    "scores": r"ability(?: scores?)?|score|mod|s ?tr(?:ength)?",
    "saves": r"saving throws|saves",
    "skills": r"skills",
    "vulnerable": r"(?:damage )?vulnerabilit(?:ies|y)",
    "resist": r"(?:damage )?resistances?",
    "immune": r"(?:damage |condition )?immunit(?:ies|y)",
    "senses": r"senses",
    "languages": r"languages?",
    "gear": r"gear|habitat|treasure",
    "cr": r"challenge(?: rating)?|cr",
    "proficiency": r"proficiency bonus|pb",
}
LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{key}>{each})" for key, each in _LABELS.items()) + r")\b[:.]? ?",
    re.IGNORECASE,
)
SPELL_LIST = re.compile(
    r"(at[ -]will|cantrips?(?: \(at will\))?|([1-9]) ?/ ?day(?: each)?"
    r"|([1-9])(?:st|nd|rd|th)[ -]level \(([1-9]) slots?\)) ?: ?",
    re.IGNORECASE,
)
# The section of whatever follows a heading that no stat block has.
OTHER_TEXT = "other text"
SECTION = re.compile(
    r"(traits|(?:bonus |legendary |lair |mythic |villain )?actions?|reactions?|regional effects):?",
    re.IGNORECASE,
)
_ENTRY = re.compile(r"([^.:()]{1,60}?) ?(?:\(([^()]{1,80})\))? ?([.:])(?: |\Z)")
_SMALL_WORDS = {"of", "the", "and", "or", "a", "an", "in", "to", "from", "with", "on", "for", "by"}
_SENTENCE_START = re.compile(r"(?:The|If|It|Its|On|A|An|This|Each|While|Until|At|He|She|They) ")
_NO_NAME = re.compile(
    r"(?:Hit|Trigger|Response)\b|.*(?:Attack|Roll|Throw|Failures?|Success|More)\Z"
)
_OTHER_FIELD = re.compile(r"[A-Z][a-z]+(?: [A-Za-z]+){0,3}(?::| [-+]?[0-9])")
_LONGEST_PASSAGE = 10_000
ATTACK = re.compile(r"(?i:(?:melee or ranged|melee|ranged)(?: weapon| spell)? attack(?: roll)? ?:)")
_NAME = r"[A-Z][a-z'-]{1,20}(?: (?:[A-Z][a-z'-]{1,20}|of|the|and)){0,4}"
# What opens an entry, whatever stands before it.
_OPENING = re.compile(
    rf"{_NAME}(?: ?\([^()]{{1,80}}\))?[.:] {ATTACK.pattern}"
    rf"|{_NAME} ?\((?:Recharge|[1-9]/Day)[^()]{{0,40}}\)\.|Multiattack\."
)
_BEFORE_A_NAME = re.compile(r"(?:[.!]|\.\)|[A-Z]{4}| damage) (?=[A-Z][a-z])")


@define
class Passage:
    """Text that may have run over several lines."""

    name: str
    line: int
    text: str = ""
    section: str = ""
    # What stands in brackets after an entry's name, as "Recharge 5-6".
    note: str = ""
    _starts: list[tuple[int, int]] = Factory(list)

    def add(self, text: str, line: int) -> None:
        if text:
            self.text = joined(self.text, text)
            self._starts.append((len(self.text) - len(text), line))

    def line_at(self, offset: int) -> int:
        place = bisect_right(self._starts, offset, key=lambda start: start[0])
        return self._starts[place - 1][1] if place else self.line


def fields_in(lines: list[Line]) -> tuple[list[Passage], list[Line]]:
    """Also the lines after them. A field that is not known has no name."""
    fields: list[Passage] = []
    for place, line in enumerate(lines):
        text, last = line.text, fields[-1] if fields else None
        label, entry = LABEL.match(text), _entry_start(line)
        if label and (not entry or LABEL.fullmatch(entry[0])):
            if not _goes_on(label, last):
                fields.append(Passage(label.lastgroup or "", line.number))
            text = text if label.lastgroup == "scores" else text[label.end() :]
        elif _ends_head(line, last) or (entry and (line.bold or entry[3] == ".")):
            return fields, lines[place:]
        elif last is None or _is_other_field(text, last):
            fields.append(Passage("", line.number))
        fields[-1].add(text, line.number)
    return fields, []


def _goes_on(label: re.Match[str], field: Passage | None) -> bool:
    """As "Str +4" does after "Saving Throws"."""
    if field is None or label.lastgroup != "scores":
        return False
    return field.name == "scores" or (field.name == "saves" and not field.text)


def _ends_head(line: Line, field: Passage | None) -> bool:
    if line.heading or SECTION.fullmatch(line.text):
        return True
    if field is None or not field.text or field.text.count("(") > field.text.count(")"):
        return False
    return field.name in ("cr", "proficiency") and line.text[0].isalpha()


def _is_other_field(text: str, field: Passage) -> bool:
    if len(field.text) > _LONGEST_PASSAGE:
        return True
    # The other fields notice for themselves whatever does not belong in them.
    if field.name not in ("skills", "senses", "languages", "gear", "scores", "initiative"):
        return False
    within = re.match(r"(?i)(?:dex|con|int|wis|cha|passive|perception|hand|telepathy)", text)
    return bool(_OTHER_FIELD.match(text) and field.text[-1:] not in ",;" and not within)


def entries_in(lines: list[Line]) -> list[Passage]:
    """Text that belongs to no entry makes one with no name."""
    entries: list[Passage] = []
    section, entry, ended, lists = "traits", None, True, False
    for place, line in enumerate(lines):
        text = line.text
        if heading := SECTION.fullmatch(text):
            section, entry = heading[1].lower().removesuffix("s") + "s", None
            continue
        if line.heading or line.after_frame:
            section, entry = OTHER_TEXT, None
        if line.heading and not re.search(r"[0-9]", text):
            continue
        whole = _with_next(lines, place)
        may_start = ended or lists or line.bold or not entry or _OPENING.match(whole)
        if may_start and section != OTHER_TEXT and (found := _entry_start(line)):
            # An attack is an action, even if the heading for those has been lost.
            if section == "traits" and ATTACK.match(whole[found.end() :].lstrip()):
                section = "actions"
            entry = Passage(found[1], line.number, section=section, note=found[2] or "")
            entries.append(entry)
            text, lists = text[found.end() :], False
        elif entry is None or len(entry.text) > _LONGEST_PASSAGE:
            entries.append(entry := Passage("", line.number, section=section))
        entry.add(text, line.number)
        lists = lists or bool(SPELL_LIST.search(text))
        ended = ends_sentence(line.text)
    return entries


def ends_sentence(text: str) -> bool:
    # People often leave the full stop off the end of an attack.
    return text.endswith((".", ".)", '"', "!", " damage"))


def one_entry_each(lines: list[Line]) -> list[Line]:
    """Breaks a line wherever an entry opens in the midst of it."""
    parts = []
    for place, line in enumerate(lines):
        whole, rest, start = _with_next(lines, place), line, 0
        for found in _BEFORE_A_NAME.finditer(line.text):
            if _OPENING.match(whole, found.end()):
                parts.append(evolve(rest, text=line.text[start : found.end() - 1]))
                rest, start = Line(line.number, ""), found.end()
        parts.append(evolve(rest, text=line.text[start:]))
    return parts


def _with_next(lines: list[Line], place: int) -> str:
    return " ".join(each.text for each in lines[place : place + 2])


def _entry_start(line: Line) -> re.Match[str] | None:
    found = _ENTRY.match(line.text)
    if not found or line.bold:
        return found
    words = found[1].split()
    if not words or not words[0][0].isupper() or SPELL_LIST.match(line.text):
        return None
    if re.search(r"[0-9]|\bft$", found[1]):
        return None
    if found[3] == ":" and _NO_NAME.match(found[1]):
        return None
    titled = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    short = len(words) <= 3 and found.end() < len(line.text) and found[3] == "."
    if _SENTENCE_START.match(line.text):
        return found if titled and found.end() < len(line.text) else None
    return found if titled or short else None
