"""Finds the stat blocks among lines, and parts each into the fields of its head and its entries."""

import re
from bisect import bisect_right

from attrs import Factory, define

from engine.games.fifth.statblocks.tidying import Line, joined
from engine.games.fifth.statblocks.words import SIZE

_LABELS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit points|hp",
    "speed": r"speed",
    "initiative": r"initiative",
    "scores": r"(?:ability )?(?:score )?mod save|str(?:ength)?",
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
_LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{key}>{each})" for key, each in _LABELS.items()) + r")\b:? ?",
    re.IGNORECASE,
)
_KIND = re.compile(rf"{SIZE}\b[^.]*\.?", re.IGNORECASE)
_SECTION = re.compile(
    r"(traits|(?:bonus |legendary |lair |mythic |villain )?actions|reactions|regional effects):?",
    re.IGNORECASE,
)
_ENTRY = re.compile(r"([^.:()]{1,60}?) ?(?:\(([^()]{1,80})\))? ?([.:])(?: |\Z)")
_SMALL_WORDS = {"of", "the", "and", "or", "a", "an", "in", "to", "from", "with", "on", "for", "by"}
_SENTENCE_START = re.compile(r"(?:The|If|It|Its|On|A|An|This|Each|While|Until|At|He|She|They) ")
_NO_NAME = re.compile(r"(?:Hit|Miss|Failure|Success|Trigger|Response)\b|.*(?:Attack|Roll|Throw)\Z")
SPELL_LIST = re.compile(
    r"(at will|cantrips?(?: \(at will\))?|([1-9])/day(?: each)?"
    r"|([1-9])(?:st|nd|rd|th)[ -]level \(([1-9]) slots?\)) ?: ?",
    re.IGNORECASE,
)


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


@define
class Block:
    name: Line
    kind: Line
    fields: list[Passage] = Factory(list)
    entries: list[Passage] = Factory(list)


def find_blocks(lines: list[Line]) -> tuple[list[Block], list[Line]]:
    """Also the lines before the first. A block is a name, a size and type, and soon an AC."""
    starts = [
        place - 1
        for place, line in enumerate(lines)
        if place
        and _KIND.fullmatch(line.text)
        and not _opens_block(lines[place + 1 : place + 2], _KIND)
        and _opens_block(lines[place + 1 : place + 4], _LABEL)
    ]
    ends = [*starts[1:], len(lines)]
    blocks = [_block(lines[start:end]) for start, end in zip(starts, ends, strict=False)]
    return blocks, lines[: starts[0]] if starts else lines


def _opens_block(lines: list[Line], pattern: re.Pattern[str]) -> bool:
    found = (pattern.match(line.text) for line in lines)
    return any(each and each.lastgroup in (None, "ac", "hp") for each in found)


def _block(lines: list[Line]) -> Block:
    block, section = Block(lines[0], lines[1]), ""
    passage, lists = None, False
    for before, line in zip(lines[1:], lines[2:], strict=False):
        text, in_head = line.text, not section and not block.entries
        label = _LABEL.match(text) if in_head and not line.bold else None
        if heading := _SECTION.fullmatch(text):
            section, passage = heading[1].lower(), None
            continue
        if line.heading and not label:
            section, passage = "other text", None
            continue
        ended = in_head or not passage or lists or before.text.endswith((".", ".)", '"', "!"))
        if label and not _goes_on(label, passage):
            passage = Passage(label.lastgroup or "", line.number)
            block.fields.append(passage)
            text = text if label.lastgroup == "scores" else text[label.end() :]
        elif (ended or line.bold) and (found := _entry_start(line)):
            note = found[2] or ""
            passage = Passage(found[1], line.number, section=section or "traits", note=note)
            block.entries.append(passage)
            text, lists = text[found.end() :], False
        elif passage is None or (in_head and _is_complete(passage, text)):
            passage = Passage("", line.number, section=section or "traits")
            (block.entries if block.fields else block.fields).append(passage)
        lists = lists or bool(SPELL_LIST.search(text))
        passage.add(text, line.number)
    return block


def _goes_on(label: re.Match[str], passage: Passage | None) -> bool:
    """As "Str +4" does after "Saving Throws"."""
    if passage is None or label.lastgroup != "scores":
        return False
    return passage.name == "scores" or (passage.name == "saves" and not passage.text)


def _is_complete(field: Passage, more: str) -> bool:
    return field.name in ("cr", "proficiency") and bool(field.text) and more[0].isalpha()


def _entry_start(line: Line) -> re.Match[str] | None:
    found = _ENTRY.match(line.text)
    if not found or line.bold:
        return found
    words = found[1].split()
    if not words or not words[0][0].isupper() or SPELL_LIST.match(line.text):
        return None
    if found[3] == ":" and _NO_NAME.match(found[1]):
        return None
    titled = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    short = len(words) <= 3 and found.end() < len(line.text) and found[3] == "."
    return found if (titled or short) and not _SENTENCE_START.match(line.text) else None
