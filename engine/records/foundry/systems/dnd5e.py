"""What the dnd5e system says of a roll: its purpose, its label, and what it was set against."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.records.foundry.cards import Card, words
from engine.records.foundry.fields import Fields, fields, items, text, whole
from engine.records.foundry.posts import Post, Someone
from engine.records.foundry.rolls import Throw
from events.kinds.records import Observation, OutcomeSeen, Purpose, Result, RollSeen

PURPOSES: dict[str, Purpose] = {
    "attack": "attack",
    "damage": "damage",
    "healing": "healing",
    "hitDie": "healing",
    "save": "save",
    "concentration": "save",
    "death": "death save",
    "ability": "check",
    "check": "check",
    "skill": "check",
    "tool": "check",
    "initiative": "initiative",
}
# Early versions set no flags, and say it only in their English headings.
HEADINGS: dict[str, Purpose] = {
    " rolls for Initiative!": "initiative",
    " - Attack Roll": "attack",
    " - Damage Roll": "damage",
    " - Healing Roll": "healing",
    "Death Saving Throw": "death save",
    " Saving Throw": "save",
    " Skill Check": "check",
    " Ability Check": "check",
}
NAMES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
    "acr": "Acrobatics",
    "ani": "Animal Handling",
    "arc": "Arcana",
    "ath": "Athletics",
    "dec": "Deception",
    "his": "History",
    "ins": "Insight",
    "itm": "Intimidation",
    "inv": "Investigation",
    "med": "Medicine",
    "nat": "Nature",
    "prc": "Perception",
    "prf": "Performance",
    "per": "Persuasion",
    "rel": "Religion",
    "slt": "Sleight of Hand",
    "ste": "Stealth",
    "sur": "Survival",
    "hitDie": "Hit die",
    "concentration": "Concentration",
}
HEALING_TYPES = frozenset(("healing", "temphp"))
ITEM_HEADING = re.compile(r"([^<>]{1,200}) - [^<>]*")


class Target(NamedTuple):
    who: Someone
    armor_class: int | None = None
    result: Result | None = None


def read(post: Post, message: Fields, card: Card, throws: list[Throw]) -> None:
    """Also reads a roll of no system, for which it finds no purpose."""
    flags, flavor = fields(message, "flags", "dnd5e"), text(message.get("flavor"))
    purpose = _purpose(message, flavor)
    label = _label(message, flavor, purpose)
    seen: list[Observation] = []
    for throw in throws:
        if throw.kind == "inline":
            seen.append(throw.seen(post.speaker, "other"))
            continue
        roll = roll_seen(throw, post.speaker, purpose, label)
        if "(Critical" in flavor and roll.purpose == "damage":
            roll = throw.seen(post.speaker, "damage", label, critical=True)
        seen += [roll, *outcomes(roll, throw, targets(message))]
    post.seen = tuple(seen)
    post.item = text(fields(flags, "roll").get("itemId"))
    if not throws and "Healing" in card.html:
        _note_healing_item(post, card)


def roll_seen(throw: Throw, actor: str, purpose: Purpose, label: str | None) -> RollSeen:
    types = throw.flavors | {text(throw.options.get("type"))}
    if throw.kind == "DamageRoll" and purpose != "healing":
        purpose = "damage"
    if purpose == "damage" and types & HEALING_TYPES:
        purpose = "healing"
    critical = False
    if purpose == "attack":
        least = whole(throw.options.get("critical", throw.options.get("criticalSuccess")))
        critical = least is not None and (throw.natural or 0) >= least
    elif purpose == "damage":
        critical = True in (throw.options.get("critical"), throw.options.get("isCritical"))
    return throw.seen(actor, purpose, label, critical=critical)


def targets(message: Fields) -> list[Target]:
    listed = fields(message, "flags", "dnd5e").get("targets")
    return [
        Target(
            Someone(text(target.get("uuid") or target.get("token")), text(target.get("name"))),
            whole(target.get("ac")),
        )
        for target in map(fields, items(listed or fields(message, "system").get("targets")))
    ]


def outcomes(roll: RollSeen, throw: Throw, aimed_at: list[Target]) -> Iterator[OutcomeSeen]:
    def outcome(target: str | None, needs: int | None, result: Result | None) -> OutcomeSeen:
        return OutcomeSeen(
            actor=roll.actor,
            target=target,
            purpose=roll.purpose,
            label=roll.label,
            amount=roll.amount,
            natural=throw.natural,
            needs=needs,
            result=result,
        )

    needs = whole(throw.options.get("targetValue", throw.options.get("target")))
    if roll.purpose == "attack" and aimed_at:
        yield from (outcome(*target) for target in aimed_at)
    elif needs is not None and roll.purpose in ("attack", "save", "death save", "check"):
        success = throw.options.get("success")
        result: Result = "success" if success else "failure"
        yield outcome(None, needs, result if isinstance(success, bool) else None)


def _purpose(message: Fields, flavor: str) -> Purpose:
    if fields(message, "flags", "core").get("initiativeRoll"):
        return "initiative"
    # From dnd5e 6, the message's own type says it.
    kind = text(fields(message, "flags", "dnd5e", "roll").get("type")) or text(message.get("type"))
    by_heading = next((purpose for ending, purpose in HEADINGS.items() if ending in flavor), None)
    purpose = PURPOSES.get(kind) or by_heading or "other"
    if purpose == "damage" and (by_heading == "healing" or "(Healing" in flavor):
        return "healing"
    return purpose


def _label(message: Fields, flavor: str, purpose: Purpose) -> str | None:
    roll = fields(message, "flags", "dnd5e", "roll")
    for key in ("skillId", "type", "abilityId", "ability"):
        if purpose != "attack" and (name := NAMES.get(text(roll.get(key)))):
            return name
    if name := text(fields(message, "system", "item").get("name")):
        return name
    # Only the flag shows that the system wrote this heading, and not a person.
    if roll.get("type") in ("attack", "damage", "healing", "tool"):
        if heading := ITEM_HEADING.fullmatch(flavor):
            return heading[1]
    return None


def _note_healing_item(post: Post, card: Card) -> None:
    """Early versions call a roll to heal "damage". Only the button on the item's card differs."""
    for item in card.all("item-card")[:1]:
        buttons = (
            button for button in item.iter("button") if button.get("data-action") == "damage"
        )
        if "Healing" in map(words, buttons):
            post.item, post.item_heals = item.get("data-item-id", ""), True
