"""Fights that reach the round cap."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry, weight
from engine.words import counted

LEAST_SHARE = 0.01


def find(inquiry: Inquiry) -> Iterator[Finding]:
    cap = inquiry.rules.options["core.round_cap"]
    [row], sql = inquiry.ask("stalemates", cap=cap)
    share = row["stalemates"] / max(row["fights"], 1)
    if share < LEAST_SHARE:
        return
    how = "Blows were still landing at the end, so a higher cap might decide them."
    if row["quiet_rounds"] >= min(3, cap):
        how = f"Typically nobody was hurt in the last {counted(row['quiet_rounds'], 'round')}."
    yield Finding(
        kind="stalemate",
        title=f"{share:.0%} of fights end in stalemate",
        text=f"{row['stalemates']:,} of {row['fights']:,} fights reached the cap of "
        f"{counted(cap, 'round')} with no winner. {how}{inquiry.scope}",
        weight=weight(0.6, 2 * share),
        session=row["session"],
        sql=sql,
        evidence=row,
    )
