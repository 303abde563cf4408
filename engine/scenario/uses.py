"""`use = [FILES]` and `rules = "game.toml"`: reads rule files, and puts their tables together."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePath
from typing import Any

from engine import limits
from engine.scenario.documents import Document, check_nesting, check_size, parse
from engine.scenario.entries import Table, laid_over, table_at
from engine.scenario.faults import Fault, KeyPath, ScenarioError, find_line
from engine.scenario.rule_files import Bundled, RuleFiles, bundled_game, is_toml
from engine.scenario.shape import shown
from events.errors import TurnwrightError, suggestion
from events.text import decode, noting

NAMED_TABLES = ("rule", "trait", "status", "resource", "ability", "creature")
_TABLES = ("game", "options", *NAMED_TABLES)
_MISPLACED = {
    "character": "a rule file holds no characters. Write [creature.NAME] here, with no team or "
    'at, and give a character of the scenario like = "NAME".',
    "rules": "only a game file has this. Take it out, or name this file in `rules`, not in `use`.",
    "description": "belongs in the scenario. Here, write a # comment, or `says` in a table.",
} | dict.fromkeys(
    ("board", "team", "stage", "task"),
    f"belongs in the scenario. A rule file holds only these tables: {', '.join(_TABLES)}.",
)


class FileReader:
    """Reads each file of one scenario once. A list of layers has each after those that it uses."""

    def __init__(self, files: RuleFiles) -> None:
        self.notes: list[str] = []
        self._files = files
        self._bytes = 0
        self._open: dict[str, str] = {}
        self._read: dict[str, list[Document]] = {}

    def layers_under(self, document: Document, beside: str) -> list[Document]:
        """The game that a document names, and then the files that it uses."""
        game = []
        if is_toml(name := document.data.get("rules")):
            game = self._file(document, ("rules",), name, beside)
        elif "name" not in table_at(document.data, "game") and (file := bundled_game(name)):
            # A log holds its game whole, name and all, and so never reads today's.
            game = _bundled_layers(file)
        names = document.data.get("use", [])
        paths: list[tuple[KeyPath, Any]] = [(("use",), names)]
        if isinstance(names, list):
            paths = [(("use", place), each) for place, each in enumerate(names)]
        used = [self._file(document, path, each, beside) for path, each in paths]
        used = [[layer for layer in each if layer not in game] for each in used]
        _refuse_rivals(used)
        return [*game, *{layer.source: layer for each in used for layer in each}.values()]

    def _file(self, user: Document, path: KeyPath, name: Any, beside: str) -> list[Document]:
        try:
            source, identity = self._find(name, beside)
            if identity in self._read:
                return self._read[identity]
            content = self._files.read(source)
            self._count(source, content)
        except TurnwrightError as error:
            raise _refusal(user, [Fault(path, str(error))]) from None
        # Telling an encoding is dear the first time, and that of the package's files is known.
        is_ours = isinstance(self._files, Bundled)
        text, notes = (content.decode(), ()) if is_ours else decode(content, source)
        self.notes += notes
        with noting(notes):
            document = parse(text, source)
            check_nesting(document.data, source)
            if faults := list(_table_faults(document.data, is_game=path == ("rules",))):
                raise _refusal(document, faults)
        if path == ("rules",) and "rules" not in document.data:
            document.data.setdefault("game", {}).setdefault("name", PurePath(source).stem)
        self._open[identity] = source
        self._read[identity] = [*self.layers_under(document, source), document]
        del self._open[identity]
        return self._read[identity]

    def _find(self, name: Any, beside: str) -> tuple[str, str]:
        if not is_toml(name) or not name.isprintable():
            raise TurnwrightError(f'must name a file such as "house.toml", not {shown(name)}')
        source, identity = self._files.find(name, beside)
        if identity in self._open:
            loop = list(self._open.values())[list(self._open).index(identity) :]
            raise TurnwrightError(f"these files use each other: {' -> '.join([*loop, source])}")
        return source, identity

    def _count(self, source: str, content: bytes) -> None:
        check_size(len(content), source)
        self._bytes += len(content)
        if len(self._open) >= limits.RULE_FILE_DEPTH:
            raise TurnwrightError(f"files use files more than {limits.RULE_FILE_DEPTH} deep")
        if len(self._open) + len(self._read) >= limits.RULE_FILES:
            raise TurnwrightError(f"a scenario uses at most {limits.RULE_FILES} files in all")
        if self._bytes > (most := limits.RULE_FILES_BYTES):
            raise TurnwrightError(f"the files in use hold more than {most:,} bytes in all")


@cache
def _bundled_layers(file: str) -> list[Document]:
    """Read once and shared, as a library's entries are. `merged` gives a copy to change."""
    return FileReader(Bundled()).layers_under(Document(file, "", {"rules": file}), "")


def merged(layers: Sequence[Table]) -> Table:
    """Each overrides those before it, key by key. No file is named in what comes of them."""
    data: Table = {}
    for layer in layers:
        tables = {key: value for key, value in layer.items() if key != "use"}
        if is_toml(tables.get("rules")):
            del tables["rules"]
        data |= {key: laid_over(data.get(key), value) for key, value in tables.items()}
    return data


def _refusal(document: Document, faults: list[Fault]) -> ScenarioError:
    return ScenarioError(document.source, faults, document.text)


def _table_faults(data: Table, *, is_game: bool) -> Iterator[Fault]:
    known = (*_TABLES, "use", *(["rules"] if is_game else ()))
    for key, value in data.items():
        if key not in known:
            # The first entry has a line, where the table as a whole may have none.
            path = (key, *list(table_at(data, key))[:1])
            yield Fault(path, _MISPLACED.get(key) or f"unknown key. {suggestion(key, known)}")
        elif key in _TABLES and not isinstance(value, dict):
            yield Fault((key,), f"must be a table, not {shown(value)}")
    if is_game and "rules" in data and "name" in table_at(data, "game"):
        message = "a game with a name is a whole game. Take out either this or `rules`."
        yield Fault(("game", "name"), message)


def _definitions(data: Table) -> dict[KeyPath, Any]:
    tables = [(table,) for table in ("game", *NAMED_TABLES)]
    groups = [("options", group) for group in table_at(data, "options")]
    return {
        (*path, name): value
        for path in (*tables, *groups)
        for name, value in table_at(data, *path).items()
    }


def _refuse_rivals(used: Sequence[list[Document]]) -> None:
    """A file may change what it uses itself. Between any others, no order says which stands."""
    standing: dict[KeyPath, tuple[Document, Any, list[Document]]] = {}
    for layers in used:
        own = {
            path: (layer, value)
            for layer in layers
            for path, value in _definitions(layer.data).items()
        }
        for path, (layer, value) in own.items():
            rival, theirs, beneath_rival = standing.setdefault(path, (layer, value, layers))
            if rival in layers:
                standing[path] = (layer, value, layers)
            elif value != theirs and layer not in beneath_rival:
                where = f"{rival.source}, line {find_line(rival.text, path) or 1}"
                message = f"is also defined, differently, in {where}. Rename or remove one of them."
                raise _refusal(layer, [Fault(path, message)])
