"""What a scenario holds, and the rules of the games."""

import shutil
import textwrap
from typing import Any

from engine.words import counted
from turnwright.cli.output import heading, say
from turnwright.operations.scenarios import as_toml


def show_scenario(found: dict[str, Any]) -> None:
    board = found["board"]
    say(f"{found['scenario']} is valid. {found['description']}".strip())
    for note in found["notes"]:
        say(note)
    ground = "{} by {} ".format(*board["size"]) + board["unit"]
    facts = {
        "Rules": [found["rules"]],
        "Options": [f"{name} = {as_toml(value)}" for name, value in found["options"].items()],
        "Board": [ground, counted(board["walls"], "wall")],
        "Hazards": board["hazards"],
        "Abilities": found["abilities"],
        "Tasks": found["tasks"],
        "Stages": found["stages"],
    }
    say()
    for label, items in facts.items():
        if items:
            _say_after(", ".join(items), f"{label:<11}")
    for name, team in found["teams"].items():
        policies = ", ".join(dict.fromkeys(team["characters"].values()))
        side = ", the players" if team["players"] else ""
        heading(f"Team {name}{side} ({policies or 'empty'})")
        _say_after(", ".join(team["characters"]), "  ")
    if found["data_rules"]:
        heading("Rules, and their numbers for --set and --vary")
        for rule in found["data_rules"]:
            if not rule["bundled"]:
                _show_data_rule(rule)
    if bundled := sum(rule["bundled"] for rule in found["data_rules"]):
        where = f"`turnwright rules {found['rules']}` tells them, and --json lists their numbers"
        _say_after(f"The game brings {counted(bundled, 'more rule')}. {where}.", "  ")
    if found["not_played"]:
        heading("Not played, so results will warn of it")
        for row in found["not_played"]:
            _say_after(f"{row['who']}: {'; '.join(row['missing'])}", "  ")
    if found["warnings"]:
        heading("Legal, but probably not meant")
        for warning in found["warnings"]:
            say(f"  {warning['key']}: {warning['message']}")


def _show_data_rule(rule: dict[str, Any]) -> None:
    name = rule["key"] + ("" if rule["enabled"] else " (switched off)")
    _say_after(f"{name}: {rule['says']}" if rule["says"] else name, "  ")
    for number in rule["numbers"]:
        within = f'   in "{number["within"]}"' if number["within"] else ""
        say(f"    {number['path']}={number['value']}{within}")


def show_rulebook(found: dict[str, Any]) -> None:
    for rule in found["rules"]:
        heading(f"{rule['id']} ({rule['origin']})")
        _say_after(rule["summary"], "  ")
        for option in rule["options"]:
            _say_after(f"Option {option['name']} ({option['takes']}):", "  ")
            _say_after(f"{option['summary']}. Default: {option['defaults_in_words']}.", "    ")
    heading("Origins")
    for origin, meaning in found["origins"].items():
        if any(origin in rule["origin"] for rule in found["rules"]):
            say(f"  {origin}: {meaning}")
    if found["credits"]:
        heading("Credits")
        for credit in found["credits"].values():
            _say_after(credit, "  ")


def _say_after(text: str, lead: str) -> None:
    width = max(min(shutil.get_terminal_size().columns, 100), 40)
    say(textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead)))
