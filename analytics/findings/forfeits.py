"""Turns lost by a policy that went wrong. They put every other figure in doubt."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry, policies
from engine.words import counted


def find(inquiry: Inquiry) -> Iterator[Finding]:
    rows, sql = inquiry.ask_whole_run("forfeits")
    if not rows:
        return
    worst, turns = rows[0], sum(row["turns"] for row in rows)
    at_fault = policies(inquiry.rules, [row["name"] for row in rows])
    yield Finding(
        kind="forfeit",
        title=f"{at_fault} went wrong, and lost {counted(turns, 'turn')}",
        text=f"{worst['name']} lost {counted(worst['turns'], 'turn')} because the policy "
        f"{worst['reason']}. Until that is mended, this run's figures tell of the fault as well "
        "as of the rules.",
        weight=1.0,
        session=worst["session"],
        turn=worst["turn"],
        sql=sql,
        evidence=worst | {"all_turns": turns},
    )
