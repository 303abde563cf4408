"""The rolls in one message of the markup."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Element

from engine.records.formulas import whole_number, without_labels
from engine.records.roll20.cards import DAMAGES, KNOWN, Card, Harm
from engine.records.roll20.throws import (
    UNREADABLE,
    Throw,
    UnreadableRollError,
    die_of,
    throw_of,
)
from events.kinds.records import Die, RollSeen

_TEMPLATE = "sheet-rolltemplate-"
_SIZE = re.compile(r"(?:^| )d([0-9]{1,9})(?: |$)")
_TERM = re.compile(
    r"(?<![a-z0-9])(?P<count>[0-9]*+)(?:d(?P<sides>[0-9]{1,9}|f|(?=\())|t(?![a-z]))", re.IGNORECASE
)
_FACE = re.compile(r"<span\b([^<>]{0,50}basicdiceroll[^<>]{0,200})>([^<>]*)</span>")
_HARM = frozenset({"sheet-damage", "sheet-damagetemplate", "sheet-dmgcontainer"})
_PROSE = frozenset({"sheet-desc", "sheet-description", "sheet-label", "sheet-savedc"})


def classes_of(element: Element) -> list[str]:
    return (element.get("class") or "").split()


def all_of(element: Element, name: str) -> Iterator[Element]:
    return (each for each in element.iter("div", "span") if name in classes_of(each))


def first_of(element: Element, name: str) -> Element | None:
    return next(all_of(element, name), None)


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def rolls_in(message: Element, actor: str) -> list[RollSeen]:
    typed = [_typed(message)] if first_of(message, "diceroll") is not None else []
    inline = list(all_of(message, "inlinerollresult"))
    rolls = [throw.seen(actor) for throw in typed if throw.dice]
    return rolls + _card(message, inline).rolls(actor) if inline else rolls


def _typed(message: Element) -> Throw:
    groups: dict[Element | None, list[Die]] = {}
    for die in all_of(message, "diceroll"):
        # Fate dice and rollable tables have no size.
        if (size := _SIZE.search(die.get("class") or "")) and int(size[1]):
            face = whole_number(text_of(first_of(die, "didroll")))
            is_dropped = "dropped" in _setting(die)
            groups.setdefault(die.getparent(), []).append(
                die_of(int(size[1]), face, dropped=is_dropped)
            )
    written = text_of(first_of(message, "formula")).partition("rolling ")[2]
    total = whole_number(text_of(first_of(message, "rolled")))
    return throw_of(written, list(groups.values()), total)


def _inline(element: Element) -> Throw:
    """Its tooltip is "Rolling 1d20+3[STR] = (<span class=basicdiceroll>12</span>)+3"."""
    # A tooltip that has been shown is moved to another attribute.
    tip = element.get("title") or element.get("original-title") or ""
    written, _, shown = tip.partition("Rolling ")[2].rpartition(" = ")
    runs = [faces for run in re.split(r"[()]", shown) if (faces := _FACE.findall(run))]
    terms = _TERM.finditer(without_labels(written))
    sizes = [term["sides"] or "" for term in terms if term["count"] != "0"]
    if len(sizes) != len(runs):
        if runs and len(set(sizes)) != 1:
            raise UnreadableRollError(UNREADABLE)
        sizes = sizes[:1] * len(runs)
    groups = [
        [die_of(int(size), whole_number(face), dropped="dropped" in marks) for marks, face in run]
        for size, run in zip(sizes, runs, strict=True)
        if size.isdigit() and int(size)
    ]
    return throw_of(written, groups, whole_number(text_of(element)))


def _card(message: Element, inline: list[Element]) -> Card:
    names = (name for div in message.iter("div") for name in classes_of(div))
    template = next((name for name in names if name.startswith(_TEMPLATE)), "")
    card = Card(template.removeprefix(_TEMPLATE).lower())
    if card.template not in KNOWN:
        card.others = [_inline(element) for element in inline]
        return card
    card.title = _title(message)
    if card.template == "npc":
        card.kind = text_of(first_of(message, "sheet-translated"))
    greyed, bonuses = [], set()
    for element in inline:
        throw, setting = _inline(element), _setting(element)
        if not _PROSE.isdisjoint(setting):
            card.others.append(throw)
        elif card.template in DAMAGES or not _HARM.isdisjoint(setting):
            card.harms.append(Harm(throw, _kind_of_harm(element)))
        elif throw.dice and (not card.tries or (len(card.tries) == 1 and throw.has_d20)):
            card.tries.append(throw)
            greyed.append("sheet-grey" in setting)
        # A bonus such as 1d4 is thrown once, and shown beside each of the two d20s.
        elif throw.has_d20 or len(card.tries) < 2 or throw not in bonuses:
            bonuses.add(throw)
            card.others.append(throw)
    if greyed.count(False) == 1:
        card.counted = greyed.index(False)
        card.is_critical = card.tries[card.counted].is_critical
    if card.template in DAMAGES:
        # Only a critical hit puts a second roll in a cell of damage.
        cells = all_of(message, "sheet-damage")
        card.is_critical = any(len(list(all_of(cell, "inlinerollresult"))) > 1 for cell in cells)
    return card


def _title(message: Element) -> str:
    """A card that asks for a save has a label for that too."""
    for label in (*all_of(message, "sheet-label"), *all_of(message, "sheet-header")):
        if "sheet-save" not in _setting(label):
            return text_of(label)
    return ""


def _setting(element: Element) -> set[str]:
    """The classes of the element, and of all that it lies in."""
    return {name for each in (element, *element.iterancestors()) for name in classes_of(each)}


def _kind_of_harm(element: Element) -> str:
    return text_of(first_of(next(element.iterancestors("div"), element), "sheet-sublabel"))
