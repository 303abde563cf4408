"""`turnwright --help`, with the commands grouped by what someone has come to do."""

from typing import Any

from typer.core import TyperGroup

GROUPS = {
    "Start here": ("demo", "serve"),
    "Write a scenario or a rule": ("new", "check", "rules", "schema"),
    "Test it": ("playtest", "compare", "sweep", "tune", "difficulty", "tournament"),
    "Prepare an encounter": ("encounter", "library", "statblock"),
    "Read the answers": ("results", "findings", "comparison", "report", "sql"),
    "Settle a dispute": ("template", "audit", "replay", "explain", "luck", "whatif"),
    "Bring a real log": ("import", "names", "disputes", "unusual"),
    "Look after the store": ("runs", "sessions", "verify", "export", "delete", "compact", "repair"),
}


class GroupedCommands(TyperGroup):
    """Typer groups commands only when rich draws the page, and rich is slow to import."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        room = formatter.width - width - 4
        for heading, names in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [
                        (name.ljust(width), self.commands[name].get_short_help_str(room))
                        for name in names
                    ]
                )
