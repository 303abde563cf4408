"""Reads the words of --do, --dice and --set."""

import csv
from collections.abc import Sequence
from typing import Any

from engine.audit.commands import to_command
from engine.audit.open_rolls.table_dice import has_notes
from engine.dice import Faces
from engine.kernel.rulebook import Rulebook
from engine.records.spreadsheets.faults import UnreadableError
from engine.records.table_logs import cells, read_table_log
from engine.scenario.load import load_data
from engine.scenario.overrides import resolve_path, split_override
from engine.typed_text import find_name
from events.command import GM, Command, Details
from events.errors import TurnwrightError
from events.kinds.disputes import DATA_TABLES
from turnwright.operations.whatif.option_words import as_override


def names_its_actor(rules: Rulebook, text: str) -> bool:
    [first, *_] = next(csv.reader([text])) or [""]
    return bool(find_name(first, [*rules.sheets, GM]) or not find_name(first, rules.actions))


def read_command(rules: Rulebook, text: str, actor: str) -> Command:
    """Whoever acted there may be left out."""
    try:
        who = "" if names_its_actor(rules, text) else '"' + actor.replace('"', '""') + '",'
        sheet = f"who,action,target,using,to,dice\n{who}{text}".encode()
        [row] = read_table_log(sheet, "", rules.ruleset.sides).rows
        command = to_command(rules, row)
        if has_notes(row.dice):
            raise TurnwrightError("a branch takes faces, and no reading in their place.")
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


def read_options(
    rules: Rulebook, overrides: Sequence[str], tables: Sequence[str] = DATA_TABLES
) -> dict[str, Any]:
    """Options, and single values in the data rules of those `tables`."""
    options, overrides = {}, [as_override(rules, each) for each in overrides]
    for path, value in map(split_override, overrides):
        if path.startswith("options.") and path.count(".") == 2:
            options[path.removeprefix("options.")] = value
        elif _is_of_a_data_rule(rules, path, tables) and isinstance(value, int | float | str):
            options[path] = value
        else:
            raise TurnwrightError(
                f"--set {path}: a branch can change only options, such as options.ruins.text=fr, "
                "and single values of data rules, such as rule.flanking.enabled=false, since "
                "sheets and the board are part of what was played. To change one character's "
                "value there, make a ruling: --do 'GM,set,NAME,hp=5'."
            )
    changed = load_data(rules.resolved, "the session's scenario", overrides)
    if rules.resolver and _cast_and_state(changed) != _cast_and_state(rules):
        raise TurnwrightError(
            f"--set {overrides[-1][:80]}: that would change who takes part, or what their sheets "
            "hold, which a branch cannot. To weigh it, use 'compare'."
        )
    return options


def _is_of_a_data_rule(rules: Rulebook, path: str, tables: Sequence[str]) -> bool:
    table, *rest = resolve_path(rules.resolved, path)
    if rules.resolver is None or table not in tables or len(rest) < 2:
        return False
    # A name that is not there gets the loader's own message.
    ability = rules.abilities.get(rest[0])
    return table != "ability" or ability is None or ability.script is not None


def _cast_and_state(rules: Rulebook) -> tuple[object, ...]:
    statuses = {name: each.down for name, each in rules.statuses.items()}
    return rules.sheets, list(rules.attributes), statuses
