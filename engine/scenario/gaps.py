"""What is not played: the `missing` of an entry, and of all that it brings into a fight."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from engine.names import without_number, without_owner
from engine.scenario.entries import PROSE, Entry, Table, as_list, entries, table_at

# Gives the entry of a table that has a name, or an empty one.
LookUp = Callable[[str, str], Table]

_OWN_TABLES = ("ability", "trait")
# The tables whose entries a key brings into play. To ask about a status does not bring it.
_BRINGS = {
    **dict.fromkeys(("abilities", "known", "species", "use"), ("ability",)),
    **dict.fromkeys(("apply", "inflicts", "zone", "statuses", "includes"), ("status",)),
    "traits": ("trait",),
    "summon": ("creature",),
    "with": ("ability", "status"),
}


class Gap(NamedTuple):
    # The ability, trait, status or creature that lacks it. Empty for the entry that was asked of.
    part: str
    what: str

    def __str__(self) -> str:
        return f"{self.part}: {self.what}" if self.part else self.what


def not_played(scenario: Table) -> list[Table]:
    """For a scenario as a log holds it: each character or rule that has anything `missing`."""

    def look_up(table: str, name: str) -> Table:
        return table_at(scenario, table, name)

    cast = entries(scenario, "character").items()
    roots = [(name, "creature", each) for name, each in cast if each.get("arrives") != "summoned"]
    # A game in Python gives statuses by its code, and anyone may buy what has a price.
    for table in ("rule", "ability") + ("status",) * ("name" not in table_at(scenario, "game")):
        held = entries(scenario, table).items()
        roots += [(f"{table}.{n}", table, e) for n, e in held if table != "ability" or e.get("xp")]
    found = ((who, gaps_of(table, entry, look_up)) for who, table, entry in roots)
    return [{"who": who, "missing": list(map(str, gaps))} for who, gaps in found if gaps]


def not_played_in_words(rows: list[Table]) -> list[str]:
    return [f"Not played, of {row['who']}: {'; '.join(row['missing'])}." for row in rows]


def gaps_of(table: str, entry: Table, look_up: LookUp) -> list[Gap]:
    """A sheet must come with all that it inherits."""
    own = {
        (kind, name): each for kind in _OWN_TABLES for name, each in entries(entry, kind).items()
    }
    waiting = [("", table, {k: v for k, v in entry.items() if k not in _OWN_TABLES})]
    waiting += [(name, kind, each) for (kind, name), each in own.items()]
    seen, found = set(own), list[Gap]()
    for part, kind, each in waiting:
        line = lineage(kind, each, look_up)
        if each.get("enabled") is False:
            continue
        for source in line:
            found += (Gap(part, str(what)) for what in as_list(source.get("missing")))
            for brought in _brought(source):
                if brought not in seen:
                    seen.add(brought)
                    name = brought[1] if brought[0] == "creature" else plain_name(brought[1])
                    waiting.append((name, brought[0], look_up(*brought)))
        if kind == "creature" and part:
            waiting += [(part, k, e) for k in _OWN_TABLES for e in entries(each, k).values()]
    return list(dict.fromkeys(found))


def lineage(table: str, entry: Table, look_up: LookUp) -> list[Table]:
    """An ability, a trait or a status, and then each that it is like."""
    line, names = [entry], set[str]()
    while table != "creature" and isinstance(like := line[-1].get("like"), str):
        if like in names:
            break
        names.add(like)
        line.append(look_up(table, like))
    return line


def plain_name(name: str) -> str:
    return without_number(without_owner(name))


def _brought(value: Any, key: str = "") -> Iterator[Entry]:
    if isinstance(value, str):
        yield from ((table, value) for table in _BRINGS.get(key, ()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _brought(each, key)
    elif key not in PROSE:
        for inner, item in table_at(value).items():
            yield from _brought(item, key if key == "with" else inner)
