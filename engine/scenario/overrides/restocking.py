"""A run holds only what it played of a library. This brings what a change to it names besides."""

from collections.abc import Sequence

from engine.scenario.documents import Document
from engine.scenario.entries import Table, copied, entries, table_at
from engine.scenario.library import TABLES, Library, mentions
from engine.scenario.rule_files import NO_FILES
from engine.scenario.spelling_out.own_entries import lift_own_entries
from engine.scenario.spelling_out.patterns import fill_patterns
from engine.scenario.uses import FileReader, merged


def lacking(run: Table, changes: Sequence[Table], game: str, library: Library) -> Table:
    """It is filled in apart from the run, whose entries have no braces left to start from."""
    named = (each for each in mentions(list(changes)) if library.holds(*each))
    if all(name in table_at(run, table) for table, name in named):
        return {}
    layers = FileReader(NO_FILES).layers_under(Document(game, "", {"rules": game}), "")
    own = [each.data for each in layers]
    stock = copied(merged([library.named_in(*own, *changes), *own]))
    patterns = {
        table: {name: each for name, each in entries(stock, table).items() if each.get("pattern")}
        for table in TABLES
    }
    # So that such names as "fireball 4" are made.
    stock["changes"] = list(changes)
    lift_own_entries(stock)
    fill_patterns(stock)
    offered = {table: entries(stock, table) | patterns[table] for table in TABLES}
    return {
        table: new
        for table in TABLES
        if (new := {n: e for n, e in offered[table].items() if n not in table_at(run, table)})
    }
