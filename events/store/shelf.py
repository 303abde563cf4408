"""The folder of segment files: adding to it, checking it, and sweeping it beside readers."""

import re
import secrets
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from attrs import frozen

from events.store.catalog import CATALOG, SEGMENTS, Catalog, Listing, Span, connect
from events.store.disk import TEMPORARY_SUFFIX, Disk, explained
from events.store.records import Damage, session_id

# An empty SQLite database, used for its shared and exclusive locks, which die with their process.
READERS = "readers.lock"
_FILE_NAME = re.compile(
    rf"(?P<segment>[0-9a-f]{{16}})\.\w+\.parquet({re.escape(TEMPORARY_SUFFIX)})?"
)


@frozen
class Shelf:
    folder: Path
    disk: Disk

    def path(self, segment: Listing, table: str) -> Path:
        return self.folder / SEGMENTS / f"{segment.name}.{table}.parquet"

    def add(
        self,
        catalog: Catalog,
        files: Mapping[str, bytes],
        sessions: Sequence[tuple[str, int]],
        events: int,
        *,
        merged: bool = False,
    ) -> None:
        """Write a segment and list it. It is published when the catalog is committed."""
        listing = Listing(
            secrets.token_hex(8),
            len(sessions),
            events,
            merged,
            zlib.crc32(files["sessions"]),
            zlib.crc32(files["events"]),
        )
        self.disk.make_folder(self.folder / SEGMENTS)
        for table, data in files.items():
            self.disk.put(self.path(listing, table), data)
        self.disk.sync(self.folder / SEGMENTS)
        catalog.add_segment(listing, sessions)

    def damage(self, spans: Sequence[Span]) -> Damage | None:
        """What is wrong with the one segment that holds `spans`. Parquet would not notice."""
        segment = spans[0].segment
        for table, crc in ("sessions", segment.sessions_crc), ("events", segment.events_crc):
            path = self.path(segment, table)
            try:
                status = path.stat()
                if _crc(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns) == crc:
                    continue
                cause = "is damaged: its bytes are not those that were written"
            except FileNotFoundError:
                cause = "is missing"
            except OSError as error:
                cause = f"cannot be read ({error.strerror})"
            runs = tuple(dict.fromkeys(span.run for span in spans))
            lost = tuple(session_id(span.run, index) for span in spans for index in span.indices)
            return Damage(path, cause, runs, lost)
        return None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep every segment that is published from now on in place, even if it is replaced."""
        lock = None
        with explained("read the store", self.folder):
            if (self.folder / CATALOG).exists():
                # On a read-only disk the lock cannot be made, and nothing can be swept either.
                with suppress(sqlite3.OperationalError):
                    lock = connect(self.folder / READERS)
                    lock.execute("BEGIN")
                    lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        try:
            yield
        finally:
            if lock:
                lock.close()

    def sweep(self, catalog: Catalog) -> None:
        """Remove files that are not listed. The caller holds the catalog, with no change made."""
        listed = {segment.name for segment in catalog.segments()}
        paths = (self.folder / SEGMENTS).glob("*")
        ours = {path: match for path in paths if (match := _FILE_NAME.fullmatch(path.name))}
        unlisted = sorted(path for path, match in ours.items() if match["segment"] not in listed)
        if unlisted and not self._has_readers():
            for path in unlisted:
                self.disk.remove(path)

    def _has_readers(self) -> bool:
        """A reader who comes after this moment can only see what is listed now."""
        with closing(connect(self.folder / READERS, wait_seconds=0)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                return True
        return False


def by_segment(spans: Sequence[Span]) -> dict[Listing, list[Span]]:
    grouped: dict[Listing, list[Span]] = {}
    for span in spans:
        grouped.setdefault(span.segment, []).append(span)
    return grouped


@lru_cache(maxsize=16_384)
def _crc(path: Path, *version: int) -> int:
    """Remembered for as long as the file's size and times stay the same."""
    return zlib.crc32(path.read_bytes())
