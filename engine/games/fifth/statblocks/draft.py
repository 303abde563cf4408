"""A creature as it is being read, with all that could not be."""

import re
from typing import Any

from attrs import Factory, define, frozen

from engine.games.fifth.statblocks.blocks import Passage
from engine.games.fifth.statblocks.words import plain_name

Table = dict[str, Any]
_SENTENCE_END = re.compile(r"(?<!\b[Ff]t)\.(?: |\Z)|(?<=\bft)\.(?: (?=[A-Z])(?!Hit\b)|\Z)")


@frozen
class Remark:
    line: int
    # What goes in `missing`. It is empty if the line is played, and only looks wrong.
    missing: str
    text: str


@frozen
class Sentence:
    line: int
    printed: str
    # In lower case, with SELF for the creature, and no full stop.
    text: str


@define
class Draft:
    name: str
    line: int
    sheet: Table = Factory(dict)
    abilities: dict[str, Table] = Factory(dict)
    traits: dict[str, Table] = Factory(dict)
    # The top-level entries that it needs.
    resources: dict[str, Table] = Factory(dict)
    remarks: list[Remark] = Factory(list)
    # What its text calls it: "the dragon", "the captain".
    nouns: list[str] = Factory(list)

    @property
    def missing(self) -> list[str]:
        return list(dict.fromkeys(each.missing for each in self.remarks if each.missing))

    def miss(self, name: str, line: int, text: str) -> None:
        self.remarks.append(Remark(line, name, text))

    def doubt(self, line: int, text: str) -> None:
        self.remarks.append(Remark(line, "", text))

    def miss_entry(self, entry: Passage) -> None:
        text = f"{entry.name}. {entry.text}" if entry.name else entry.text
        self.miss(plain_name(entry.name) or f"text among its {entry.section}", entry.line, text)

    def no_bearing(self, name: str) -> None:
        _add(self.sheet.setdefault("about", {}), "no_bearing", name)

    def add(self, key: str, item: str) -> None:
        _add(self.sheet, key, item)

    def skill(self, name: str, value: int) -> bool:
        """False if it has another value already."""
        return bool(self.sheet.setdefault("skills", {}).setdefault(name, value) == value)

    def free_name(self, *names: str) -> str:
        """The first that no ability or trait of its own has."""
        numbered = (f"{names[-1]} no {number}" for number in range(2, 1_000))
        taken = self.abilities.keys() | self.traits.keys()
        return next(each for each in (*names, *numbered) if each not in taken)

    def sentences(self, entry: Passage, end: int | None = None) -> list[Sentence]:
        found, start, text = [], 0, entry.text[:end]
        for stop in (*(each.end() for each in _SENTENCE_END.finditer(text)), len(text)):
            if printed := text[start:stop].strip():
                found.append(Sentence(entry.line_at(start), printed, self._readable(printed)))
            start = stop
        return found

    def _readable(self, printed: str) -> str:
        noun = "|".join(map(re.escape, sorted(self.nouns, key=len, reverse=True)))
        text = printed.lower().rstrip(".: ").replace(" :", ":")
        text = re.sub(rf"\bthe (?:{noun})\b(?! damage)", "SELF", text)
        # One with a name of their own goes without "the".
        text = re.sub(rf"^(?:{noun})\b(?= \w+s\b| can\b)|\b(?:{noun})(?='s )", "SELF", text)
        text = re.sub(r"\b(?:his|her|their)\b", "its", re.sub(r"\b(?:he|she)\b", "it", text))
        return text.replace("SELF' ", "SELF's ").replace("paralysed", "paralyzed")


def _add(table: Table, key: str, item: str) -> None:
    if item not in table.setdefault(key, []):
        table[key].append(item)
