"""Deleting runs, merging segments, and removing the files that this leaves over."""

from collections.abc import Collection
from contextlib import AbstractContextManager, suppress

from attrs import frozen

from events.store import compaction
from events.store.cache import Cache
from events.store.catalog import Catalog
from events.store.records import DiskFullError, StoreError
from events.store.run_files import RunFiles
from events.store.segment_files import SegmentFiles
from events.store.transactions import writing
from events.store.unlisted import UnlistedSegments


@frozen
class Upkeep:
    segment_files: SegmentFiles
    run_files: RunFiles
    cache: Cache
    wait_seconds: float

    def delete(self, run_id: str, spent: Collection[str]) -> None:
        """`spent` names the segments that hold nothing else.

        Nothing needs room on the disk until the run's own files have made some.
        """
        try:
            with self._writing() as catalog:
                catalog.drop_run(run_id)
        except DiskFullError:
            with self._writing(journal_on_disk=False) as catalog:
                catalog.drop_run(run_id)
        with suppress(StoreError), self._writing() as catalog:
            if not catalog.has(run_id):  # An import may have taken the id again.
                self._clear_away(catalog, run_id, spent)
        self.tidy()

    def compact(self) -> int:
        self._sweep()
        self._shed_deleted()
        fewer = self._merge(asked=True)
        self._sweep()
        with self._writing() as catalog:
            self.run_files.complete(catalog)
        return fewer

    def tidy(self) -> None:
        """After a change that has succeeded. If this fails, the next change tries again."""
        with suppress(StoreError):
            with self._writing() as catalog:
                UnlistedSegments(self.segment_files, catalog).sweep()
                is_due, must_shed = compaction.is_due(catalog), catalog.partly_deleted()
            if must_shed:
                self._shed_deleted()
            if is_due and self._merge(asked=False):
                self._sweep()

    def _clear_away(self, catalog: Catalog, run_id: str, spent: Collection[str]) -> None:
        with suppress(OSError):
            self.run_files.mark_deleted(run_id)
        self.cache.forget(run_id)
        UnlistedSegments(self.segment_files, catalog, [run_id]).sweep(spent)
        if not self.run_files.is_deleted(run_id):
            self.run_files.mark_deleted(run_id)  # There may be room for it by now.
        self.run_files.complete(catalog)

    def _shed_deleted(self) -> None:
        """Write again, one at a time, the segments that a deleted run shared with others."""
        while True:
            with self._writing() as catalog:
                if not compaction.shed_some(self.segment_files, catalog):
                    return
            self._sweep()

    def _merge(self, *, asked: bool) -> int:
        """One group to a transaction, so that other writers never wait for long."""
        total = 0
        while True:
            with self._writing() as catalog:
                fewer = compaction.merge_some(self.segment_files, catalog, asked=asked)
            if not fewer:
                return total
            total += fewer

    def _sweep(self) -> None:
        with self._writing() as catalog:
            UnlistedSegments(self.segment_files, catalog).sweep()

    def _writing(self, *, journal_on_disk: bool = True) -> AbstractContextManager[Catalog]:
        folder, disk = self.segment_files.folder, self.segment_files.disk
        return writing(folder, disk, self.wait_seconds, journal_on_disk=journal_on_disk)
