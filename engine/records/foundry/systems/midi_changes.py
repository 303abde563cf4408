"""The HP that midi-qol changed, which it lists on a card of its own so that they can be undone."""

import re
from collections.abc import Iterator

from engine.records.foundry.cards import Card
from engine.records.foundry.fields import Fields, fields, items, number, text, whole
from engine.records.foundry.posts import Post, Someone
from engine.records.foundry.systems.dnd5e import HEALING_TYPES
from events.kinds.records import DamageSeen, HealingSeen

NOT_APPLIED = "damage that midi-qol worked out, and left for the GM to apply"
NOT_UPDATED = re.compile("HP not updated", re.IGNORECASE)
MULTIPLIERS = {0: "immune or saved", 0.25: "quarter", 0.5: "half", 2: "double"}


def changes(message: Fields) -> list[Fields]:
    """One for each target."""
    listed = items(fields(message, "flags", "midiqol").get("undoDamage"))
    return [fields(entry, "damageItem") | fields(entry) for entry in listed]


def read(post: Post, message: Fields, card: Card) -> None:
    if NOT_UPDATED.search(card.html):
        post.skipped = NOT_APPLIED
        return
    applied = [(change, seen) for change in changes(message) if (seen := _applied(change))]
    post.seen = tuple(seen for _, seen in applied)
    post.changes = tuple(
        (text(change.get("actorUuid")), whole(change["oldHP"]), seen.amount)
        for change, seen in applied
    )
    post.applies = tuple(seen.rolled for _, seen in applied if seen.rolled is not None)


def _applied(change: Fields) -> DamageSeen | HealingSeen | None:
    before, after = whole(change.get("oldHP")), whole(change.get("newHP"))
    if before is None or after is None:
        return None
    temporary = (whole(change.get("newTempHP")) or 0) - (whole(change.get("oldTempHP")) or 0)
    lost = whole(before - after - min(temporary, 0))
    if lost is None or (change.get("wasHit") is False and not lost and not temporary):
        return None
    target = Someone(f"{text(change.get('tokenUuid'))}.{text(change.get('actorUuid'))}")
    target.token = target.token or text(change.get("tokenId"))
    parts = [
        fields(part)
        for group in items(change.get("damageDetail"))
        for part in (items(group) or [group])
    ]
    rolled, due = _rolled_and_due(change, parts)
    reasons = list(dict.fromkeys(reason for part in parts for reason in _reasons(part)))
    if not reasons and None not in (rolled, due) and rolled != due and temporary <= 0:
        reasons.append("adjusted by midi-qol")
    types = {text(part.get("type")) for part in parts}
    if lost < 0 or (not lost and (temporary > 0 or (types and types <= HEALING_TYPES))):
        if temporary > 0 or "temphp" in types:
            reasons.append("temporary HP")
        if -lost < (due or 0) and types != {"temphp"}:
            reasons.append("at full HP")
        return HealingSeen(
            actor=None, target=target, amount=-lost, rolled=rolled, reasons=tuple(reasons)
        )
    if after <= 0 and lost < (due or rolled or 0):
        reasons.append("no HP left")
    return DamageSeen(
        actor=None,
        target=target,
        amount=lost,
        rolled=rolled,
        reasons=tuple(reasons),
        down=after <= 0 < before,
    )


def _rolled_and_due(change: Fields, parts: list[Fields]) -> tuple[int | None, int | None]:
    """The amount before resistances and saves, and after them."""
    # Later versions, whose parts have a `value`, mean the second by "total".
    is_later = any("value" in part for part in parts)
    keys = ("rawAmount", "totalDamage") if is_later else ("totalDamage", "appliedDamage")
    rolled, due = (number(change.get(key)) for key in keys)
    return None if rolled is None else int(abs(rolled)), None if due is None else int(abs(due))


def _reasons(part: Fields) -> Iterator[str]:
    multiplier = number(part.get("damageMultiplier"))
    if multiplier is not None and abs(multiplier) != 1:
        yield MULTIPLIERS.get(abs(multiplier), "multiplied")
    if number(part.get("DR")):
        yield "damage reduction"
