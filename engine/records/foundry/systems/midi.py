"""What the midi-qol module adds to dnd5e: one card for an attack, its damage and its saves."""

import re
from collections.abc import Iterator

import attrs

from engine.records.foundry.cards import SAVE_SUMMARY, Card, Element, classes, within, words
from engine.records.foundry.fields import Fields, fields, items, text, texts, whole
from engine.records.foundry.posts import Dealt, Post, Someone
from engine.records.foundry.rolls import Throw
from engine.records.foundry.systems import dnd5e
from engine.records.foundry.systems.dnd5e import Target
from events.kinds.records import (
    Observation,
    OutcomeSeen,
    Purpose,
    Result,
    RollSeen,
)

TARGET_NAME = "midi-qol-target-name"
DAMAGE_KINDS = ("DamageRoll", "damage", "other", "bonus")
NUMBER = re.compile(r"-?[0-9]{1,9}")


def is_action(message: Fields, card: Card) -> bool:
    return "midi-qol-attack-roll" in card.html or (
        fields(message, "flags", "dnd5e", "roll").get("type") == "midi"
    )


def read_action(post: Post, message: Fields, card: Card, throws: list[Throw]) -> None:
    flags, label = fields(message, "flags", "midi-qol"), card.item_name()
    aimed_at = _targets(message, flags, card)
    types = {text(fields(part).get("type")) for part in items(flags.get("damageDetail"))}
    heals = bool(types) and types <= dnd5e.HEALING_TYPES
    seen: list[Observation] = []
    dealt: list[RollSeen] = []
    has_attacked = False
    for throw in throws:
        purpose = _purpose(throw, heals=heals, has_attacked=has_attacked)
        roll = dnd5e.roll_seen(throw, post.speaker, purpose, label)
        if flags.get("isCritical") is True and (purpose == "attack" or throw.kind == "damage"):
            roll = attrs.evolve(roll, critical=True)
        seen.append(roll)
        if purpose == "attack":
            has_attacked = True
            seen += dnd5e.outcomes(roll, throw, aimed_at)
        elif purpose != "other":
            dealt.append(roll)
    post.seen = tuple(seen)
    post.saves = tuple(_saves(flags, card, label))
    post.mentions = tuple(target.who for target in aimed_at)
    post.secret |= flags.get("GMOnlyAttackRoll") is True
    if dealt and not (aimed_at and has_attacked and flags.get("isHit") is False):
        tokens = tuple(target.who.token for target in aimed_at)
        if (total := whole(sum(roll.amount or 0 for roll in dealt))) is not None:
            post.dealt = Dealt(total, label, tokens if all(tokens) else ())


def _purpose(throw: Throw, *, heals: bool, has_attacked: bool) -> Purpose:
    if throw.kind in DAMAGE_KINDS:
        return "healing" if heals else "damage"
    return "attack" if throw.kind in ("D20Roll", "attack") and not has_attacked else "other"


def _targets(message: Fields, flags: Fields, card: Card) -> list[Target]:
    listed = dnd5e.targets(message)
    rows = {
        name.get("id", ""): name
        for display in card.all("midi-qol-hits-display")
        for name in reversed(within(display, TARGET_NAME))
    }
    aimed_at = [Someone(uuid).token for uuid in texts(flags.get("targetUuids"))]
    tokens = [token for token in aimed_at or list(rows)[::-1] if token]
    hit = {Someone(uuid).token for uuid in texts(flags.get("hitTargetUuids"))}
    found = []
    for token in tokens:
        row = rows.get(token)
        name = "" if row is None else words(row)
        same = [one for one in listed if one.who.token == token] or [
            one for one in listed if one.who == name or len(listed) == len(tokens) == 1
        ]
        armor_class = same[0].armor_class if len(same) == 1 else None
        is_hit, shown_class = (None, None) if row is None else _shown_hit(row)
        if token in hit:
            is_hit = True
        elif is_hit is None and aimed_at and isinstance(flags.get("isHit"), bool):
            if hit or len(tokens) == 1 or not flags["isHit"]:
                is_hit = not hit and flags["isHit"]
        who = Someone(f"Token.{token}", name or (same[0].who if same else ""))
        found.append(Target(who, shown_class or armor_class, _result(is_hit, flags)))
    return found or listed


def _shown_hit(name: Element) -> tuple[bool | None, int | None]:
    """A row's verdict, and its AC, which takes in cover and reactions as the flags do not."""
    for row in name.iterancestors():
        marks = classes(row)
        if "target" in marks:
            shown = [words(part) for part in within(row, "midi-qol-hit-class") if part is not row]
            is_hit = "hit" in marks if "hit" in marks or "miss" in marks else None
            return is_hit, whole(shown[0]) if shown else None
        if "midi-qol-flex-container" in marks:
            verdict = next(map(words, row.iter("strong")), "")
            return {"hits": True, "misses": False}.get(verdict), None
    return None, None


def _result(is_hit: bool | None, flags: Fields) -> Result | None:
    if is_hit is None:
        return None
    if is_hit:
        return "critical success" if flags.get("isCritical") is True else "success"
    return "critical failure" if flags.get("isFumble") is True else "failure"


def _saves(flags: Fields, card: Card, label: str | None) -> Iterator[OutcomeSeen]:
    verdicts: dict[str, Result] = {}
    for uuid in texts(flags.get("saveUuids")):
        verdicts[Someone(uuid).token] = "success"
    for uuid in texts(flags.get("failedSaveUuids")):
        verdicts[Someone(uuid).token] = "failure"
    if not verdicts:
        return
    needs = next(map(_first_number, card.all("midi-qol-saveDC")), None)
    for summary in card.all(SAVE_SUMMARY)[:1]:
        for name in within(summary, TARGET_NAME):
            token = name.get("id", "")
            if result := verdicts.pop(token, None):
                yield OutcomeSeen(
                    actor=Someone(f"Token.{token}", words(name)),
                    purpose="save",
                    label=label,
                    amount=_save_total(name),
                    needs=needs,
                    result=result,
                )


def _save_total(name: Element) -> int | None:
    for row in name.iterancestors():
        if "midi-qol-flex-container" in classes(row) or "target" in classes(row):
            return next(map(_first_number, within(row, "midi-qol-save-total")), None)
    return None


def _first_number(element: Element) -> int | None:
    found = NUMBER.search(" ".join(map(str, element.itertext())))
    return int(found[0]) if found else None
