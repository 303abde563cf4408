"""Makes one plain table of a scenario, its rule files and its overrides, ready to be checked."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from engine.registry import GAME_FILES
from engine.scenario.documents import Document, check_nesting
from engine.scenario.entries import Entry, Table, as_list, copied, entries, table_at
from engine.scenario.faults import Fault
from engine.scenario.keys import split_key
from engine.scenario.library import Library, library_of
from engine.scenario.namesakes import keep_likenesses, own_namesakes, set_aside
from engine.scenario.overrides import split_override
from engine.scenario.overrides.made_entries import Change, change, must_wait
from engine.scenario.overrides.restocking import lacking
from engine.scenario.rule_files import RuleFiles, bundled_game, is_toml
from engine.scenario.spelling_out.creatures import thin_sheets
from engine.scenario.spelling_out.summons import add_summoned, needed_entries, unplace_summoned
from engine.scenario.uses import NAMED_TABLES, FileReader, merged
from events.errors import TurnwrightError, suggestion

LIBRARY = "(bundled library)"
_NAMED = (*NAMED_TABLES, "character", "team", "task")


@frozen
class Assembly:
    # Its sheets do not yet have what they inherit.
    data: Table
    # The scenario and its rule files, each overriding those before it.
    layers: list[Document]
    # The paths that overrides changed.
    overridden: list[str]
    # The overrides that are still to be applied, once the patterns are filled.
    waiting: list[Change]
    # The entries that overrides made, with what to say if that was a slip.
    new_entries: list[Fault]
    # Those among them that surely were.
    slips: list[Fault]
    notes: tuple[str, ...]
    # That of the bundled game, if the scenario names one.
    library: Library


def assemble(scenario: Document, overrides: Sequence[str], files: RuleFiles) -> Assembly:
    """Overrides that name files come first, so that the others can change what those bring."""
    changes = [split_override(override) for override in overrides]
    reader = FileReader(files)
    games = [value for path, value in changes if path == "rules"]
    under, over = _game_layers(scenario, games[-1], reader) if games else ([], [])
    if games:
        own = {key: value for key, value in scenario.data.items() if key != "rules"}
        scenario = scenario._replace(data=own)
    under += [each for each in reader.layers_under(scenario, scenario.source) if each not in under]
    added = [each for path, value in changes if path == "use" for each in as_list(value)]
    extra = reader.layers_under(Document("--set", "", {"use": added}), "")
    over += [each for each in extra if each not in under + over]

    library = library_of(game := _bundled_game_of(under + over))
    wanted = [_as_table(path, value) for path, value in changes]
    written = [*(each.data for each in (*under, scenario, *over)), *wanted]
    content = library.named_in(*written, *_entries_changed(written), but=_replaced(written))
    namesakes = own_namesakes(content, written)
    if content:
        under.insert(0, Document(LIBRARY, "", set_aside(content, namesakes)))
    if (
        changes
        and not game
        and (name := str(table_at(scenario.data, "game").get("name"))) in GAME_FILES
    ):
        asked = [*(each.data for each in over), *wanted]
        if content := lacking(scenario.data, asked, name, library_of(name)):
            library = library_of(name)
            under.insert(0, Document(LIBRARY, "", content))
    data = merged([each.data for each in (*under, scenario)])
    summoned = _loosen(data) if overrides else {}
    data = merged([data, *(each.data for each in over)]) if over else data
    if games and not is_toml(games[-1]):
        data["rules"] = games[-1]
    elif "name" in table_at(data, "game"):
        data.setdefault("rules", data["game"]["name"])
    before = {table: list(table_at(data, table)) for table in _NAMED}
    paths = ["rules"] if games else []
    waiting = []
    for path, value in changes:
        if must_wait(data, path):
            waiting.append((path, value))
        elif path not in ("use", "rules"):
            paths += change(data, path, value)
    check_nesting(data, scenario.source)
    keep_likenesses(data, namesakes)
    for name, entry in summoned.items():
        if table_at(data, "character", name) == entry:
            del data["character"][name]
    new = list(_new_entries(before, paths))
    slips = [fault for fault in new if _is_slip(data, *map(str, fault.path))]
    layers = [*under, scenario, *over]
    return Assembly(data, layers, paths, waiting, new, slips, tuple(reader.notes), library)


def _bundled_game_of(layers: list[Document]) -> str | None:
    files = {bundled_game(name): name for name in GAME_FILES} if layers else {}
    return next((files[each.source] for each in layers if each.source in files), None)


def _as_table(path: str, value: Any) -> Any:
    for part in reversed(split_key(path)[0]):
        value = value if part.isdecimal() else {part: value}
    return value


def _entries_changed(written: list[Table]) -> Iterator[Table]:
    """One that a scenario writes under a library's name lies over the library's."""
    for table in ("creature", "ability", "trait", "status"):
        yield {"like": [name for each in written for name in table_at(each, table)]}


def _replaced(written: list[Table]) -> set[Entry]:
    creatures = (each for layer in written for each in entries(layer, "creature").items())
    return {("creature", name) for name, sheet in creatures if sheet.get("replaces") is True}


def _game_layers(
    scenario: Document, rules: object, reader: FileReader
) -> tuple[list[Document], list[Document]]:
    """What `--set rules=` puts under the scenario, and what over it."""
    layers = reader.layers_under(Document("--set", "", {"rules": rules}), "")
    if scenario.text or not layers:
        return layers, []
    if "name" in table_at(scenario.data, "game"):
        raise TurnwrightError(
            f"--set rules={rules}: {scenario.source} has its game written into it. Name the "
            "scenario's file, not a run."
        )
    # A run's scenario spells out every default, which would hide the game's own values.
    return [], layers


def _loosen(data: Table) -> dict[str, Table]:
    """Undoes what a log spells out. Gives the summoned entries that would be made again."""
    add_summoned(data)
    unplace_summoned(data)
    thin_sheets(data)
    return {
        name: copied(entry)
        for name, entry in needed_entries(data).items()
        if table_at(data, "character", name) == entry
    }


def _new_entries(before: dict[str, list[str]], paths: Sequence[str]) -> Iterator[Fault]:
    """An entry that an override gives whole, as rule.NAME={...}, is plainly meant."""
    keys = [split_key(path)[0] for path in paths]
    for table, name in dict.fromkeys((each[0], each[1]) for each in keys if len(each) > 2):
        is_whole = (table,) in keys or (table, name) in keys
        if table in before and name not in before[table] and not is_whole:
            hint = suggestion(name, before[table])
            yield Fault((table, name), f"there is no {table} '{name[:60]}'. {hint}")


def _is_slip(data: Table, table: str, name: str) -> bool:
    """Some entries can be built key by key. One that then lacks a key is caught later."""
    if table == "team":
        return all(sheet.get("team") != name for sheet in entries(data, "character").values())
    if table == "ability":
        return "kind" not in table_at(data, table, name)
    return table in NAMED_TABLES
