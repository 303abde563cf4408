"""The head of a stat block: its size and type, and the fields down to its challenge rating."""

import re
from fractions import Fraction

from engine.games.fifth.statblocks.blocks import Block
from engine.games.fifth.statblocks.defences import read_defences
from engine.games.fifth.statblocks.dice import AMOUNT, amount, average
from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.passages import Passage
from engine.games.fifth.statblocks.scores import read_scores
from engine.games.fifth.statblocks.words import CREATURE_TYPE, FEET, SIZE, SIZES, STATS, squares

_SKILLS = {
    "athletics": "strength",
    "acrobatics": "dexterity",
    "medicine": "wisdom",
    "stealth": "dexterity",
}
_XP = (
    *(200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000),
    *(11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000),
    *(75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
)
XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(n): xp for n, xp in enumerate(_XP, 1)}
_LONGEST_FIELD = 2_000
_BONUS = r"([-+] ?[0-9]{1,2})\b"
_ASIDE = r"(?: ?\([^()]*\))?"


class HeadError(Exception):
    """The block lacks something without which there is no creature."""

    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


def read_head(draft: Draft, block: Block) -> None:
    fields: dict[str, Passage] = {}
    for field in block.fields:
        if len(field.text) > _LONGEST_FIELD:
            raise HeadError(
                field.line, f"has a line of over {_LONGEST_FIELD:,} letters in its head"
            )
        if field.name in ("resist", "immune", "vulnerable"):
            read_defences(draft, field)
        elif field.name and field.name not in fields:
            fields[field.name] = field
        elif field.name != "gear":
            draft.miss("a line of its head", field.line, field.text)
    for key, label in (("ac", "Armor Class"), ("hp", "Hit Points"), ("scores", "ability scores")):
        if key not in fields:
            raise HeadError(block.name.number, f"has no line for its {label}")
    if not read_scores(draft, fields["scores"]):
        raise HeadError(fields["scores"].line, "needs six ability scores, from STR to CHA")
    if block.kind:
        _kind(draft, block.kind.text.lower())
    else:
        draft.doubt(draft.line, "It has no line for its size and type, so it is taken as Medium.")
    _armour(draft, fields["ac"])
    _hit_points(draft, fields["hp"])
    _challenge(draft, fields.get("cr"), fields.get("proficiency"))
    if "speed" in fields:
        _speed(draft, fields["speed"])
    else:
        draft.doubt(block.name.number, "It has no Speed, so it is given 30 feet.")
    text = {key: field.text.lower() for key, field in fields.items()}
    draft.has_shield |= "shield" in text.get("gear", "")
    _bonuses(draft, text)
    for sense in ("blindsight", "truesight"):
        if sense in text.get("senses", ""):
            draft.add("tags", sense)
    if "saves" in fields:
        rest = re.sub(rf"\b(?:str|dex|con|int|wis|cha)[a-z]* ?{_BONUS}", "", text["saves"])
        if re.search(r"\w", rest):
            draft.miss("saving throws", fields["saves"].line, fields["saves"].text)


def _kind(draft: Draft, text: str) -> None:
    size = re.findall(SIZE, text)[0]
    if kind := re.search(rf"\b({CREATURE_TYPE})s?\b", text.replace("monstrosities", "monstrosity")):
        draft.sheet["type"] = kind[1]
    if SIZES[size] > 1:
        draft.sheet["size"] = SIZES[size]
    if size in ("tiny", "small"):
        draft.add("tags", size)


def _armour(draft: Draft, field: Passage) -> None:
    text = field.text.lower()
    if not (found := re.match(rf"([0-9]{{1,2}})\b({_ASIDE})", text)):
        raise HeadError(field.line, "needs a number for its Armor Class")
    draft.sheet["defence"] = int(found[1])
    draft.has_shield = "shield" in text
    rest = re.sub(rf"initiative:? ?{_BONUS}{_ASIDE}", "", text[found.end() :])
    if re.search(r"\w", rest) or re.search(r"[0-9]{2}", found[2]):
        draft.miss("another armor class", field.line, field.text)


def _hit_points(draft: Draft, field: Passage) -> None:
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", field.text.lower())
    if not (found := re.match(rf"{AMOUNT}(?![0-9d])", text)):
        raise HeadError(field.line, "needs a number from 1 to 9999 for its Hit Points")
    printed = re.match(r"[0-9]+(?![0-9]| ?d)", text)
    draft.sheet["hp"] = int(printed[0]) if printed else average(str(amount(found[0])))
    if draft.sheet["hp"] < 1:
        raise HeadError(field.line, "needs a number from 1 to 9999 for its Hit Points")
    if re.search(r"\w", text[found.end() :]):
        draft.miss("a note on its hit points", field.line, field.text)


def _speed(draft: Draft, field: Passage) -> None:
    way = rf"(?:(walk|fly|swim|climb|burrow)[a-z]* )?([0-9]{{1,3}}) ?{FEET}"
    # Backwards, so that a speed in another form does not replace the first.
    ways = reversed(re.findall(way, field.text.lower()))
    speeds = {kind or "walk": squares(feet) for kind, feet in ways}
    if not speeds:
        draft.miss("speed", field.line, field.text)
        return
    if re.search(r"\w", re.sub(rf"{way}|hover", "", field.text.lower())):
        draft.miss("speed: a special case", field.line, field.text)
    best = max(speeds.get("walk", 0), speeds.get("fly", 0))
    draft.sheet["speed"] = max(best, speeds.get("swim", 0)) if best <= 2 else best


def _challenge(draft: Draft, field: Passage | None, bonus: Passage | None) -> None:
    text = re.sub(
        r",|(?<=[0-9])[ .](?=[0-9]{3}(?: ?xp|;))", "", field.text.lower() if field else ""
    )
    text = re.sub(r"^0?\.(?:125|25|5)\b", lambda share: str(Fraction(share[0])), text)
    found = re.match(r"1/[248]\b|[0-9]{1,2}\b(?![./][0-9])", text)
    cr = found[0] if found and found[0] in XP else None
    if cr:
        xp = re.search(r"xp ([0-9]{1,6})\b|\b([0-9]{1,6}) ?xp", text[len(cr) :])
        draft.sheet["about"] = {"cr": cr, "xp": int(xp[1] or xp[2]) if xp else XP[cr]}
    else:
        draft.doubt(field.line if field else draft.line, "It has no challenge rating, so no XP.")
    text += f" pb {bonus.text}" if bonus else ""
    printed = re.search(r"(?:pb|proficiency bonus):? ?\+ ?([0-9]{1,2})\b", text)
    usual = 2 + max(int(Fraction(cr or 0)) - 1, 0) // 4
    draft.skill("proficiency", int(printed[1]) if printed else usual)


def _bonuses(draft: Draft, text: dict[str, str]) -> None:
    """A sheet holds only what each adds to its ability's modifier."""
    initiative = f"{text['ac']} initiative {text.get('initiative', '')}"
    wanted = [
        *((f"{s}_save", s, rf"\b{s[:3]}[a-z]*", text.get("saves", "")) for s in STATS),
        *((skill, stat, skill, text.get("skills", "")) for skill, stat in _SKILLS.items()),
        ("initiative_bonus", "dexterity", "initiative:?", initiative),
    ]
    for skill, stat, label, where in wanted:
        if found := re.search(rf"{label} ?{_BONUS}", where):
            if more := int(found[1].replace(" ", "")) - draft.sheet["stats"][stat]:
                draft.skill(skill, more)
