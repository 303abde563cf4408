"""Actions that were tried often, and never worked."""

from collections.abc import Iterator
from typing import Any

from analytics.findings.inquiry import Finding, Inquiry, weight
from engine.kernel.mechanic import any_deed
from engine.words import counted, listed

# Bad luck alone seldom makes so many fail, or so many land and do no harm.
LEAST_TRIES, LEAST_HARMLESS_HITS = 30, 8
_MOST_NAMED = 3
# This many in a session is as bad as it gets.
_WHOLE_FIGHT = 10


def find(inquiry: Inquiry) -> Iterator[Finding]:
    free = [
        name for name, each in inquiry.rules.actions.items() if any_deed(each) and not each.cost
    ]
    rows, sql = inquiry.ask(
        "futile", free=free, tries=LEAST_TRIES, harmless_hits=LEAST_HARMLESS_HITS
    )
    if not rows:
        return
    worst, *others = rows
    tries, hits = worst["tries"], worst["harmless_hits"]
    how = f"{hits:,} landed and did no harm, and the rest missed" if hits else "all failed"
    if hits == tries:
        how = "all landed and did no harm"
    also = [f"{_deed(row)} ({counted(row['tries'], 'try', 'tries')})" for row in others]
    if len(also) > _MOST_NAMED:
        also[_MOST_NAMED:] = [f"{len(also) - _MOST_NAMED:,} more"]
    yield Finding(
        kind="futile",
        title=f"Futile: {_deed(worst)} never worked",
        text=f"Of {tries:,} tries, {how}."
        + (f" Also futile: {listed(also)}." if also else "")
        + inquiry.scope,
        weight=weight(0.55, tries / (_WHOLE_FIGHT * inquiry.sampled)),
        session=worst["session"],
        turn=worst["turn"],
        sql=sql,
        evidence={**worst, "others": others},
    )


def _deed(row: dict[str, Any]) -> str:
    means = f" with {row['means']}" if row["means"] else ""
    target = f" on {row['target']}" if row["target"] else ""
    deed = row["means"] if row["action"] == "use" else row["action"] + means
    return f"{row['name']}'s {deed}{target}"
