"""What the pf2e system says: checks with their degrees of success, rounds, and HP changed."""

import re

import attrs

from engine.records.foundry.cards import Card, within, words
from engine.records.foundry.fields import Fields, fields, items, parsed, text, texts, whole
from engine.records.foundry.posts import Dealt, Post, Someone
from engine.records.foundry.rolls import Throw, die
from events.kinds.records import (
    DamageSeen,
    HealingSeen,
    Observation,
    OutcomeSeen,
    Purpose,
    Result,
    RoundSeen,
)

TAKEN_BACK = "damage or healing that was taken back"
NO_AMOUNT = "damage or healing with no record of the HP that changed"
PURPOSES: dict[str, Purpose] = {
    "attack-roll": "attack",
    "spell-attack-roll": "attack",
    "damage-roll": "damage",
    "saving-throw": "save",
    "skill-check": "check",
    "perception-check": "check",
    "counteract-check": "check",
    "flat-check": "check",
    "check": "check",
    "initiative": "initiative",
}
RESULTS: dict[str, Result] = {
    "criticalSuccess": "critical success",
    "success": "success",
    "failure": "failure",
    "criticalFailure": "critical failure",
}
ADJUSTMENTS = {"resistance": "resisted", "weakness": "weakness", "immunity": "immune"}
SLUG = re.compile(r"[a-z0-9-]{1,80}")
NUMBER = re.compile(r"\b[0-9]{1,9}\b")


def is_its_own(message: Fields, throws: list[Throw]) -> bool:
    flags = fields(message, "flags", "pf2e")
    return bool(flags.get("context") or flags.get("appliedDamage")) or any(
        throw.kind == "DamageRoll" and (throw.formula or "").startswith("{") for throw in throws
    )


def read(post: Post, message: Fields, card: Card, throws: list[Throw]) -> None:
    flags = fields(message, "flags", "pf2e")
    context = fields(flags, "context")
    post.item = text(fields(flags, "origin").get("uuid"))
    if context.get("type") == "damage-taken" or flags.get("appliedDamage"):
        _read_applied(post, flags, card)
        post.seen += tuple(throw.seen(post.speaker, "other") for throw in throws)
        return
    options = texts(context.get("options"))
    purpose = PURPOSES.get(text(context.get("type")), "other")
    if fields(message, "flags", "core").get("initiativeRoll"):
        purpose = "initiative"
    elif "check:statistic:recovery" in options or "dying-recovery" in texts(context.get("domains")):
        purpose = "death save"
    label = _label(flags, options, purpose)
    seen = _round(post, options, purpose)
    for throw in _with_discards(throws):
        if throw.kind == "inline":
            seen.append(throw.seen(post.speaker, "other"))
        elif throw.kind == "DamageRoll" or purpose == "damage":
            seen += _damage(post, throw, context, label)
        else:
            seen += _check(post, throw, message, purpose, label)
    post.seen = tuple(seen)


def _option(options: list[str], prefix: str) -> str:
    values = (option.removeprefix(prefix) for option in options if option.startswith(prefix))
    return next(filter(SLUG.fullmatch, values), "")


def _label(flags: Fields, options: list[str], purpose: Purpose) -> str | None:
    """From slugs and the strike's name. A check's title may have been typed, so it is not used."""
    if purpose in ("attack", "damage"):
        context = fields(flags, "context")
        if name := text(fields(flags, "strike").get("name")):
            return name
        if context.get("action") == "strike":
            if name := text(context.get("title")).partition(": ")[2]:
                return name
        slug = _option(options, "item:slug:")
    else:
        slug = _option(options, "check:statistic:base:") or _option(options, "check:statistic:")
    return slug.replace("-", " ").title() or None


def _round(post: Post, options: list[str], purpose: Purpose) -> list[Observation]:
    round = whole(_option(options, "encounter:round:"))
    has_turn = "self:participant:own-turn" in options
    # A tracker is often left open after a fight, so a check out of turn shows no round.
    if round is None or round < 1 or not (has_turn or purpose in ("attack", "damage", "save")):
        return []
    if has_turn:
        post.own_turn = (round, whole(_option(options, "encounter:turn:")))
    return [RoundSeen(round=round)]


def _with_discards(throws: list[Throw]) -> list[Throw]:
    """A re-roll deletes the first roll's message, and shows the die that lost on its own card."""
    rolls = [throw for throw in throws if throw.kind != "discard"]
    lost = [
        die(one.sides, one.face, False) for t in throws if t.kind == "discard" for one in t.dice
    ]
    if not (lost and rolls):
        return throws
    return [attrs.evolve(rolls[0], dice=(*lost, *rolls[0].dice)), *rolls[1:]]


def _damage(post: Post, throw: Throw, context: Fields, label: str | None) -> list[Observation]:
    if throw.options.get("splashOnly"):
        # It repeats a part of the roll before it.
        post.dealt = post.dealt and post.dealt._replace(splash=throw.total)
        return []
    heals = "healing" in throw.flavors and "damage" not in throw.flavors
    if "persistent" in throw.flavors or (throw.modifier or 0) < 0:
        # Persistent damage is left out of the total, and other damage is raised to 1.
        throw = attrs.evolve(throw, modifier=None)
    if post.dealt is None and throw.total is not None:
        post.dealt = Dealt(throw.total, label)
    critical = context.get("outcome") == "criticalSuccess" and context.get("sourceType") != "save"
    return [throw.seen(post.speaker, "healing" if heals else "damage", label, critical=critical)]


def _check(
    post: Post, throw: Throw, message: Fields, purpose: Purpose, label: str | None
) -> list[Observation]:
    context = fields(message, "flags", "pf2e", "context")
    result, needs = RESULTS.get(text(context.get("outcome"))), fields(context, "dc").get("value")
    critical = purpose == "attack" and result == "critical success"
    roll = throw.seen(post.speaker, purpose, label, critical=critical)
    # The target of a save is the one who rolls it.
    target = None if purpose == "save" else _target(fields(context, "target"), message)
    if result is None and whole(needs) is None and (target is None or purpose != "attack"):
        return [roll]
    outcome = OutcomeSeen(
        actor=post.speaker,
        target=target,
        purpose=purpose,
        label=label,
        amount=throw.total,
        natural=throw.natural,
        needs=whole(needs),
        result=result,
        adjusted=RESULTS.get(text(context.get("unadjustedOutcome")), result) != result,
    )
    return [roll, outcome]


def _target(target: Fields, message: Fields) -> Someone | None:
    if not target:
        return None
    name = ""
    for line in Card(text(message.get("flavor"))).all("target-dc")[:1]:
        name = next(map(words, line.iter("span")), "").partition(": ")[2]
    return Someone(f"{text(target.get('token'))}.{text(target.get('actor'))}", name)


def _read_applied(post: Post, flags: Fields, card: Card) -> None:
    """The speaker of such a message is the one whose HP changed."""
    applied = fields(flags, "appliedDamage")
    stated, is_destroyed = _statement(card)
    if applied.get("isReverted") or (stated and not applied):
        post.skipped = TAKEN_BACK if applied else NO_AMOUNT
        return
    updates = map(fields, items(applied.get("updates")))
    each = (whole(one.get("value")) or 0 for one in updates if ".hp." in text(one.get("path")))
    lost = whole(sum(each)) or 0
    adjustments = _adjustments(card)
    reasons = [ADJUSTMENTS.get(text(one.get("category")), "adjusted") for one in adjustments]
    reasons = list(dict.fromkeys(reasons)) + ["shield block"] * bool(applied.get("shield"))
    adjusted = sum(whole(one.get("adjustment")) or 0 for one in adjustments)
    post.applies = tuple(amount - adjusted for amount in (*stated, abs(lost)))
    origin = text(fields(flags, "origin").get("actor")) or post.item
    actor = Someone(origin) if origin else None
    # It states the whole amount, and records only as much as the HP had room for.
    is_capped = len(stated) == 1 and stated[0] > abs(lost) and not applied.get("shield")
    if applied.get("isHealing") or lost < 0 or (not applied and "full health" in card.html):
        reasons += ["at full HP"] * (is_capped or not applied)
        post.seen = (
            HealingSeen(actor=actor, target=post.speaker, amount=abs(lost), reasons=tuple(reasons)),
        )
    else:
        post.seen = (
            DamageSeen(
                actor=actor,
                target=post.speaker,
                amount=lost,
                reasons=(*reasons, *["no HP left"] * is_capped),
                down=lost > 0 and (is_capped or is_destroyed),
            ),
        )


def _adjustments(card: Card) -> list[Fields]:
    """Immunities, weaknesses and resistances, which are a JSON list in an attribute."""
    lists = (parsed(f'{{"all": {note.get("data-applications")}}}') for note in card.all("iwr"))
    found = (fields(one) for listed in lists for one in items(fields(listed).get("all")))
    return [one for one in found if not one.get("ignored")]


def _statement(card: Card) -> tuple[list[int], bool]:
    """The numbers in the system's sentence, and whether it says that the target is destroyed."""
    for statement in card.all("statements")[:1]:
        sentence = words(statement)
        for name in within(statement, "target-name"):
            sentence = sentence.replace(words(name), "", 1)
        return list(map(int, NUMBER.findall(sentence))), "They are destroyed" in sentence
    return [], False
