"""`like = "NAME"` and `game.abilities`: what a sheet has without saying so."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine import limits
from engine.scenario.entries import Table, bulk, copied, entries, laid_over, table_at, texts
from engine.scenario.faults import Fault, too_much_inherited
from events.errors import suggestion

SHEET_TABLES = ("creature", "character")
# A creature's `count` is the most that can be summoned at once.
_NOT_INHERITED = ("like", "count", "team", "at")
# A sheet, and then the creatures that it is like, each after its name.
Line = list[tuple[str, Table]]


def fill_sheets(data: Table) -> None:
    """Doing it twice changes nothing."""
    creatures = dict(entries(data, "creature"))
    shared = _shared_abilities(data)
    for table in SHEET_TABLES if creatures or shared else ():
        for name, sheet in entries(data, table).items():
            data[table][name] = sheet = laid_over(inherited_by(creatures, sheet), sheet)
            if shared and isinstance(held := _listed(sheet.get("abilities", [])), list):
                sheet["abilities"] = [*held, *(each for each in shared if each not in held)]


def thin_sheets(data: Table) -> None:
    """Takes out what `fill_sheets` would put back, so that a change to its source gets through."""
    shared = _shared_abilities(data)
    for sheet in _sheets(data) if shared else ():
        while isinstance(held := sheet.get("abilities"), list) and held and held[-1] in shared:
            held.pop()
    creatures = copied(entries(data, "creature"))
    for sheet in _sheets(data) if creatures else ():
        inherited = inherited_by(creatures, sheet)
        if inherited and "policy" not in inherited and _has_implied_policy(sheet):
            del sheet["policy"]
        _drop_equal(sheet, inherited)


def make_own(data: Table, parts: Sequence[str]) -> None:
    """Gives a sheet its own copy of an inherited list, so that an override can change one item."""
    if len(parts) < 4 or parts[0] not in SHEET_TABLES:
        return
    own: Any = table_at(data, *parts[:2])
    inherited: Any = inherited_by(entries(data, "creature"), own)
    for part in parts[2:-1]:
        if not (isinstance(own, dict) and isinstance(inherited, dict) and part in inherited):
            return
        inherited = inherited[part]
        own = own.setdefault(part, {} if isinstance(inherited, dict) else inherited)


def like_faults(data: Table) -> Iterator[Fault]:
    creatures = entries(data, "creature")
    bulks, inherited = {name: bulk(each) for name, each in creatures.items()}, 0
    for table in SHEET_TABLES:
        for name, sheet in entries(data, table).items():
            path, like = (table, name, "like"), sheet.get("like")
            if isinstance(like, str) and like not in table_at(data, "creature"):
                hint = suggestion(like, creatures)
                yield Fault(path, f"there is no creature '{like[:60]}'. {hint}")
            elif len(line := ancestors(creatures, sheet)) > limits.LIKE_DEPTH:
                chain = " -> ".join(each[:60] for each in line[:4])
                yield Fault(path, f"goes round, or over {limits.LIKE_DEPTH} deep: {chain} ...")
            elif (inherited := inherited + sum(bulks[n] for n in line)) > limits.INHERITED_VALUES:
                yield too_much_inherited(table, name)
                return
    for name, creature in creatures.items():
        for key in sorted(creature.keys() & {"team", "at"}):
            message = "a creature has no team or at. Those go on a character that is like it."
            yield Fault(("creature", name, key), message)


def at_source(faults: Sequence[Fault], unfilled: Table) -> list[Fault]:
    """A fault in what sheets inherit is one fault, of the creature that says it."""
    creatures, found = entries(unfilled, "creature"), []
    for fault in faults:
        match fault.path:
            case ("character" | "creature" as table, str(name), str(key), *rest):
                sheet = table_at(unfilled, table, name)
                owners = [(table, name), *(("creature", n) for n in ancestors(creatures, sheet))]
                # A table is merged, so its key may come from further up than the table does.
                for keys in ([key, *(each for each in rest[:1] if isinstance(each, str))], [key]):
                    saying = [o for o in owners if keys[-1] in table_at(unfilled, *o, *keys[:-1])]
                    if saying:
                        fault = Fault((*saying[0], key, *rest), fault.message)
                        break
        found.append(fault)
    return list(dict.fromkeys(found))


def _sheets(data: Table) -> list[Table]:
    return [sheet for table in SHEET_TABLES for sheet in entries(data, table).values()]


def _listed(names: Any) -> Any:
    return [names] if isinstance(names, str) else names


def _shared_abilities(data: Table) -> list[str]:
    """One that does not exist is a fault of the game's, and not of every sheet's."""
    givers = table_at(data, "game"), *(each for _, each in sorted(entries(data, "status").items()))
    names = (name for each in givers for _, name in texts(each.get("abilities")))
    return [name for name in dict.fromkeys(names) if name in table_at(data, "ability")]


def ancestors(creatures: dict[str, Table], sheet: Table) -> list[str]:
    """The nearest first. It stops one past the limit."""
    line: list[str] = []
    while isinstance(like := sheet.get("like"), str) and isinstance(creatures.get(like), dict):
        line.append(like)
        sheet = creatures[like]
        if len(line) > limits.LIKE_DEPTH:
            break
    return line


def line_of(data: Table, table: str, name: str) -> Line:
    sheet, creatures = data[table][name], table_at(data, "creature")
    return [(name, sheet), *((each, creatures[each]) for each in ancestors(creatures, sheet))]


def inherited_by(creatures: dict[str, Table], sheet: Table) -> Table:
    keys: Table = {}
    for name in reversed(ancestors(creatures, sheet)):
        creature = creatures[name]
        private = (*_NOT_INHERITED, *(["policy"] if _has_implied_policy(creature) else ()))
        keys = laid_over(keys, {key: item for key, item in creature.items() if key not in private})
    return keys


def _has_implied_policy(sheet: Table) -> bool:
    """A log spells it out, but it goes with the list."""
    return bool(sheet.get("tactics")) and sheet.get("policy") == "tactics"


def _drop_equal(own: Table, inherited: Table) -> None:
    for key, value in inherited.items():
        if isinstance(own.get(key), dict) and isinstance(value, dict):
            _drop_equal(own[key], value)
            if not own[key]:
                del own[key]
        elif key in own and own[key] == value and type(own[key]) is type(value):
            del own[key]
