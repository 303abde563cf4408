"""An observation in words. Only what the log gave is said."""

from itertools import groupby

from events.kinds.records import (
    Applied,
    DamageSeen,
    Die,
    Observation,
    OutcomeSeen,
    RollSeen,
    RoundSeen,
    TurnSeen,
)

_ROLLED = {
    "attack": "to attack",
    "damage": "for damage",
    "healing": "for healing",
    "save": "to save",
    "death save": "on a death save",
    "check": "on a check",
    "initiative": "for initiative",
    "other": "",
}
_ATTACKED = {
    "critical success": "hits{} critically",
    "success": "hits{}",
    "failure": "misses{}",
    "critical failure": "misses{} badly",
}
_MOST_DICE_TOLD = 24


def tell(seen: Observation) -> str:
    match seen:
        case RollSeen():
            return _roll(seen)
        case OutcomeSeen():
            return _outcome(seen)
        case Applied():
            return _applied(seen)
        case RoundSeen():
            return f"Round {seen.round} begins."
        case TurnSeen():
            return f"It is {seen.actor}'s turn."
    raise TypeError(seen)


def dice_in_words(roll: RollSeen) -> str:
    """Such as "d20 (17, 4 dropped) + 5"."""
    terms = []
    told = roll.dice[:_MOST_DICE_TOLD]
    for (sides, subtracted), dice in groupby(told, lambda die: (die.sides, die.subtracted)):
        terms.append(f"{'−' if subtracted else '+'} d{sides} ({', '.join(map(_face, dice))})")
    if more := len(roll.dice) - len(told):
        terms.append(f"and {more} more dice")
    if terms and roll.modifier:
        terms.append(f"{'−' if roll.modifier < 0 else '+'} {abs(roll.modifier)}")
    return " ".join(terms).removeprefix("+ ")


def _face(die: Die) -> str:
    return f"{'?' if die.face is None else die.face}{' dropped' * (die.kept is False)}"


def _roll(roll: RollSeen) -> str:
    total = "" if roll.amount is None else str(roll.amount)
    opening = _words(roll.actor, "rolls", total, _ROLLED[roll.purpose], _labelled(roll.label))
    dice = dice_in_words(roll) or roll.formula
    if roll.dice and roll.formula and roll.modifier is None:
        dice = f"{dice}, in {roll.formula}"  # The total is no plain sum of them.
    return f"{opening}{f': {dice}' if dice else ''}.{' A critical.' * roll.critical}"


def _outcome(seen: OutcomeSeen) -> str:
    is_attack = seen.purpose == "attack"
    subject = f"{seen.actor}'s {seen.purpose}" if seen.actor else f"The {seen.purpose}"
    if is_attack:
        target = f" {seen.target}" if seen.target else ""
        verdict = _ATTACKED[seen.result].format(target) if seen.result else ""
        verdict = verdict or (f"is aimed at{target}" if target else "is made")
    else:
        against = f"against {seen.target}" if seen.target else ""
        verdict = _words(against, f"is a {seen.result}" if seen.result else "is made")
    needs = "" if seen.needs is None else f"against {'AC' if is_attack else 'DC'} {seen.needs}"
    figures = _words("" if seen.amount is None else str(seen.amount), needs)
    return f"{_words(subject, _labelled(seen.label), verdict)}{f': {figures}' if figures else ''}."


def _applied(seen: Applied) -> str:
    what = "takes {} damage" if isinstance(seen, DamageSeen) else "regains {} HP"
    source = f"from {seen.actor}" if seen.actor and seen.actor != seen.target else ""
    opening = _words(seen.target or "Someone", what.format(seen.amount), source)
    differs = seen.rolled is not None and seen.rolled != seen.amount
    notes = [*filter(None, [seen.label]), *[f"{seen.rolled} rolled"] * differs, *seen.reasons]
    falls = ", and goes down" * (isinstance(seen, DamageSeen) and seen.down)
    return f"{_words(opening, _labelled('; '.join(notes)))}{falls}."


def _labelled(label: str | None) -> str:
    return f"({label})" if label else ""


def _words(*words: str) -> str:
    return " ".join(filter(None, words))
