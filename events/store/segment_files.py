"""The folder of segment files: adding to it, and checking it."""

import re
import secrets
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from attrs import frozen

from events.store.catalog import SEGMENTS, Catalog, ListedSegment, Span
from events.store.disk import TEMPORARY_SUFFIX, Disk, draft_of
from events.store.parquet import COLUMNS
from events.store.records import SegmentDamage, session_id
from events.store.segment import Segment

_FILE_NAME = re.compile(
    rf"(?P<segment>[0-9a-f]{{16}})\.(sessions|events)\.parquet({re.escape(TEMPORARY_SUFFIX)})?"
)


@frozen
class SegmentFiles:
    folder: Path
    disk: Disk

    def path(self, segment: ListedSegment, table: str) -> Path:
        return self.folder / SEGMENTS / f"{segment.name}.{table}.parquet"

    def files(self, name: str) -> dict[str, Path]:
        return {table: self.folder / SEGMENTS / f"{name}.{table}.parquet" for table in COLUMNS}

    def names(self) -> set[str]:
        """Of the segments that have any file here, listed or not."""
        matches = (_FILE_NAME.fullmatch(path.name) for path in (self.folder / SEGMENTS).glob("*"))
        return {match["segment"] for match in matches if match}

    def checksums(self, name: str) -> tuple[int, ...]:
        """Of those of a segment's files that are here, the sessions file first."""
        found = []
        for path in self.files(name).values():
            with suppress(FileNotFoundError):
                found.append(_checksum(path))
        return tuple(found)

    def add_segment(self, catalog: Catalog, segment: Segment) -> None:
        self.add(catalog, segment.files, segment.sessions, segment.events)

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
        checksums = (zlib.crc32(files[table]) for table in COLUMNS)
        listing = ListedSegment(secrets.token_hex(8), len(sessions), events, merged, *checksums)
        self.disk.make_folder(self.folder / SEGMENTS)
        paths = self.files(listing.name)
        catalog.unpublished += [*map(draft_of, paths.values()), *paths.values()]
        # Both are written before either is named, so a draft marks any half that a crash leaves.
        for table, path in paths.items():
            self.disk.write(draft_of(path), files[table])
            self.disk.sync(draft_of(path))
        for path in paths.values():
            self.disk.rename(draft_of(path), path)
        self.disk.sync(self.folder / SEGMENTS)
        catalog.add_segment(listing, sessions)

    def adopt(
        self, catalog: Catalog, name: str, sessions: Sequence[tuple[str, int]], events: int
    ) -> None:
        """List a segment that is here already."""
        for path in (*self.files(name).values(), self.folder / SEGMENTS):
            with suppress(PermissionError):
                self.disk.sync(path)  # Its writer may have died before doing so.
        listing = ListedSegment(name, len(sessions), events, False, *self.checksums(name))
        catalog.add_segment(listing, sessions)

    def damage(self, spans: Sequence[Span]) -> SegmentDamage | None:
        """What is wrong with the one segment that holds `spans`. Parquet would not notice."""
        segment = spans[0].segment
        for table, crc in ("sessions", segment.sessions_crc), ("events", segment.events_crc):
            path = self.path(segment, table)
            try:
                if _checksum(path) == crc:
                    continue
                cause = "is damaged: its bytes are not those that were written"
            except FileNotFoundError:
                cause = "is missing"
            except OSError as error:
                cause = f"cannot be read ({error.strerror})"
            runs = tuple(dict.fromkeys(span.run for span in spans))
            lost = tuple(session_id(span.run, index) for span in spans for index in span.indices)
            return SegmentDamage(path, cause, runs, lost)
        return None


def by_segment(spans: Sequence[Span]) -> dict[ListedSegment, list[Span]]:
    grouped: dict[ListedSegment, list[Span]] = {}
    for span in spans:
        grouped.setdefault(span.segment, []).append(span)
    return grouped


def _checksum(path: Path) -> int:
    status = path.stat()
    return _crc(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=16_384)
def _crc(path: Path, *version: int) -> int:
    """Remembered for as long as the file's size and times stay the same."""
    return zlib.crc32(path.read_bytes())
