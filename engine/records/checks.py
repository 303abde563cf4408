"""What can be checked in a real log, and why the rest cannot.

A log shows few of the rules in play. So only arithmetic that no rule could excuse is "wrong", and
what some rule might explain is "doubtful".
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from engine.records.campaign import Moment
from engine.records.story import dice_in_words
from engine.words import listed
from events.kinds.records import Applied, DamageSeen, OutcomeSeen, RollSeen

Verdict = Literal["wrong", "doubtful", "holds", "unchecked"]
Judgement = tuple[Verdict, str]
TOTAL, HIT, APPLIED = SUBJECTS = (
    "Totals against their dice",
    "Results against the AC or DC",
    "What was applied against what was rolled",
)
_NATURAL_HIT, _NATURAL_MISS = 20, 1
_UNSEEN = "Cover, a spell or a reaction may explain it."


class Check(NamedTuple):
    """The words of one that is unchecked name no figure, so that they can be counted."""

    moment: Moment
    subject: str
    verdict: Verdict
    words: str


def checks_of(moments: Sequence[Moment], defences: Mapping[str, int]) -> Iterator[Check]:
    """`defences` stand in where the log gives no AC."""
    lowest_hits = _lowest_hits(moments)
    for moment in moments:
        match seen := moment.seen:
            case RollSeen():
                yield Check(moment, TOTAL, *_total(seen))
            case OutcomeSeen():
                lowest = lowest_hits.get((seen.fight, seen.target))
                yield Check(moment, HIT, *_result(seen, defences, lowest))
            case Applied():
                yield Check(moment, APPLIED, *_applied(seen))


def _total(roll: RollSeen) -> Judgement:
    kept = [die for die in roll.dice if die.kept is not False]
    if roll.amount is None:
        return "unchecked", "The log gives no total."
    if not kept:
        return "unchecked", "The log gives no dice."
    if roll.modifier is None:
        return "unchecked", "The log does not say just what was added to the dice."
    if any(die.kept is None for die in kept):
        return "unchecked", "The log does not say which dice counted."
    least = most = roll.modifier
    for die in kept:
        low, high = die.face or 1, die.face or die.sides
        least += -high if die.subtracted else low
        most += -low if die.subtracted else high
    if not least <= roll.amount <= most:
        made = f"makes {least}" if least == most else f"makes {least} to {most}"
        return "wrong", f"{dice_in_words(roll)} {made}, and not {roll.amount}."
    if roll.worked_back:
        return "unchecked", "The log gives only the total, and the face was worked back from it."
    if least < most:
        return "unchecked", "The dice could give that total, but the log does not give their faces."
    return "holds", f"{dice_in_words(roll)} makes {roll.amount}."


def _result(seen: OutcomeSeen, defences: Mapping[str, int], lowest_hit: int | None) -> Judgement:
    if seen.result is None or seen.amount is None:
        return "unchecked", f"The log gives no {'total' if seen.result else 'result'}."
    is_attack, succeeds = seen.purpose == "attack", seen.result.endswith("success")
    needs, source = seen.needs, "AC" if is_attack else "DC"
    if needs is None and is_attack and seen.target and seen.target in defences:
        needs, source = defences[seen.target], "the scenario's AC"
    if needs is None:
        if is_attack and _is_by_total(seen) and not succeeds and lowest_hit is not None:
            if seen.amount >= lowest_hit:
                hit = f"{lowest_hit} hit {seen.target} in the same fight"
                return "doubtful", f"{seen.amount} missed, though {hit}. {_UNSEEN}"
        return "unchecked", f"The log gives no {source}."
    reaches = seen.amount >= needs
    facts = f"{seen.amount} {'reaches' if reaches else 'is short of'} {source} {needs}"
    if reaches == succeeds:
        return "holds", f"{facts}."
    if seen.natural == (_NATURAL_HIT if succeeds else _NATURAL_MISS):
        return "holds", f"{facts}, but the die showed {seen.natural}."
    if seen.adjusted:
        return "unchecked", "The log says that a rule changed the result."
    words = ("miss", "hit") if is_attack else ("failure", "success")
    differs = f"{facts}, and the log has a {words[succeeds]}."
    if seen.natural is None or not _is_by_total(seen):
        return "doubtful", f"{differs} The die's own face may have decided it."
    return ("doubtful", f"{differs} {_UNSEEN}") if seen.needs is None else ("wrong", differs)


def _is_by_total(seen: OutcomeSeen) -> bool:
    is_critical = seen.result is not None and seen.result.startswith("critical")
    return not is_critical and seen.natural not in (_NATURAL_HIT, _NATURAL_MISS)


def _lowest_hits(moments: Sequence[Moment]) -> dict[tuple[int | None, str | None], int]:
    """By fight and target. An AC that the log leaves out is no higher than this."""
    lowest: dict[tuple[int | None, str | None], int] = {}
    for _, _, seen in moments:
        if isinstance(seen, OutcomeSeen) and seen.purpose == "attack" and seen.result == "success":
            if seen.fight and seen.target and seen.amount is not None and _is_by_total(seen):
                key = seen.fight, seen.target
                lowest[key] = min(seen.amount, lowest.get(key, seen.amount))
    return lowest


def _applied(seen: Applied) -> Judgement:
    if seen.rolled is None:
        return "unchecked", "The log does not tie it to a roll."
    if seen.amount == seen.rolled:
        return "holds", f"{seen.amount} was rolled, and applied."
    facts = f"{seen.rolled} was rolled and {seen.amount} applied"
    if seen.reasons:
        return "unchecked", f"The log explains a difference ({listed(seen.reasons)})."
    if seen.amount > seen.rolled:
        cause = "A weakness or a critical hit" if isinstance(seen, DamageSeen) else "A bonus"
    elif not isinstance(seen, DamageSeen):
        cause = "Reaching full HP"
    elif seen.amount == seen.rolled // 2:
        cause = "That is half, so resistance or a save"
    else:
        cause = "Resistance, temporary HP or reaching 0 HP"
    return "doubtful", f"{facts}, with no reason given. {cause} may explain it."
