"""Characters who fall and get up, again and again."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry, weight

LEAST_TIMES = 4
LEAST_SHARE = 0.01


def find(inquiry: Inquiry) -> Iterator[Finding]:
    rows, sql = inquiry.ask("loops", times=LEAST_TIMES)
    for row in rows:
        share = row["sessions"] / inquiry.sampled
        if share < LEAST_SHARE:
            continue
        rule = inquiry.rules.rules.get(row["rule"])
        options = [option.name for option in rule.options] if rule else []
        hint = f" The rule's options: {', '.join(options)}." if options else ""
        yield Finding(
            kind="loop",
            title=f"A loop: {row['rule']} gets the same character up again and again",
            text=f"In {share:.0%} of sessions someone fell and got up {LEAST_TIMES} times or more "
            f"in one fight. {row['name']} did it {row['most']} times.{hint}{inquiry.scope}",
            weight=weight(0.6, share),
            session=row["session"],
            turn=row["turn"],
            sql=sql,
            evidence=row,
        )
