"""A creature as it is being read, with all that could not be."""

import re
from itertools import chain, count

from attrs import Factory, define, frozen

from engine import limits
from engine.games.fifth.statblocks.passages import OTHER_TEXT, Passage
from engine.games.fifth.statblocks.words import plain_name
from engine.names import owned
from engine.scenario.contents import Contents
from engine.scenario.entries import Table

_LONGEST_SENTENCE = 500
_LONGEST_REMARK = 1_000
# An ability's name is also a tag of it, and these mean something already.
_RESERVED = {
    *("melee", "ranged", "weapon", "spell", "magical", "legendary", "attack", "damage", "area"),
    *("heal", "bonus", "half", "slot", "cantrip", "use", "move", "reactions", "everything"),
    *("dash", "disengage", "dodge", "help", "ready", "stand", "escape", "stabilize"),
}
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
    library: Contents
    sheet: Table = Factory(dict)
    abilities: dict[str, Table] = Factory(dict)
    traits: dict[str, Table] = Factory(dict)
    # The top-level entries that it needs.
    resources: dict[str, Table] = Factory(dict)
    remarks: list[Remark] = Factory(list)
    # Whether any of its abilities is a spell.
    casts: bool = False
    has_shield: bool = False
    # What its text calls it: "the dragon", "the captain".
    nouns: list[str] = Factory(list)

    @property
    def missing(self) -> list[str]:
        return list(dict.fromkeys(each.missing for each in self.remarks if each.missing))

    def miss(self, name: str, line: int, text: str) -> None:
        self.remarks.append(Remark(line, name, text[:_LONGEST_REMARK]))

    def doubt(self, line: int, text: str) -> None:
        self.remarks.append(Remark(line, "", text[:200]))

    def miss_entry(self, entry: Passage) -> None:
        name = f"{entry.name} ({entry.note})" if entry.note else entry.name
        place = OTHER_TEXT if entry.section == OTHER_TEXT else f"text among its {entry.section}"
        text = f"{name}. {entry.text}" if name else entry.text
        self.miss(plain_name(entry.name) or place, entry.line, text)

    def no_bearing(self, name: str) -> None:
        _add(self.sheet.setdefault("about", {}), "no_bearing", name)

    def add(self, key: str, item: str) -> None:
        _add(self.sheet, key, item)

    def skill(self, name: str, value: int) -> bool:
        """False if it has another value already."""
        return bool(self.sheet.setdefault("skills", {}).setdefault(name, value) == value)

    def fitted(self, name: str, spare: int = 0) -> str:
        """Short enough for an ability of its own, and with nothing that a routine would misread."""
        room = limits.NAME_LENGTH - len(owned("", self.name)) - spare
        name = re.sub(r"^[0-9 '-]+", "", name.replace(" or ", " "))[:room].rstrip(" '-")
        return f"own {name}".strip() if not name or name in _RESERVED else name

    def free_name(self, *names: str) -> str:
        """The first that no ability or trait of its own has."""
        numbered = (f"{self.fitted(names[-1], 5)} {number}" for number in count(2))
        taken = self.abilities.keys() | self.traits.keys()
        return next(each for each in chain(map(self.fitted, names), numbered) if each not in taken)

    def sentences(self, entry: Passage, end: int | None = None) -> list[Sentence]:
        found, start, text = [], 0, entry.text[:end]
        for stop in (*(each.end() for each in _SENTENCE_END.finditer(text)), len(text)):
            if printed := text[start:stop].strip():
                found.append(Sentence(entry.line_at(start), printed, self._readable(printed)))
            start = stop
        return found

    def _readable(self, printed: str) -> str:
        if len(printed) > _LONGEST_SENTENCE:
            # No pattern fits this, so that none can take long.
            return "?"
        noun = "|".join(map(re.escape, sorted(self.nouns, key=len, reverse=True)))
        text = printed.lower().rstrip(".: ").replace(" :", ":").replace("cannot", "can't")
        text = re.sub(rf"\bthe (?:{noun})\b(?! damage)", "SELF", text)
        # One with a name of their own goes without "the".
        text = re.sub(
            rf"^(?:{noun})\b(?= \w+s\b| can\b)|(?:^|(?<=of ))(?:{noun})(?='s )", "SELF", text
        )
        text = re.sub(r"\b(?:his|her|their)\b", "its", re.sub(r"\b(?:he|she)\b", "it", text))
        return text.replace("SELF' ", "SELF's ").replace("paralysed", "paralyzed")


def _add(table: Table, key: str, item: str) -> None:
    if item not in table.setdefault(key, []):
        table[key].append(item)
