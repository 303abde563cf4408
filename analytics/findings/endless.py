"""Rules that set each other off without end. They put every other figure in doubt."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry
from analytics.results.own_rules import loop_in_words
from engine.words import listed


def find(inquiry: Inquiry) -> Iterator[Finding]:
    if not inquiry.rules.resolver:
        return
    rows, sql = inquiry.ask_whole_run("endless")
    for row in rows:
        yield Finding(
            kind="endless_rules",
            title=f"An endless loop: {listed(row['rules']) or 'a rule'}",
            text=f"In {loop_in_words(row)}. Where it stops is Turnwright's limit and no rule of "
            "the game, so this run's figures are in doubt. Break the loop with a `when`, a price "
            'or `uses` with per = "turn".',
            weight=1.0,
            session=row["session"],
            turn=row["turn"],
            sql=sql,
            evidence=row,
        )
