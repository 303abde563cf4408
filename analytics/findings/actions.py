"""Suspicions about actions. The logs can raise them; only a paired run without one settles it."""

from collections.abc import Iterator

from analytics.findings.dominant import dominant
from analytics.findings.inquiry import Finding, Inquiry
from analytics.findings.neglected import neglected

LEAST_TURNS = 100


def find(inquiry: Inquiry) -> Iterator[Finding]:
    if inquiry.run.source != "playtest":
        return
    rows, sql = inquiry.ask("actions")
    counts = {row["action"]: row for row in rows}
    if counts.get("end", {}).get("uses", 0) >= LEAST_TURNS:
        yield from dominant(inquiry, counts, sql)
        yield from neglected(inquiry, {name: row["uses"] for name, row in counts.items()}, sql)
