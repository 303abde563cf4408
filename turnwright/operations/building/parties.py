"""Characters taken out of a scenario with all that they need, to be brought into another."""

from collections.abc import Sequence

from engine.scenario.entries import Table, entries, table_at
from engine.scenario.spelling_out.reach import within_reach
from events.errors import TurnwrightError
from turnwright.operations.building.outline import Outline
from turnwright.operations.building.toml_text.spelling import sections

CONTENT = ("creature", "ability", "trait", "status", "resource")
# These belong to one fight.
_LEFT_BEHIND = ("team", "at", "arrives", "tactics", "policy")


def packed(data: Table, names: Sequence[str]) -> Table:
    """Whoever they summon comes along as a creature."""
    cast = entries(data, "character")
    sheets = {n: {k: v for k, v in e.items() if k not in _LEFT_BEHIND} for n, e in cast.items()}
    summoned = {n: sheets[n] for n, each in cast.items() if each.get("arrives") == "summoned"}
    pack = {table: table_at(data, table) for table in CONTENT}
    pack["creature"] = summoned | pack["creature"]
    pack["character"] = {name: sheets[name] for name in names if name not in summoned}
    return {table: held for table, held in within_reach(pack, {}, ()).items() if held}


def party_text(outline: Outline, team: str) -> str:
    pack = packed(outline.written, outline.members(team))
    if "character" not in pack:
        raise TurnwrightError(f"Nobody is on the team '{team[:60]}', so there is no party to keep.")
    return "".join(sections((), {"rules": outline.game, "character": pack["character"]} | pack))
