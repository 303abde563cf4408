"""Reads the words of --do, --dice and --set."""

import csv
from collections.abc import Sequence
from typing import Any

from engine.audit.commands import to_command
from engine.dice import Faces
from engine.kernel.rulebook import Rulebook
from engine.records.spreadsheets import cells, find_name, read_table_log
from engine.records.spreadsheets.cell_table import UnreadableError
from engine.scenario.load import load_data
from engine.scenario.overrides import split_override
from events.command import GM, Command, Details
from events.errors import TurnwrightError


def read_command(rules: Rulebook, text: str, actor: str) -> Command:
    """Whoever acted there may be left out."""
    try:
        [first, *_] = next(csv.reader([text])) or [""]
        lacks_who = not find_name(first, [*rules.sheets, GM]) and find_name(first, rules.actions)
        who = '"' + actor.replace('"', '""') + '",' if lacks_who else ""
        sheet = f"who,action,target,using,to,dice\n{who}{text}".encode()
        [row] = read_table_log(sheet, "", rules.ruleset.sides).rows
        command = to_command(rules, row)
    except (TurnwrightError, ValueError, csv.Error) as error:
        cause = str(error).removeprefix(", line 2").lstrip(",: ")
        raise TurnwrightError(
            f"--do {text[:80]}: {cause if isinstance(error, TurnwrightError) else 'give one row.'} "
            "Write it as who,action,target,using,to,dice."
        ) from None
    return command._replace(details=Details(dice=row.dice) if row.dice else None)


def read_dice(
    rules: Rulebook, dice: Sequence[Sequence[int]] | str | None
) -> tuple[Faces, ...] | None:
    if not isinstance(dice, str):
        return None if dice is None else tuple(map(tuple, dice))
    try:
        return cells.read_dice(dice, rules.ruleset.sides)
    except UnreadableError as fault:
        raise TurnwrightError(f"--dice: {fault.cause}") from None


def read_options(rules: Rulebook, overrides: Sequence[str]) -> dict[str, Any]:
    options = {}
    for path, value in map(split_override, overrides):
        if not path.startswith("options.") or path.count(".") != 2:
            raise TurnwrightError(
                f"--set {path}: a branch can change only options, such as options.ruins.text=fr, "
                "since sheets, abilities and the board are part of what was played. To change one "
                "character's value there, make a ruling: --do 'GM,set,NAME,hp=5'."
            )
        options[path.removeprefix("options.")] = value
    load_data(rules.resolved, "the session's scenario", overrides)
    return options
