"""A scenario's own rules that never went off, and reactions that nobody ever took."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry, Rows, policies
from analytics.results.own_rules import OwnRule, own_rules, tally, traits_held
from engine.words import counted, listed

_MOST_TOLD = 5


def find(inquiry: Inquiry) -> Iterator[Finding]:
    if not (written := own_rules(inquiry.rules)):
        return
    rows, sql = inquiry.ask_whole_run("own_rules")
    counts, held, reasons = tally(rows), traits_held(inquiry.rules), {}
    for rule in written:
        if counts[rule.id, "offered"]:
            if not counts[rule.id, "taken"]:
                offers = [row for row in rows if (row["rule"], row["what"]) == (rule.id, "offered")]
                yield _never_taken(inquiry, rule, offers, sql)
        elif counts[rule.id, "went_off"]:
            continue
        elif rule.table == "status" and not counts[rule.id, "given"]:
            if not _starts_with(inquiry, rule.name):
                reasons[rule.id] = f"Nobody was given {rule.id}."
        elif rule.triggered and rule.table == "trait" and rule.name not in held:
            reasons[rule.id] = f"Nobody has {rule.id}."
        elif rule.triggered:
            reasons[rule.id] = _waits_for(rule)
    if reasons:
        told = list(reasons.values())
        if told[_MOST_TOLD:]:
            told[_MOST_TOLD:] = [f"Nor did {listed(list(reasons)[_MOST_TOLD:], 'or')} come up."]
        subject = f"{len(reasons)} of the scenario's rules" if told[1:] else next(iter(reasons))
        yield Finding(
            kind="rule_never_fired",
            title=f"{subject} never went off in {counted(inquiry.run.stored, 'session')}",
            text=" ".join(told),
            weight=0.35,
            session=None,
            command=f"turnwright results {inquiry.run.id}",
            sql=sql,
            evidence={"rules": list(reasons)},
        )


def _starts_with(inquiry: Inquiry, status: str) -> bool:
    return any(status in sheet.start.statuses for sheet in inquiry.rules.sheets.values())


def _waits_for(rule: OwnRule) -> str:
    moments = (
        listed((f'"{trigger}"' for trigger in clause.on), "or")
        + (f" when {clause.when}" if clause.when else "")
        for clause in rule.triggered
    )
    rest = " Its part with no trigger may still have held." if rule.is_always_on else ""
    return f"{rule.id} waits for {'; or '.join(moments)}.{rest}"


def _never_taken(inquiry: Inquiry, rule: OwnRule, offers: Rows, sql: str) -> Finding:
    names, times = [row["name"] for row in offers], sum(row["times"] for row in offers)
    by_policy = inquiry.run.source == "playtest"
    chooser = policies(inquiry.rules, names) if by_policy else "their players"
    return Finding(
        kind="reaction_never_taken",
        title=f"The reaction {rule.id} was never taken",
        text=f"It was offered to {listed(names)} {counted(times, 'time')}, and {chooser} never "
        "took it. It may cost more than it gives, or another reaction may always be better.",
        weight=0.33,
        session=offers[0]["session"],
        turn=offers[0]["turn"],
        sql=sql,
        evidence={"rule": rule.id, "offered": times, "names": names},
    )
