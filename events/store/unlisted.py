"""Segment files that the catalog does not list: which may go, and which must stay.

Being unlisted proves nothing, since the catalog may be an old copy. A segment may go only if each
of its sessions was deleted, or lies with the same receipt in a listed segment that is sound.
"""

from collections.abc import Collection, Iterator

from events.store.catalog import Catalog, ListedSegment
from events.store.disk import draft_of
from events.store.readers_lock import has_readers
from events.store.records import BusyError, StoreError
from events.store.run_files import RunFiles
from events.store.segment_files import SegmentFiles
from events.store.segment_reader import Receipts, read_receipts
from events.store.transactions import reading, writing

_GLANCE_SECONDS = 0.1


class UnlistedSegments:
    """As one transaction sees them. `deleted` adds to the runs that are marked so."""

    def __init__(
        self, segment_files: SegmentFiles, catalog: Catalog, deleted: Collection[str] = ()
    ) -> None:
        self._segment_files, self._catalog, self._deleted = segment_files, catalog, deleted
        self._run_files = RunFiles(segment_files.folder, segment_files.disk)
        self._receipts: dict[ListedSegment, Receipts] = {}
        self.names = sorted(
            segment_files.names() - {segment.name for segment in catalog.segments()}
        )

    def sweep(self, spent: Collection[str] = ()) -> None:
        """The caller holds the catalog, unchanged. It vouches for the segments named as `spent`."""
        if not self.names or has_readers(self._segment_files.folder):
            return
        for name in self.names:
            if name in spent or self.is_disposable(name):
                files = self._segment_files.files(name)
                # In this order, what a crash leaves is still seen to be disposable.
                paths = [files["events"], files["sessions"], *map(draft_of, files.values())]
                for path in filter(lambda path: path.exists(), paths):
                    self._segment_files.disk.remove(path)

    def is_unfinished(self, name: str) -> bool:
        """Whether its writer stopped before naming both files, so that no catalog has listed it."""
        files = self._segment_files.files(name).values()
        return any(draft_of(path).exists() and not path.exists() for path in files)

    def is_disposable(self, name: str) -> bool:
        if self.is_unfinished(name):
            return True
        sessions = self.sessions(name)
        return bool(sessions) and all(
            self._held(run, index) == receipt or self._is_deleted(run)
            for (run, index), receipt in sessions.items()
        )

    def disagrees(self, name: str) -> bool:
        """Whether it holds another session under an id that is listed."""
        sessions = self.sessions(name).items()
        return any(self._held(*session) not in (None, receipt) for session, receipt in sessions)

    def unlisted_sessions(self) -> set[tuple[str, int]]:
        """Those that only `repair` would bring to light."""
        return {
            (run, index)
            for name in self.names
            if self._segment_files.files(name)["events"].exists()
            for run, index in self.sessions(name)
            if not self._catalog.span_of(run, index) and not self._is_deleted(run)
        }

    def runs_that_open_with(self, receipt: str) -> Iterator[str]:
        """Of those that are neither listed nor deleted."""
        for name in self.names:
            for (run, index), found in self.sessions(name).items():
                if (index, found) == (0, receipt):
                    if not self._catalog.has(run) and not self._is_deleted(run):
                        yield run

    def sessions(self, name: str) -> Receipts:
        """Empty if the segment cannot say what it holds."""
        try:
            return read_receipts(self._segment_files.files(name)["sessions"])
        except StoreError:
            return {}

    def _held(self, run: str, index: int) -> str | None:
        span = self._catalog.span_of(run, index)
        if not span:
            return None
        if span.segment not in self._receipts:
            is_sound = not self._segment_files.damage([span])
            self._receipts[span.segment] = self.sessions(span.segment.name) if is_sound else {}
        return self._receipts[span.segment].get((run, index))

    def _is_deleted(self, run: str) -> bool:
        is_marked = run in self._deleted or self._run_files.is_deleted(run)
        return is_marked and not self._catalog.has(run)


def unlisted_sessions(segment_files: SegmentFiles) -> set[tuple[str, int]]:
    """It never raises or waits for long. Of a store that is busy or unreadable it finds none."""
    found = set()
    try:
        with reading(segment_files.folder, _GLANCE_SECONDS) as catalog:
            found = UnlistedSegments(segment_files, catalog).unlisted_sessions()
        if found:
            # A writer's files lie there before its commit, so look again when none is at work.
            with writing(segment_files.folder, segment_files.disk, _GLANCE_SECONDS) as catalog:
                return UnlistedSegments(segment_files, catalog).unlisted_sessions()
    except BusyError:
        return set()
    except StoreError:
        pass  # On a read-only disk the first look stands.
    return found
