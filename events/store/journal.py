"""A live session's journal: what has been acknowledged, kept until the session is sealed.

Each line is a record and a checksum that runs on from the line before. The first record opens
the session, and each later one is a batch of events, so a batch is there whole or not at all.
"""

import threading
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from filelock import FileLock, Timeout

from events.errors import LogError, TurnwrightError
from events.log import Log, Outcome, record_lines
from events.store.catalog import RUN_ID
from events.store.disk import draft_of, explained
from events.store.records import NotStoredError, StoreError, session_id
from events.store.store import JOURNALS, Store

JOURNAL_VERSION = 1
_PRIVATE_FOLDER, _PRIVATE_FILE = 0o700, 0o600
_RECORD_AT = len(b'{"check":"00000000","record":')


class JournalBusyError(StoreError):
    """Another service is running this live session."""


class _Opening(msgspec.Struct):
    journal: int
    metadata: dict[str, Any]
    header: msgspec.Raw


class Journal:
    """Made by `create` or `reopen`, which make this object its only owner until `close`."""

    def __init__(self, store: Store, run_id: str) -> None:
        if not RUN_ID.fullmatch(run_id):
            raise NotStoredError(f"There is no live session {run_id[:80]!r}.")
        self.run_id = run_id
        self.session = session_id(run_id, 0)
        self.path = _folder(store) / f"{run_id}.jsonl"
        self.header_line = b""
        self.metadata: dict[str, Any] = {}
        # Every event so far. Only `append` may change it.
        self.lines: list[bytes] = []
        self._store, self._disk = store, store.disk
        self._size = self._check = 0
        self._turn = threading.Lock()
        self._owner = FileLock(self.path.with_suffix(".lock"), blocking=False, thread_local=False)

    @classmethod
    def create(cls, store: Store, header_line: bytes, metadata: dict[str, Any]) -> Self:
        """Start a journal under a new id. `metadata` is free JSON, and is never published."""
        journal = cls(store, store.reserve_id())
        opening = _Opening(JOURNAL_VERSION, metadata, msgspec.Raw(header_line))
        line, check = _frame(msgspec.json.encode(opening), 0)
        with explained("write the journal", journal.path):
            store.disk.make_folder(_folder(store), _PRIVATE_FOLDER)
            # A service that is just starting may be looking whether this one is abandoned.
            journal._owner.acquire(timeout=10, blocking=True)
            try:
                store.disk.put(journal.path, line, _PRIVATE_FILE)
                store.disk.sync(_folder(store))
            except BaseException:
                journal.discard()
                raise
        journal.header_line, journal.metadata = header_line, metadata
        journal._size, journal._check = len(line), check
        return journal

    @classmethod
    def reopen(cls, store: Store, run_id: str) -> Self:
        """Take over a journal, without any batch that a crash left unfinished."""
        journal = cls(store, run_id)
        if not journal.path.exists():
            raise NotStoredError(f"There is no live session {run_id!r} in {store.path}.")
        with explained("read the journal", journal.path):
            journal._claim()
            try:
                journal._recover(journal.path.read_bytes())
                # Its last owner may have died before syncing what is now taken as fact.
                store.disk.sync(journal.path)
                store.disk.sync(_folder(store))
            except BaseException:
                journal.close()
                raise
        return journal

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def log(self) -> Log:
        return record_lines(self.header_line, list(self.lines))

    def append(self, lines: Sequence[bytes]) -> None:
        """Returns once all the lines are on disk. After an error, none of them count."""
        record = b"[%b]" % b",".join(lines)
        if b"\n" in record or _events(record) != list(lines):
            raise ValueError("Each line must be one JSON value, as the codec writes it")
        with self._turn, explained("write the journal", self.path):
            self._require_open()
            line, check = _frame(record, self._check)
            try:
                # At the known end, which also drops whatever a failed append left there.
                self._disk.write(self.path, line, self._size, _PRIVATE_FILE)
                self._disk.sync(self.path)
            except OSError:
                with suppress(OSError):
                    self._disk.write(self.path, b"", self._size, _PRIVATE_FILE)
                    self._disk.sync(self.path)
                raise
            self._size, self._check = self._size + len(line), check
            self.lines.extend(lines)

    def seal(
        self, scenario_name: str, outcome: Outcome, details: dict[str, Any] | None = None
    ) -> str:
        """Move the session into the store. After an error or a crash, it is safe to seal again."""
        with self._turn:
            self._require_open()
            self._store.add_session(
                "live", scenario_name, self.log(), outcome, details=details, run_id=self.run_id
            )
            self.discard()
        return self.session

    def discard(self) -> None:
        """Remove the journal without storing it."""
        try:
            with explained("remove the journal", self.path):
                self._disk.remove(self.path)
                self._disk.remove(draft_of(self.path))
                self._disk.sync(self.path.parent)
        finally:
            self.close()
        with suppress(OSError):
            self._disk.remove(Path(self._owner.lock_file))

    def close(self) -> None:
        """Give up the journal, and leave it for `reopen`."""
        self._owner.release(force=True)

    def _claim(self) -> None:
        try:
            self._owner.acquire()
        except Timeout:
            raise JournalBusyError(
                f"The live session {self.session} is open in another Turnwright service."
            ) from None

    def _require_open(self) -> None:
        if not self._owner.is_locked:
            raise StoreError(f"The journal of {self.session} is closed.")

    def _recover(self, data: bytes) -> None:
        *lines, torn = data.split(b"\n")
        records = []
        for number, line in enumerate(lines, 1):
            record = line[_RECORD_AT:-1]
            framed, check = _frame(record, self._check)
            if framed == line + b"\n":
                records.append(record)
                self._size, self._check = self._size + len(framed), check
            elif number < len(lines) or torn or number == 1:
                # A crash can only spoil the last line. To drop any other would lose commands.
                raise LogError(f"The journal {self.path} is damaged at line {number}.")
        if not records:
            raise LogError(f"The journal {self.path} is damaged at line 1.")
        if msgspec.json.decode(records[0])["journal"] > JOURNAL_VERSION:
            raise LogError(f"The journal {self.path} is from a newer Turnwright. Install that.")
        opening = msgspec.json.decode(records[0], type=_Opening)
        self.header_line, self.metadata = bytes(opening.header), opening.metadata
        self.lines = [line for record in records[1:] for line in _events(record)]


def unsealed(store: Store) -> list[str]:
    """The run ids of the journals that a starting service can `reopen`, unless they are busy.

    Also clears away what is left of journals whose making or sealing was cut short.
    """
    found = []
    with explained("read the journals of", store.path):
        names = {path.name.partition(".")[0] for path in _folder(store).glob("*.*")}
        for run_id in sorted(filter(RUN_ID.fullmatch, names)):
            journal = Journal(store, run_id)
            if journal.path.exists() and not _is_stored(store, run_id):
                found.append(run_id)
                continue
            with suppress(JournalBusyError), journal:
                journal._claim()
                if not journal.path.exists() or _is_superseded(store, run_id):
                    journal.discard()
    return found


def journal_holds(store: Store, run_id: str, log: Log) -> bool:
    """Whether a journal has all the events of a log, and perhaps more."""
    lines = _lines(store, run_id)
    return lines is not None and lines[: len(log.lines)] == list(log.lines)


def _is_superseded(store: Store, run_id: str) -> bool:
    """Whether all that a journal holds can be read from the store. Being listed is not enough."""
    with suppress(TurnwrightError):
        lines = _lines(store, run_id)
        return lines is not None and list(store.load(run_id).log.lines[: len(lines)]) == lines
    return False


def _lines(store: Store, run_id: str) -> list[bytes] | None:
    """A journal's events, read without owning it. None if they cannot be read."""
    journal = Journal(store, run_id)
    with suppress(FileNotFoundError, LogError):
        journal._recover(journal.path.read_bytes())
        return journal.lines
    return None


def _is_stored(store: Store, run_id: str) -> bool:
    try:
        store.run(run_id)
    except NotStoredError:
        return False
    return True


def _folder(store: Store) -> Path:
    return store.path / JOURNALS


def _frame(record: bytes, previous: int) -> tuple[bytes, int]:
    check = zlib.crc32(record, previous)
    return b'{"check":"%08x","record":%b}\n' % (check, record), check


def _events(record: bytes) -> list[bytes]:
    return [bytes(line) for line in msgspec.json.decode(record, type=list[msgspec.Raw])]
