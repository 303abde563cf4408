"""Findings as text."""

import textwrap
from typing import Any

from events.store import Store
from turnwright.cli.output import heading, say, say_wrapped
from turnwright.operations.printed_commands import with_store_and_rules

_LABELS = {"suspicion": " (a suspicion)", "confirmed": " (confirmed)", "fact": ""}


def show_findings(findings: list[dict[str, Any]], store: Store, *, with_sql: bool = False) -> None:
    if not findings:
        return
    heading("Findings, the weightiest first")
    for number, finding in enumerate(findings, 1):
        say(f"{number:>2}. {finding['title']}{_LABELS[finding['status']]}")
        say_wrapped(finding["text"], 4, 0)
        if finding["session"] and finding["session"] not in finding["command"].split():
            say(f"    Best seen in session {finding['session']}.")
        lead = "To settle it: " if finding["status"] == "suspicion" else ""
        say(f"    {lead}{with_store_and_rules(finding['command'], store)}")
        if with_sql:
            say(f"\n{textwrap.indent(finding['sql'], ' ' * 8)}\n")
