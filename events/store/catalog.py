"""Which runs exist, and which segment holds each session. A commit here is what publishes.

It is SQLite, because that gives several processes atomic changes and indexed look-ups on every
platform, so that neither adding nor finding a session slows down as the store grows.
"""

import re
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from events.errors import suggestion
from events.store.records import MERGED_NAMES, NotStoredError, Run

STORE_VERSION = 1
CATALOG = "catalog.sqlite"
SEGMENTS = "segments"
LATEST = "latest"
RUN_ID = re.compile(r"[a-z0-9]{1,32}")
LABEL_CHARACTERS = 200

# No characters that are mistaken for each other, and no vowels, which would spell words.
_LETTERS = "bcdfghjkmnpqrstvwxz"
_DIGITS = "23456789"

SCHEMA = (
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


class ListedSegment(NamedTuple):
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
    segment: ListedSegment

    @property
    def indices(self) -> range:
        return range(self.first, self.last + 1)


class Catalog:
    """One transaction's view of the catalog."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        # Files written for this transaction, which are removed if it is given up.
        self.unpublished: list[Path] = []
        self._connection, self._execute = connection, connection.execute

    @property
    def has_changed(self) -> bool:
        return self._connection.total_changes > 0

    def ids(self) -> set[str]:
        return {id_ for (id_,) in self._execute("SELECT id FROM runs")}

    def has(self, run_id: str) -> bool:
        return bool(self.number_of(run_id))

    def number_of(self, run_id: str) -> int:
        """Its place among the runs, from 1; or 0 if it is not listed."""
        row = self._execute("SELECT number FROM runs WHERE id = ?", [run_id]).fetchone()
        return int(row[0]) if row else 0

    def was_issued(self, run_id: str) -> bool:
        return bool(self._execute("SELECT 1 FROM issued WHERE id = ?", [run_id]).fetchall())

    def runs(self, where: str = "1", *values: object) -> list[Run]:
        rows = self._execute(
            f"SELECT {_RUN_COLUMNS}, details FROM runs WHERE {where} ORDER BY number", values
        )
        try:
            return [Run.from_row(row) for row in rows]
        except (ValueError, TypeError) as error:
            raise sqlite3.DatabaseError(f"a garbled run: {error}") from None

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
        return [
            Span(run, first, last, ListedSegment(*listing)) for run, first, last, *listing in rows
        ]

    def span_of(self, run_id: str, index: int) -> Span | None:
        nearest = "SELECT max(first) FROM spans WHERE run = ? AND first <= ?"
        found = self.spans(f"run = ? AND first = ({nearest})", run_id, run_id, index)
        return found[0] if found and index <= found[0].last else None

    def segments_of_only(self, run_id: str) -> set[str]:
        held = "SELECT sum(last - first + 1) FROM spans WHERE segment = name AND run = ?"
        return {segment.name for segment in self.segments(f"sessions = ({held})", run_id)}

    def partly_deleted(self) -> list[ListedSegment]:
        """The segments that still hold rows of a deleted run."""
        listed = "SELECT sum(last - first + 1) FROM spans WHERE segment = name"
        return self.segments(f"sessions > 1 AND sessions > ({listed})")

    def segments(self, where: str = "1", *values: object) -> list[ListedSegment]:
        rows = self._execute(f"SELECT * FROM segments WHERE {where}", values)
        return [ListedSegment(*row) for row in rows]

    def issue_id(self, is_taken: Callable[[str], bool]) -> str:
        """An id that this store has never used, even for a run since deleted."""
        while True:
            rest = (secrets.choice(_LETTERS + _DIGITS) for _ in range(4))
            run_id = secrets.choice(_LETTERS) + "".join(rest)
            if not self.was_issued(run_id) and not is_taken(run_id):
                self._execute("INSERT INTO issued VALUES (?)", [run_id])
                return run_id

    def put_run(self, run: Run, more_details: dict[str, Any] | None = None) -> None:
        """Make the catalog say this of a run, whether or not it is listed."""
        details = run.details | (more_details or {})
        labels = {key: value for key, value in details.items() if _is_label(key, value)}
        texts = (msgspec.json.encode(part).decode() for part in (labels, details))
        number, (*columns, _, _) = self.number_of(run.id) or None, run.as_row()
        self._execute("INSERT OR IGNORE INTO issued VALUES (?)", [run.id])
        self._execute(
            "REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [number, *columns, *texts]
        )

    def renumber(self, run_ids: Sequence[str]) -> None:
        """Put all the runs in this order."""
        self._execute("UPDATE runs SET number = -number")
        for number, run_id in enumerate(run_ids, 1):
            self._execute("UPDATE runs SET number = ? WHERE id = ?", [number, run_id])

    def drop_run(self, run_id: str) -> None:
        self._execute("DELETE FROM spans WHERE run = ?", [run_id])
        self._execute("DELETE FROM runs WHERE id = ?", [run_id])
        self._execute("DELETE FROM segments WHERE name NOT IN (SELECT segment FROM spans)")

    def add_segment(self, listing: ListedSegment, sessions: Iterable[tuple[str, int]]) -> None:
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

    def drop_stray_spans(self) -> None:
        """Those that damage has left with no run or no segment."""
        self._execute(
            """DELETE FROM spans WHERE run NOT IN (SELECT id FROM runs)
            OR segment NOT IN (SELECT name FROM segments)"""
        )

    def drop_segment(self, name: str) -> None:
        self._execute("DELETE FROM spans WHERE segment = ?", [name])
        self._execute("DELETE FROM segments WHERE name = ?", [name])


def _is_label(key: str, value: object) -> bool:
    if key == MERGED_NAMES:
        return True
    if isinstance(value, str):
        return len(value) <= LABEL_CHARACTERS
    return isinstance(value, int | float)
