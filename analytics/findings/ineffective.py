"""Parts of the scenario that these rules ignore, so that the run did not test them."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry, quoted
from engine.scenario.warnings.ineffective import ineffective_keys
from engine.words import counted

_MOST_NAMED = 5


def find(inquiry: Inquiry) -> Iterator[Finding]:
    if not (faults := ineffective_keys(inquiry.rules)):
        return
    _, sql = inquiry.ask("ineffective")
    told = [f"{fault.key}: {fault.message}." for fault in faults[:_MOST_NAMED]]
    if more := len(faults) - len(told):
        told.append(f"'turnwright check' lists {more:,} more.")
    yield Finding(
        kind="no_effect",
        title=f"{counted(len(faults), 'key')} in the scenario did nothing",
        text=" ".join(told),
        weight=0.5,
        session=None,
        command=f"turnwright rules {quoted(inquiry.rules.ruleset.name)}",
        sql=sql,
        evidence={"keys": {fault.key: fault.message for fault in faults}},
    )
