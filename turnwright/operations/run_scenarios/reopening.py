"""A run's scenario as text to edit. Whatever is given has been loaded, and is what was played."""

from contextlib import suppress
from copy import deepcopy

from attrs import frozen

from engine.scenario.assembly import assemble
from engine.scenario.documents import Document
from engine.scenario.entries import Table, table_at
from engine.scenario.keys import join_key
from engine.scenario.load import load_data
from engine.scenario.overrides import split_override
from engine.scenario.rule_files import NO_FILES
from engine.scenario.uses import NAMED_TABLES
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.building.draft import SOURCE, Draft
from turnwright.operations.building.edits.keys import Set
from turnwright.operations.building.operation import edited
from turnwright.operations.building.toml_text.spelling import sections
from turnwright.operations.experiments.builder_answer import changes_in
from turnwright.operations.records.stored import RECORD
from turnwright.operations.results import rules_of
from turnwright.operations.run_scenarios.changes import differences

# The key, in a run's details, of the text and the rule files that it was started from.
_WRITTEN = "written"


@frozen
class Reopened:
    """Unless it is `as_written`, the text is made from the run's log, and has no comments."""

    name: str
    text: str
    files: dict[str, str]
    as_written: bool


def keep_text(store: Store, run_id: str, name: str, draft: Draft) -> None:
    """An experiment's variants find it with their baseline."""
    written = {"name": name, "text": draft.text, "files": dict(draft.files)}
    store.annotate(run_id, {_WRITTEN: written})


def reopen(store: Store, run_id: str) -> Reopened:
    run = store.run(run_id)
    if run.source == RECORD:
        raise TurnwrightError(f"The run {run.id} is a real table's own log, and has no scenario.")
    played = rules_of(store, run).resolved
    with suppress(TurnwrightError):
        written = store.run(run.details.get("group", run.id)).details.get(_WRITTEN)
        if written and (draft := _as_written(written, run, played)):
            return Reopened(written["name"], draft.text, dict(draft.files), True)
    text = "".join(sections((), _slimmed(played)))
    return Reopened(run.scenario, f"# Written out from the run {run.id}.\n{text}", {}, False)


def _as_written(written: Table, run: Run, played: Table) -> Draft | None:
    """With the run's overrides, its variant's changes and its policies written in."""
    edits = [Set(*split_override(each)) for each in run.details.get("overrides", ())]
    edits += [Set(each.path, each.value) for each in changes_in(run.details.get("variant", ""))]
    draft, *_ = edited(Draft(written["text"], written["files"]), edits)
    rest = differences(draft.rules().resolved, played)
    draft, *_ = edited(draft, [Set(join_key(each.path), each.after) for each in rest])
    return draft if draft.rules().resolved == played else None


def _slimmed(played: Table) -> Table:
    """A log spells out its game, what it took from the library, and every option."""
    options = [("options", group, key) for group, keys in played["options"].items() for key in keys]
    game = _from_the_game(played)
    for inherited in ([*game, *_from_a_creature(played)], game, []):
        with suppress(TurnwrightError):
            doubtful = [*inherited, *options]
            loaded = _loaded(_without(played, doubtful))
            slim = _without(played, [p for p in doubtful if _at(loaded, p) == _at(played, p)])
            if _loaded(slim) == played:
                return slim
    return played


def _from_the_game(played: Table) -> list[tuple[str, ...]]:
    try:
        game = assemble(Document(SOURCE, "", {"rules": played.get("rules")}), (), NO_FILES)
    except TurnwrightError:
        return []
    entries = [
        (table, name)
        for table in NAMED_TABLES
        for name in table_at(played, table)
        if name in table_at(game.data, table) or game.library.holds(table, name)
    ]
    return [*entries, *([("game",)] if "game" in played else [])]


def _from_a_creature(played: Table) -> list[tuple[str, ...]]:
    """The keys that a sheet may have from its `like`, or only by default."""
    return [
        ("character", name, key)
        for name, sheet in played["character"].items()
        for key, value in sheet.items()
        if key not in ("like", "team", "at", "count") and ("like" in sheet or not value)
    ]


def _loaded(data: Table) -> Table:
    return load_data(deepcopy(data), SOURCE).resolved


def _at(data: Table, path: tuple[str, ...]) -> object:
    return table_at(data, *path[:-1]).get(path[-1])


def _without(data: Table, paths: list[tuple[str, ...]]) -> Table:
    """A table that is left empty goes too."""
    rest = deepcopy(data)
    for path in paths:
        for depth in range(len(path), 0, -1):
            holder = table_at(rest, *path[: depth - 1])
            del holder[path[depth - 1]]
            if holder:
                break
    return rest
