"""An author's own entry that has the name of a pattern in the game's library.

Nobody can have a pattern. So an entry that somebody has is the author's own, and takes nothing
from the pattern, while one that nobody has changes the pattern key by key.
"""

from collections.abc import Collection, Iterator

from engine.scenario.entries import Entry, Table, copied, entries, table_at, texts
from engine.scenario.spelling_out.creatures import SHEET_TABLES, line_of
from engine.scenario.spelling_out.patterns import SET_ASIDE, TABLES
from engine.scenario.uses import merged

_HAD_THROUGH = {
    "ability": ("abilities", "known", "species", "memorised"),
    "trait": ("traits",),
    "status": ("statuses", "apply", "zone", "includes", "inflicts"),
}


def own_namesakes(stock: Table, written: list[Table]) -> list[Entry]:
    """`stock` is what was read from the library, and `written` all that lies over it."""
    return [
        (table, name)
        for table in TABLES
        for name, entry in entries(stock, table).items()
        if entry.get("pattern") and _is_own(table, name, stock, written)
    ]


def _is_own(table: str, name: str, stock: Table, written: list[Table]) -> bool:
    keys = {key for layer in written for key in table_at(layer, table, name)}
    is_written = any(name in entries(layer, table) for layer in written)
    if not is_written or "pattern" in keys or keys == {"with"}:
        return False
    data = merged([stock, *written])
    # On a sheet with an entry of its own by that name, such as a frog's swallow, it means that.
    for kind in SHEET_TABLES:
        lines = {each: line_of(data, kind, each) for each in entries(data, kind)}
        for each, line in lines.items():
            if any(name in table_at(sheet, table) for _, sheet in line):
                data[kind][each] = {table: {name: {}}}
    naming = {key for key, text in texts(data) if text == name}
    if not naming.isdisjoint(_HAD_THROUGH[table]):
        return True
    # `use` may also mean the tag of all that are like the pattern.
    is_used = table == "ability" and "use" in naming
    return is_used and not any(any(_like(each, table, name)) for each in (stock, *written))


def set_aside(stock: Table, namesakes: Collection[Entry]) -> Table:
    """Those patterns get other names, by which the library's entries are still like them."""
    stock = copied(stock) if namesakes else stock
    for table, name in namesakes:
        stock[table][SET_ASIDE + name] = stock[table].pop(name)
        for entry in _like(stock, table, name):
            entry["like"] = SET_ASIDE + name
    return stock


def keep_likenesses(data: Table, namesakes: Collection[Entry]) -> None:
    """An author's `like` means their own entry, except in that, or with values it cannot take."""
    for table, name in namesakes:
        own = table_at(data, table, name)
        takes_values = "like" in own or any("{" in text for _, text in texts(own))
        for entry in _like(data, table, name):
            if entry is own or ("with" in entry and not takes_values):
                entry["like"] = SET_ASIDE + name


def _like(data: Table, table: str, name: str) -> Iterator[Table]:
    sheets = (sheet for each in SHEET_TABLES for sheet in entries(data, each).values())
    for holder in (data, *sheets):
        yield from (each for each in entries(holder, table).values() if each.get("like") == name)
