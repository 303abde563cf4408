"""Findings as text."""

import shutil
import sys
import textwrap
from typing import Any

from turnwright.cli.output import heading, say

_LABELS = {"suspicion": " (a suspicion)", "confirmed": " (confirmed)", "fact": ""}


def show_findings(findings: list[dict[str, Any]], *, with_sql: bool = False) -> None:
    if not findings:
        return
    heading("Findings, the weightiest first")
    for number, finding in enumerate(findings, 1):
        say(f"{number:>2}. {finding['title']}{_LABELS[finding['status']]}")
        say(_indented(finding["text"]))
        if finding["session"] and finding["session"] not in finding["command"].split():
            say(f"    Best seen in session {finding['session']}.")
        lead = "To settle it: " if finding["status"] == "suspicion" else ""
        say(f"    {lead}{finding['command']}")
        if with_sql:
            say(f"\n{textwrap.indent(finding['sql'], ' ' * 8)}\n")


def _indented(text: str) -> str:
    # In a pipe nothing wraps, so that a sentence can be searched for.
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
    return textwrap.fill(text, width, initial_indent="    ", subsequent_indent="    ")
