"""What players remember of a d20: its 20s, its 1s and its streaks, against what chance gives."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve, frozen

from analytics.charts.chart import Behind
from analytics.records.entries import Entry
from analytics.records.luck import FEWEST_DICE
from analytics.records.odds import Throw, count_tails, streak_chance, usual_streak
from analytics.records.verdicts import TOO_FEW, Evidence, Verdict, verdicts
from analytics.records.view import View

D20 = 20


@frozen
class Tally:
    """A count or a length, beside what chance gives in so many `dice`."""

    dice: int
    seen: int
    expected: float
    evidence: Evidence
    behind: Behind
    verdict: Verdict = TOO_FEW


def naturals(view: View) -> dict[tuple[str, int], Tally]:
    """For each actor, and the faces 20 and 1."""
    found, unrecorded = {}, _unrecorded(view)
    for actor, own in view.everyones("dice").where("sides", D20).by("actor").items():
        throws = Counter(entry.best_of for entry in own.entries)
        for face in (D20, 1):
            shown = own.where("face", face)
            tries = Counter({Throw(D20, best).chance(face): n for best, n in throws.items()})
            seen, missing = len(shown), unrecorded[actor]
            evidence = Evidence(
                count_tails(tries, seen, seen).either,
                count_tails(tries + Counter({1 / D20: missing}), seen, seen + missing).either,
            )
            expected = sum(chance * count for chance, count in tries.items())
            found[actor, face] = Tally(len(own), seen, expected, evidence, shown.behind)
    return _judged(found)


def streaks(view: View) -> dict[tuple[str, int], Tally]:
    """For each actor, the longest run in the half of the die that has the 20, and the 1.

    A die whose face is not known ends a streak, so no gap in the log can make one longer.
    """
    found, unrecorded = {}, _unrecorded(view)
    plain = view.everyones("dice").where("sides", D20).where("best_of", 1)
    for actor, own in plain.by("actor").items():
        tosses = len(own) + unrecorded[actor]
        for face in (D20, 1):
            half = [entry for entry in own.entries if abs(entry.face - face) < D20 / 2]
            length, last = _longest(half)
            chance = streak_chance(tosses, length)
            behind = own.behind | {"first": last - length + 1, "last": last}
            evidence = Evidence(chance, chance)
            found[actor, face] = Tally(len(own), length, usual_streak(tosses), evidence, behind)
    return _judged(found)


def _longest(entries: Sequence[Entry]) -> tuple[int, int]:
    """The length of the first longest run of consecutive dice, and the `nth` of its last."""
    best, length, previous = (0, 0), 0, 0
    for entry in entries:
        length = length + 1 if entry.nth == previous + 1 else 1
        previous = entry.nth
        if length > best[0]:
            best = length, entry.nth
    return best


def _unrecorded(view: View) -> Counter[str]:
    missing = view.everyones("unrecorded").where("sides", D20)
    return Counter(entry.actor for entry in missing.entries)


def _judged(found: dict[tuple[str, int], Tally]) -> dict[tuple[str, int], Tally]:
    judged = verdicts({at: each.evidence for at, each in found.items() if each.dice >= FEWEST_DICE})
    return {at: evolve(each, verdict=judged.get(at, TOO_FEW)) for at, each in found.items()}
