"""Which runs exist, and which segment holds each session. A commit here is what publishes.

It is SQLite, because that gives several processes atomic changes and indexed look-ups on every
platform, so that neither adding nor finding a session slows down as the store grows.
"""

import re
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from events.errors import suggestion
from events.store.disk import Disk, explained
from events.store.records import NotStoredError, Run, StoreError

STORE_VERSION = 1
CATALOG = "catalog.sqlite"
SEGMENTS = "segments"
LATEST = "latest"
RUN_ID = re.compile(r"[a-z0-9]{1,32}")
WAIT_SECONDS = 120
LABEL_CHARACTERS = 200

# No characters that are mistaken for each other, and no vowels, which would spell words.
_LETTERS = "bcdfghjkmnpqrstvwxz"
_DIGITS = "23456789"

_SCHEMA = (
    """CREATE TABLE runs (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
        scenario TEXT NOT NULL, created TEXT NOT NULL, seed TEXT, planned INTEGER NOT NULL,
        finished INTEGER NOT NULL, labels TEXT NOT NULL, details TEXT NOT NULL)""",
    """CREATE TABLE segments (
        name TEXT PRIMARY KEY, sessions INTEGER NOT NULL, events INTEGER NOT NULL,
        merged INTEGER NOT NULL, sessions_crc INTEGER NOT NULL, events_crc INTEGER NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE spans (
        run TEXT, first INTEGER, last INTEGER NOT NULL, segment TEXT NOT NULL,
        PRIMARY KEY (run, first)) WITHOUT ROWID""",
    "CREATE INDEX spans_by_segment ON spans (segment)",
    "CREATE TABLE issued (id TEXT PRIMARY KEY) WITHOUT ROWID",
    f"PRAGMA user_version = {STORE_VERSION}",
)
_RUN_COLUMNS = """id, source, scenario, created, seed, planned, finished,
    (SELECT coalesce(sum(last - first + 1), 0) FROM spans WHERE run = id)"""


class Listing(NamedTuple):
    """A published segment. `merged` says that it was made from others."""

    name: str
    sessions: int
    events: int
    merged: bool
    sessions_crc: int
    events_crc: int


class Span(NamedTuple):
    """Sessions `first` to `last` of a run, ends included, and the segment that holds them."""

    run: str
    first: int
    last: int
    segment: Listing

    @property
    def indices(self) -> range:
        return range(self.first, self.last + 1)


class Catalog:
    """One transaction's view of the catalog."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self._execute = connection.execute

    def runs(self, where: str = "1", *values: object) -> list[Run]:
        rows = self._execute(
            f"SELECT {_RUN_COLUMNS}, details FROM runs WHERE {where} ORDER BY number", values
        )
        return [
            Run(id_, source, name, datetime.fromisoformat(created), seed, planned, done > 0, *rest)
            for id_, source, name, created, seed, planned, done, *rest in rows
        ]

    def run_rows(self, run_id: str | None) -> list[tuple[Any, ...]]:
        """One run or all, with only the labels from among their details."""
        where, values = ("id = ?", [run_id]) if run_id else ("1", [])
        query = f"SELECT {_RUN_COLUMNS}, labels FROM runs WHERE {where} ORDER BY number"
        return self._execute(query, values).fetchall()

    def run(self, name: str) -> Run:
        wanted = name.strip().lower()
        if wanted == LATEST:
            found = self.runs("number = (SELECT max(number) FROM runs)")
        else:
            found = self.runs("id = ?", wanted) if RUN_ID.fullmatch(wanted) else []
        if found:
            return found[0]
        ids = [id_ for (id_,) in self._execute("SELECT id FROM runs ORDER BY number DESC")]
        if not ids:
            raise NotStoredError(
                f"Nothing is stored in {self.folder} yet. Run a playtest first, "
                "or name another store with --store."
            )
        raise NotStoredError(
            f"There is no run {name[:80]!r} in {self.folder}. {suggestion(wanted, ids)}"
        )

    def latest_with_sessions(self) -> Run:
        newest = "SELECT id FROM runs WHERE id IN (SELECT run FROM spans) ORDER BY number DESC"
        found = self.runs(f"id = ({newest} LIMIT 1)")
        return found[0] if found else self.run(LATEST)

    def spans(self, where: str = "1", *values: object) -> list[Span]:
        """Oldest run first, then by index: the order in which every segment keeps its rows."""
        rows = self._execute(
            f"""SELECT run, first, last, segments.* FROM spans
            JOIN segments ON name = segment JOIN runs ON id = run
            WHERE {where} ORDER BY number, first""",
            values,
        )
        return [Span(run, first, last, Listing(*listing)) for run, first, last, *listing in rows]

    def segments(self, where: str = "1", *values: object) -> list[Listing]:
        rows = self._execute(f"SELECT * FROM segments WHERE {where}", values)
        return [Listing(*row) for row in rows]

    def issue_id(self) -> str:
        """An id that this store has never used, even for a run since deleted."""
        while True:
            rest = (secrets.choice(_LETTERS + _DIGITS) for _ in range(4))
            run_id = secrets.choice(_LETTERS) + "".join(rest)
            if self._execute("INSERT OR IGNORE INTO issued VALUES (?)", [run_id]).rowcount:
                return run_id

    def add_run(
        self, run_id: str, source: str, scenario: str, seed: str | None, planned: int
    ) -> None:
        created = datetime.now(UTC).isoformat(timespec="milliseconds")
        self._execute("INSERT OR IGNORE INTO issued VALUES (?)", [run_id])
        self._execute(
            "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, '{}', '{}')",
            [run_id, source, _printable(scenario), created, seed and _printable(seed), planned],
        )

    def update_run(self, run_id: str, details: dict[str, Any] | None, *, finished: bool) -> Run:
        merged = self.run(run_id).details | (details or {})
        labels = {key: value for key, value in merged.items() if _is_label(value)}
        self._execute(
            "UPDATE runs SET finished = ?, labels = ?, details = ? WHERE id = ?",
            [finished, *(msgspec.json.encode(part).decode() for part in (labels, merged)), run_id],
        )
        return self.run(run_id)

    def drop_run(self, run_id: str) -> None:
        self._execute("DELETE FROM spans WHERE run = ?", [run_id])
        self._execute("DELETE FROM runs WHERE id = ?", [run_id])
        self._execute("DELETE FROM segments WHERE name NOT IN (SELECT segment FROM spans)")

    def add_segment(self, listing: Listing, sessions: Iterable[tuple[str, int]]) -> None:
        """List a segment, given the run and index of each of its sessions in order."""
        self._execute("INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?)", listing)
        # Along an unbroken stretch, a session's index less its position stays the same.
        for (run, _), group in groupby(
            enumerate(sessions), lambda at: (at[1][0], at[1][1] - at[0])
        ):
            indices = [index for _, (_, index) in group]
            self._execute(
                "INSERT INTO spans VALUES (?, ?, ?, ?)",
                [run, indices[0], indices[-1], listing.name],
            )

    def drop_segment(self, name: str) -> None:
        self._execute("DELETE FROM spans WHERE segment = ?", [name])
        self._execute("DELETE FROM segments WHERE name = ?", [name])


def _is_label(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LABEL_CHARACTERS
    return isinstance(value, int | float)


def _printable(text: str) -> str:
    """File names and arguments can hold bytes that are not text."""
    return text.encode(errors="replace").decode()


@contextmanager
def reading(folder: Path) -> Iterator[Catalog]:
    """The catalog at one moment. A store that does not exist reads as an empty one."""
    with explained("read the store", folder):
        if (folder / CATALOG).exists():
            with closing(connect(folder / CATALOG)) as connection:
                connection.execute("BEGIN")
                if _is_set_up(folder, connection):
                    yield Catalog(folder, connection)
                    return
        else:
            _check_unused(folder)
        with closing(sqlite3.connect(":memory:")) as connection:
            _set_up(connection)
            yield Catalog(folder, connection)


@contextmanager
def writing(folder: Path, disk: Disk, wait_seconds: float = WAIT_SECONDS) -> Iterator[Catalog]:
    """Shuts out other writers. All the changes are published on leaving, or none of them."""
    with explained("write to the store", folder):
        if not (folder / CATALOG).exists():
            _check_unused(folder)
            disk.make_folder(folder)
        with closing(connect(folder / CATALOG, wait_seconds)) as connection:
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("BEGIN IMMEDIATE")
            if not _is_set_up(folder, connection):
                # On its own, so that segments never exist without a catalog.
                _set_up(connection)
                disk.commit(connection)
                connection.execute("BEGIN IMMEDIATE")
            yield Catalog(folder, connection)
            disk.commit(connection)


def connect(path: Path, wait_seconds: float = WAIT_SECONDS) -> sqlite3.Connection:
    return sqlite3.connect(
        path, timeout=wait_seconds, isolation_level=None, check_same_thread=False
    )


def _set_up(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)


def _is_set_up(folder: Path, connection: sqlite3.Connection) -> bool:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > STORE_VERSION:
        raise StoreError(
            f"The store {folder} has format {version}, and this Turnwright reads up to "
            f"{STORE_VERSION}. Install a newer Turnwright."
        )
    if not version and any((folder / SEGMENTS).glob("*.parquet")):
        raise _lost(folder)
    return bool(version)


def _check_unused(folder: Path) -> None:
    if folder.is_file():
        raise StoreError(f"{folder} is a file. A store is a folder.")
    # The catalog is looked for again, since another process may be starting this store.
    if any((folder / SEGMENTS).glob("*.parquet")) and not (folder / CATALOG).exists():
        raise _lost(folder)


def _lost(folder: Path) -> StoreError:
    return StoreError(
        f"The store {folder} has segments, but its {CATALOG} is missing or empty. "
        "Put that file back from a backup, or use another folder."
    )
