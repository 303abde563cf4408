"""When a result is beyond chance, given how many were looked at and what went unrecorded."""

from collections.abc import Hashable, Mapping
from typing import Literal, NamedTuple, TypeVar

from analytics.statistics.interval import CONFIDENCE

Key = TypeVar("Key", bound=Hashable)

# How often fair dice may get any verdict at all from one family of tests.
FALSE_ALARMS = round(1 - CONFIDENCE, 10)
# What "could detect" promises.
POWER = 0.8

Standing = Literal["beyond chance", "cannot tell", "within chance", "too few dice"]


class Evidence(NamedTuple):
    """P-values: of the known faces, and the largest that the unrecorded ones could make it."""

    known: float
    at_most: float


class Verdict(NamedTuple):
    """`corrected` is the p-value on which it rests."""

    standing: Standing
    corrected: float | None = None


TOO_FEW = Verdict("too few dice")


def holm(p_values: Mapping[Key, float]) -> dict[Key, float]:
    """Each p-value, corrected for there being so many."""
    corrected, largest = {}, 0.0
    for rank, key in enumerate(sorted(p_values, key=p_values.__getitem__)):
        largest = max(largest, min(1.0, p_values[key] * (len(p_values) - rank)))
        corrected[key] = largest
    return corrected


def verdicts(family: Mapping[Key, Evidence]) -> dict[Key, Verdict]:
    """A verdict stands only if it would, whatever the unrecorded faces were."""
    at_face_value = holm({key: evidence.known for key, evidence in family.items()})
    found = {}
    for key, corrected in holm({key: max(evidence) for key, evidence in family.items()}).items():
        if corrected <= FALSE_ALARMS:
            found[key] = Verdict("beyond chance", corrected)
        elif at_face_value[key] <= FALSE_ALARMS and family[key].at_most > family[key].known:
            found[key] = Verdict("cannot tell", corrected)
        else:
            found[key] = Verdict("within chance", corrected)
    return found
