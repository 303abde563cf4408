"""An audit: each violation with its reasons, and how things stand after the last row."""

from typing import Any

from events.store import Store
from turnwright.cli.output import heading, say, say_wrapped
from turnwright.cli.printing.explanations import show_action, show_rules
from turnwright.cli.printing.stories import show_state
from turnwright.operations.printed_commands import command_for


def show_audit(result: dict[str, Any], explained: list[dict[str, Any]], store: Store) -> None:
    violations = result["violations"]
    say(f"{result['file']}: {result['verdict']}")
    for note in result["notes"]:
        say_wrapped(note, hanging=0)
    by_line = {action["line"]: action for action in explained}
    for cause in (each for each in violations if each["follows"] is None):
        if cause["line"] not in by_line:
            say_wrapped(f"Line {cause['line']}: {cause['message']} [{cause['rule']}]")
            continue
        show_action(by_line[cause["line"]])
        for each in violations:
            if each["follows"] == cause["line"]:
                say_wrapped(
                    f"Because of this, line {each['line']}: {each['message']} [{each['rule']}]", 2
                )
        words = ("whatif", result["session"], "--line", str(cause["line"]), "--by-the-rules")
        say(f"  Did it matter? {command_for(store, *words)}")
    broken = {each["rule"] for each in violations}
    show_rules(rule for action in explained for rule in action["rules"] if rule["id"] in broken)
    if result["not_checked"]:
        heading("Unchecked")
    for words in result["not_checked"]:
        say_wrapped(words, 2)
    show_state(result)
    say(f"\nStored as session {result['session']}, with the receipt {result['receipt']}.")
    if not result["apply"] and violations:
        say("The state is as the rules have it. With --apply it is as the table played.")
