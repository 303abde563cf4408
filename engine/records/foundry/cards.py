"""Reads the HTML of a message: the rolls that it shows, and the item on its card."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from urllib.parse import unquote

import attrs
from lxml import etree

from engine.records import limits
from engine.records.formulas import notation_of, read_formula
from engine.records.foundry.fields import whole
from engine.records.foundry.rolls import (
    COUNTING,
    IMPOSSIBLE,
    TOO_LARGE,
    UNNUMBERED,
    Throw,
    die,
    read_throw,
)
from events.kinds.records import Die

Element = etree._Element

# It repeats rolls that have messages of their own.
SAVE_SUMMARY = "midi-qol-saves-display"
# The part of a card that says what its roll is for.
SECTION = re.compile(r"midi-qol-(attack|damage|other|bonus)(?:-damage)?-roll|reroll-(discard)")
DIE_CLASS = re.compile(r"d([0-9]{1,9})")


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def within(element: Element, name: str) -> list[Element]:
    return [inner for inner in element.iter(etree.Element) if name in classes(inner)]


def words(element: Element) -> str:
    return " ".join(etree.tostring(element, method="text", encoding=str, with_tail=False).split())


def words_in(element: Element, name: str) -> str:
    return next(map(words, within(element, name)), "")


class Card:
    """HTML that is parsed only if it has a class that is asked for."""

    def __init__(self, html: str) -> None:
        self.html = html

    def all(self, name: str) -> list[Element]:
        return self._by_class.get(name, []) if name in self.html else []

    @cached_property
    def _by_class(self) -> dict[str, list[Element]]:
        root = etree.fromstring(self.html.encode(), etree.HTMLParser(encoding="utf-8"))
        found: dict[str, list[Element]] = {}
        for element in () if root is None else root.iter(etree.Element):
            for name in classes(element):
                found.setdefault(name, []).append(element)
        return found

    def item_name(self) -> str | None:
        for header in self.all("card-header")[:1]:
            names = within(header, "item-name") or within(header, "title")
            return next(map(words, names), None) or None
        return None

    def inline_throws(self) -> Iterator[Throw]:
        for link in self.all("inline-result"):
            if stored := link.get("data-roll"):
                throw = read_throw(unquote(stored))
                if throw.dice:
                    yield attrs.evolve(throw, kind="inline")

    def shown_throws(self) -> list[Throw]:
        blocks: dict[Element, list[Element]] = {block: [] for block in self.all("dice-roll")}
        for face in self.all("roll") if "<li" in self.html else ():
            if face.tag == "li":
                parents = list(face.iterancestors())
                block = next((parent for parent in parents if parent in blocks), parents[0])
                blocks.setdefault(block, []).append(face)
        throws = []
        for block, faces in blocks.items():
            around = " ".join(part.get("class", "") for part in (block, *block.iterancestors()))
            if SAVE_SUMMARY not in around and (faces or SECTION.search(around)):
                throws.append(_shown_throw(block, faces, around))
        return throws


def without_copies(shown: Sequence[Throw], stored: Sequence[Throw]) -> list[Throw]:
    """Those of a card's rolls that the message does not also store."""
    if not stored:
        return list(shown)
    each = [_faces(throw) for throw in stored]
    together, totals = sum(each, Counter()), {throw.total for throw in stored}

    def is_copy(throw: Throw) -> bool:
        faces = _faces(throw)
        if not faces:
            return throw.total in totals
        return faces <= together or any(one and one <= faces for one in each)

    return [throw for throw in shown if throw.kind == "discard" or not is_copy(throw)]


def _faces(throw: Throw) -> Counter[tuple[int, int | None]]:
    return Counter((die.sides, die.face) for die in throw.dice)


def _shown_throw(block: Element, faces: list[Element], around: str) -> Throw:
    dice, skipped = [], None
    for element in faces:
        marks, face = classes(element), whole(words(element))
        sides = next((int(found[1]) for found in map(DIE_CLASS.fullmatch, marks) if found), None)
        if sides is None or "fatedie" in marks or "coin" in marks:
            skipped = UNNUMBERED
        elif sides > limits.SIDES or len(faces) > limits.DICE_IN_A_ROLL:
            return Throw(skipped=TOO_LARGE)
        elif face is None or not 1 <= face <= sides:
            skipped = IMPOSSIBLE
        else:
            dice.append(die(sides, face, "discarded" not in marks and "rerolled" not in marks))
    written = words_in(block, "dice-formula")
    formula = notation_of(written)
    signed, modifier = _as_sum(formula, dice) if formula and not skipped else (dice, None)
    section = SECTION.search(around)
    flavors = [*re.findall(r"\[(\w+)\]", written), *map(words, within(block, "part-flavor"))]
    return Throw(
        formula=formula,
        dice=tuple(signed),
        modifier=modifier,
        total=whole(words_in(block, "dice-total")),
        kind=section[1] or section[2] if section else "",
        flavors=frozenset(flavor.lower() for flavor in flavors),
        skipped=skipped,
    )


def _as_sum(formula: str, dice: list[Die]) -> tuple[list[Die], int | None]:
    """The dice with their signs, and the modifier, if the formula only adds and subtracts."""
    if re.search("[0-9](min|max)", formula):
        # A die that was raised or lowered is shown as if it had been rolled again.
        only_so = not re.search("[0-9](r|k|d[hl])", formula)
        return [
            one if one.kept else die(one.sides, one.face, only_so or None) for one in dice
        ], None
    read = read_formula(formula)
    if read is None or COUNTING.search(formula):
        return dice, None
    expected = read.unseen_dice()
    if [one.sides for one in expected] != [one.sides for one in dice]:
        return dice, None
    pairs = zip(dice, expected, strict=True)
    return [die(one.sides, one.face, one.kept, to.subtracted) for one, to in pairs], read.modifier
