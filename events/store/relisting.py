"""The first half of a repair: listing each session that the segments hold, once."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from itertools import filterfalse, product

from events.store.catalog import Catalog, ListedSegment, Span
from events.store.journal import journal_holds
from events.store.records import Entry, NotStoredError
from events.store.salvage import Salvage, examine, intact_entries, remake
from events.store.segment_files import by_segment
from events.store.segment_reader import read_receipts
from events.store.store import Store
from events.store.transactions import reading
from events.store.unlisted import UnlistedSegments

Progress = Callable[[int, int], None]


class Relisting:
    def __init__(self, store: Store, undelete: Collection[str]) -> None:
        self.store, self.segment_files, self.run_files = store, store.segment_files, store.run_files
        # For each run: the indices that are listed and sound, all that there is word of, and the
        # segment that each newly listed session came from.
        self.held: dict[str, set[int]] = defaultdict(set)
        self.known: dict[str, set[int]] = defaultdict(set)
        self.sources: dict[str, list[str]] = defaultdict(list)
        # The ids of deleted runs, and the names of damaged segments.
        self.deleted: list[str] = []
        self.damaged: list[str] = []
        self._undelete = undelete
        self._examined: dict[object, Salvage] = {}

    def examine_unlisted(self, progress: Progress) -> None:
        """The slow part, done ahead so that writers need not wait for it."""
        with reading(self.store.path) as catalog:
            leftovers = UnlistedSegments(self.segment_files, catalog)
            names = list(filterfalse(leftovers.is_disposable, leftovers.names))
        for done, name in enumerate(names, 1):
            self._examine(name)
            progress(done, len(names))

    def list_sessions(self, catalog: Catalog) -> None:
        damaged = self._unlist_damaged(catalog)
        leftovers = UnlistedSegments(self.segment_files, catalog)
        finished = filterfalse(leftovers.is_unfinished, leftovers.names)
        claims = {name: leftovers.sessions(name) for name in finished}
        for name in claims:
            for run, index in claims[name]:
                self.known[run].add(index)
        self._settle_deleted(catalog)

        # Sound ones first, and a merged segment before those that it was made from.
        names = list(filterfalse(leftovers.is_disposable, claims))
        sound = {name for name in names if name not in damaged and self._examine(name).is_sound}
        for name in sorted(names, key=lambda name: (name not in sound, -len(claims[name]))):
            self._list_segment(catalog, name, is_sound=name in sound)
            if name not in sound:
                self.damaged.append(name)

    def conflicts(self, catalog: Catalog) -> list[str]:
        """Once the runs are listed: segments that hold another session under a listed id."""
        leftovers = UnlistedSegments(self.segment_files, catalog)
        others = [name for name in leftovers.names if name not in self.damaged]
        return list(filter(leftovers.disagrees, others))

    def origin(self, run_id: str) -> tuple[Entry, datetime, int]:
        """From the oldest of a run's `sources`: a session, the file's time, and the run's place."""
        name = min(set(self.sources[run_id]), key=self._written)
        _, entry = next(intact_entries(self.segment_files.files(name), run_id))
        runs = [run for run, _ in self._examine(name).sessions]
        return entry, self._written(name), runs.index(run_id)

    def _unlist_damaged(self, catalog: Catalog) -> set[str]:
        """Take out the segments that are not as the catalog says. Gives the damaged ones."""
        damaged, listed = set(), by_segment(catalog.spans())
        for segment in catalog.segments():
            spans = listed.get(segment, [])
            if spans and self.segment_files.damage(spans):
                damaged.add(segment.name)
                catalog.drop_segment(segment.name)
                counted = [self.known]
            elif spans and self._holds_just(segment, spans):
                counted = [self.known, self.held]
            else:
                catalog.drop_segment(segment.name)
                counted = []
            for span, indices in product(spans, counted):
                indices[span.run].update(span.indices)
        catalog.drop_stray_spans()
        return damaged

    def _holds_just(self, segment: ListedSegment, spans: Sequence[Span]) -> bool:
        """Whether these are its sessions, apart from those of deleted runs."""
        found = read_receipts(self.segment_files.path(segment, "sessions"))
        if sum(len(span.indices) for span in spans) > len(found):
            return False
        listed = {(span.run, index) for span in spans for index in span.indices}
        return listed <= found.keys() and all(
            self.run_files.is_deleted(run) and run not in self._undelete
            for run, _ in found.keys() - listed
        )

    def _settle_deleted(self, catalog: Catalog) -> None:
        for run_id in self._undelete:
            if run_id not in self.known:
                raise NotStoredError(f"No file in the store holds a run {run_id[:80]!r}.")
            self.run_files.unmark(run_id)
        for run_id in sorted(catalog.ids() | self.run_files.ids() | self.known.keys()):
            if run_id not in self._undelete and self._was_deleted(catalog, run_id):
                if not self.run_files.is_deleted(run_id):
                    self.run_files.mark_deleted(run_id)
                catalog.drop_run(run_id)
                self.deleted.append(run_id)

    def _was_deleted(self, catalog: Catalog, run_id: str) -> bool:
        """Version 1.0 left no marker. But it gave a playtest its id and its row in one commit."""
        if self.run_files.is_deleted(run_id):
            return True
        is_playtest = any(self.known.get(run_id, ()))  # No other run has an index above 0.
        has_no_row = catalog.was_issued(run_id) and not catalog.has(run_id)
        return is_playtest and has_no_row and not self.run_files.knows(run_id)

    def _list_segment(self, catalog: Catalog, name: str, *, is_sound: bool) -> None:
        found, files = self._examine(name), self.segment_files.files(name)
        wanted = [
            (run, index)
            for run, index in found.sessions
            if index not in self.held[run]
            and run not in self.deleted
            and (catalog.has(run) or not self._is_being_played(run, name))
        ]
        if is_sound and len(wanted) == len(found.sessions):
            self.segment_files.adopt(catalog, name, wanted, found.events)
        elif wanted:
            for segment in remake(files, set(wanted)):
                self.segment_files.add_segment(catalog, segment)
        for run, index in wanted:
            self.held[run].add(index)
            self.known[run].add(index)
            self.sources[run].append(name)

    def _is_being_played(self, run_id: str, name: str) -> bool:
        """A table whose sealing failed may have gone on, and will be stored from its journal."""
        if not self.store.is_live(run_id):
            return False
        _, entry = next(intact_entries(self.segment_files.files(name), run_id))
        return journal_holds(self.store, run_id, entry.log)

    def _written(self, name: str) -> datetime:
        return datetime.fromtimestamp(
            self.segment_files.files(name)["sessions"].stat().st_mtime, UTC
        )

    def _examine(self, name: str) -> Salvage:
        """Once, unless the files change. One that may not be read is an error, and not damage."""
        version = name, self.segment_files.checksums(name)
        if version not in self._examined:
            self._examined[version] = examine(self.segment_files.files(name))
        return self._examined[version]
