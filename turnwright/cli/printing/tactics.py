"""Prints what each line of a priority list did."""

from typing import Any

from engine.words import counted, per_session
from turnwright.cli.output import heading, say, show_table

_MOST_REASONS = 2


def show_tactics(tactics: dict[str, Any], sessions: int) -> None:
    heading(f"The tactics of {tactics['owner']}")
    rows = [(line["line"], line["words"], line["fired"]) for line in tactics["lines"]]
    rows.append(("", "(left to greedy)", tactics["left_to_greedy"]))
    show_table(
        ("Line", "Says", "Fired", "A session"),
        (
            (number, words, f"{times:,}", per_session(times, sessions))
            for number, words, times in rows
        ),
    )
    if idle := [str(line["line"]) for line in tactics["lines"] if not line["fired"]]:
        say(f"Never fired: {'line' if len(idle) == 1 else 'lines'} {', '.join(idle)}.")
    _show_reasons(tactics["lines"], tactics["choices_looked_at"])


def _show_reasons(lines: list[dict[str, Any]], looked_at: int) -> None:
    told = []
    for line in lines:
        for reason in line["passed_over"][:_MOST_REASONS]:
            rule = f" [{reason['cause']}]" if "." in reason["cause"] else ""
            told.append(
                f"  Line {line['line']}, {counted(reason['times'], 'time')}, as in "
                f"{reason['session']} turn {reason['turn']}: {reason['why']}{rule}"
            )
        if looked_at and not line["fired"] and not line["passed_over"]:
            told.append(f"  Line {line['line']} was not reached: an earlier line always applied.")
    if told:
        say(f"Why lines were passed over, in the first {counted(looked_at, 'choice')}:")
        say("\n".join(told))
