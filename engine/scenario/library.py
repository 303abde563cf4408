"""A bundled game's `library` folder: content of which a scenario reads only what it names."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from itertools import groupby, product
from typing import Any

from engine.names import owner_of, without_number
from engine.registry import GAME_FILES
from engine.scenario.entries import PROSE, Entry, Table, as_list, laid_over, table_at

TABLES = ("creature", "ability", "trait", "status", "resource")
_HEADER = re.compile(rf'^\[\[?({"|".join(TABLES)})\.(?:"([^"]+)"|([\w-]+))', re.MULTILINE)
# The tables in which the text of a key is looked up.
_LOOKED_UP = {
    **dict.fromkeys(("like", "with"), TABLES[:4]),
    **dict.fromkeys(("abilities", "known", "species", "use"), ("ability",)),
    **dict.fromkeys(("apply", "remove", "while", "zone", "statuses", "includes"), ("status",)),
    "from": ("status",),
    "traits": ("trait",),
    "summon": ("creature",),
}
_QUOTED = re.compile(r"""(["'])(.+?)\1""")


class Library:
    """An entry's tables must stand together in one file, under headers that name it."""

    def __init__(self, files: Iterable[str]) -> None:
        self._texts: dict[Entry, str] = {}
        for text in files:
            headers = groupby(_HEADER.finditer(text), lambda h: (h[1], h[2] or h[3]))
            starts = [(entry, next(found).start()) for entry, found in headers]
            ends = [start for _, start in starts[1:]] + [len(text)]
            for (entry, start), end in zip(starts, ends, strict=False):
                if self._texts.setdefault(entry, text[start:end]) != text[start:end]:
                    raise ValueError(f"The library has two of {entry}.")
        self.entry = cache(self._entry)

    def names(self, table: str) -> list[str]:
        return [name for kind, name in self._texts if kind == table]

    def find(self, table: str, name: str) -> Table:
        """Empty if there is no such entry."""
        return self.entry(table, name) if (table, name) in self._texts else {}

    def is_pattern(self, table: str, name: str) -> bool:
        return bool(self.find(table, name).get("pattern"))

    def text(self, table: str, name: str) -> str:
        """As its file has it, without the comments that lead to the next."""
        return re.sub(r"(\n(#.*)?)+\Z", "", self._texts[table, name])

    def holds(self, table: str, name: str) -> bool:
        """Also what is made from its entries, such as "fireball 4" and "bite (wolf)"."""
        sources = (table, name), (table, without_number(name)), ("creature", owner_of(name))
        return any(each in self._texts for each in sources)

    def _entry(self, table: str, name: str) -> Table:
        """A creature that is like another comes whole, so that a log holds no line of them."""
        entry: Table = tomllib.loads(self._texts[table, name])[table][name]
        if table == "creature" and "like" in entry:
            entry = laid_over(self.entry(table, entry.pop("like")), entry)
        if table == "creature":
            for key, more in entry.pop("adds", {}).items():
                entry[key] = [*as_list(entry.get(key)), *as_list(more)]
        return entry

    def named_in(self, *values: Any, but: Collection[Entry] = ()) -> Table:
        """The entries that those name, and all that these name in turn."""
        found: Table = {}
        waiting, looked_up = list(values), set[Entry]()
        while waiting:
            words = mentions(waiting) - looked_up
            waiting, looked_up = [], looked_up | words
            for table, name in self._entries_for(words):
                if name not in found.setdefault(table, {}) and (table, name) not in but:
                    found[table][name] = self.entry(table, name)
                    waiting.append(found[table][name])
        return {table: dict(sorted(found[table].items())) for table in TABLES if found.get(table)}

    def _entries_for(self, words: Iterable[Entry]) -> Iterator[Entry]:
        for table, word in words:
            if table == "resource" and (blank := word.find("{")) > 0:
                # A pattern's price, such as "slot_{rank}", may come to be any of several.
                yield from ((table, n) for n in self.names(table) if n.startswith(word[:blank]))
            for name in (word, without_number(word)):
                if (table, name) in self._texts:
                    yield table, name
                    break

    def nearest(self, table: str, word: str) -> list[str]:
        return get_close_matches(word.casefold(), self.names(table), n=3)


def mentions(value: Any) -> set[Entry]:
    """All that could be the name of an entry, by where it stands."""
    found, written = set[Entry](), set[tuple[str, str]]()
    waiting = [("", value)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, str) and key not in PROSE:
            written.add((key, value))
        elif isinstance(value, list):
            waiting += [(key, each) for each in value]
        elif isinstance(value, dict):
            tables = ("resource", "ability") if key in ("spend", "restore") else ("resource",)
            found.update(product(tables, value))
            waiting += [(key, each) for each in value.values()] if key == "with" else value.items()
    for key, text in written:
        found.update(product(_LOOKED_UP.get(key, ()), [text.removeprefix("target's ")]))
        found.update(("status", quoted) for _, quoted in _QUOTED.findall(text))
    words = re.findall(r"\w+", " ".join(text for _, text in written))
    return found.union(product(["resource"], words))


def drop_unnamed(data: Table, offered: set[Entry]) -> None:
    """Takes out those of the `offered` entries that nothing else in `data` leads to."""
    spare = {(table, name) for table, name in offered if name in table_at(data, table)}
    waiting = [value for key, value in data.items() if key not in TABLES]
    for table in TABLES:
        waiting += (e for name, e in table_at(data, table).items() if (table, name) not in spare)
    while waiting and spare:
        named = spare & mentions(waiting)
        spare, waiting = spare - named, [data[table][name] for table, name in named]
    for table, name in spare:
        del data[table][name]


@cache
def library_of(game: str | None) -> Library:
    """It is empty for any but a bundled game."""
    file = GAME_FILES.get(game or "")
    files = sorted(file.parent.glob("library/**/*.toml")) if file else []
    return Library(each.read_text(encoding="utf-8") for each in files)
