"""Whoever may be summoned is a character from the start, since each character is an actor."""

from collections.abc import Iterator

from engine.scenario.entries import Entry, Table, entries, table_at, texts

# How many of a creature can be on the board at once for one team, if it has no `count`.
USUAL_COUNT = 6
# The keys by which an entry brings another into play for the same team, and that one's table.
_LEADS_TO = {"like": "creature", "summon": "creature", "traits": "trait"} | dict.fromkeys(
    ("abilities", "known", "species", "use"), "ability"
)


def add_summoned(data: Table) -> None:
    """Doing it twice changes nothing. Those added have no more than their `like` to go by."""
    for name, entry in needed_entries(data).items():
        waiting = (each for each in entries(data, "character").values() if _is_summoned(each))
        if not any(_role(each) == _role(entry) for each in waiting):
            data["character"].setdefault(name, entry)
    for sheet in entries(data, "character").values():
        creature = table_at(data, "creature", str(sheet.get("like")))
        if _is_summoned(creature | sheet):
            sheet.setdefault("at", _whole_board(data))


def unplace_summoned(data: Table) -> None:
    """Takes out the `at` that `add_summoned` gave, which would not fit another board."""
    for sheet in entries(data, "character").values():
        if _is_summoned(sheet) and sheet.get("at") == _whole_board(data):
            del sheet["at"]


def needed_entries(data: Table) -> dict[str, Table]:
    """An entry for each creature, and each team that could summon it."""
    creatures, characters = entries(data, "creature"), entries(data, "character")
    present = [sheet for sheet in characters.values() if not _is_summoned(sheet)]
    teams: dict[str, list[str]] = {}
    for team in entries(data, "team") if creatures else ():
        if any(sheet.get("team") == team for sheet in present):
            for name in dict.fromkeys(_summons_of(data, team)):
                teams.setdefault(name, []).append(team)
    found = {}
    for name in sorted(teams.keys() & creatures.keys()):
        namesakes = [sheet for who, sheet in characters.items() if _may_clash(who, name)]
        if _is_summoned(own := characters.get(name, {})) and own.get("like") != name:
            continue
        for team in teams[name]:
            entry = {"like": name, "team": team, "arrives": "summoned"}
            entry["count"] = creatures[name].get("count", USUAL_COUNT)
            is_free = all(_is_summoned(each) and _role(each) == _role(entry) for each in namesakes)
            found[name if is_free and len(teams[name]) == 1 else f"{team} {name}"] = entry
    return found


def _summons_of(data: Table, team: str) -> Iterator[str]:
    waiting = [table_at(data, table) for table in ("game", "rule", "status")]
    waiting += [each for each in entries(data, "character").values() if each.get("team") == team]
    if table_at(data, "team", team).get("players"):
        waiting += [each for each in entries(data, "ability").values() if "xp" in each]
    seen: set[Entry] = set()
    while waiting:
        for key, name in texts(waiting.pop()):
            if key == "summon":
                yield name
            if key in _LEADS_TO and (entry := (_LEADS_TO[key], name)) not in seen:
                seen.add(entry)
                waiting.append(table_at(data, *entry))


def _is_summoned(sheet: Table) -> bool:
    return sheet.get("arrives") == "summoned"


def _role(sheet: Table) -> tuple[object, object]:
    return sheet.get("like"), sheet.get("team")


def _may_clash(character: str, creature: str) -> bool:
    """Names that differ only in letter case are one name, and copies are numbered."""
    return creature.casefold() in (character.casefold(), character.casefold().rstrip("0123456789 "))


def _whole_board(data: Table) -> list[int]:
    match table_at(data, "board").get("size"):
        case [int(width), int(height)]:
            return [0, 0, width - 1, height - 1]
    return [0, 0, 0, 0]
