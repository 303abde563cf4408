"""Making the catalog list every session that the store's files hold.

It removes no segment, and all that it lists is published in one commit. So it can run beside
other readers and writers, and be run again after a crash.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from itertools import filterfalse, product
from pathlib import Path

from attrs import Factory, define, evolve
from filelock import FileLock

from events.store.catalog import CATALOG, SEGMENTS, Catalog, Listing, Span
from events.store.disk import explained
from events.store.journal import journal_holds
from events.store.leftovers import Leftovers
from events.store.reader import read_receipts
from events.store.readers import READERS, as_reader
from events.store.rebuild import Condition, SetAside, ensure_catalog
from events.store.records import UNKNOWN, Entry, NotStoredError, Run
from events.store.runfiles import RUNS, Kept
from events.store.salvage import Salvage, examine, intact_entries, remake
from events.store.shelf import by_segment
from events.store.store import Store
from events.store.transactions import check_path, reading, writing

_LOCK = "repair.lock"
# Says what a run was from its id, one of its sessions, their indices and the time of its file.
Identify = Callable[[str, Entry, Collection[int], datetime], Run]
Progress = Callable[[int, int], None]


@define
class Repair:
    """What was found and done. The counts are of sessions, by run."""

    catalog: Condition
    restored: dict[str, int] = Factory(dict)
    lost: dict[str, int] = Factory(dict)
    # Runs that are left out because they were deleted.
    deleted: list[str] = Factory(list)
    # Runs of one session that only their own file tells of. They may never have been stored.
    not_found: list[str] = Factory(list)
    # Segments that are damaged, or that hold another session under an id that is taken.
    unusable: list[str] = Factory(list)
    set_aside: list[Path] = Factory(list)
    changed: bool = False


def repair(
    store: Store,
    identify: Identify,
    undelete: Collection[str] = (),
    progress: Progress = lambda done, planned: None,
) -> Repair:
    check_path(store.path)
    with explained("repair the store", store.path):
        if not any((store.path / name).exists() for name in (CATALOG, SEGMENTS, RUNS)):
            raise NotStoredError(f"There is no store in {store.path}. Name one with --store.")
        with FileLock(store.path / _LOCK):
            aside = SetAside(store.path, store.disk)
            work = _Work(store, Repair(ensure_catalog(store.run_files, aside)), undelete)
            aside.move(*filter(Path.is_dir, [store.path / READERS]))
            with as_reader(store.path):
                work.examine_unlisted(progress)
                with writing(store.path, store.disk) as catalog:
                    work.list_sessions(catalog)
                    work.list_runs(catalog, identify)
                for name in work.report.unusable:
                    aside.move(*store.shelf.files(name).values())
    return evolve(work.report, set_aside=aside.paths)


class _Work:
    def __init__(self, store: Store, report: Repair, undelete: Collection[str]) -> None:
        self.store, self.shelf, self.run_files = store, store.shelf, store.run_files
        self.report, self.undelete = report, undelete
        self._examined: dict[object, Salvage] = {}
        # For each run: the indices that are listed and sound, all that there is word of, and
        # the segments that its unlisted sessions came from.
        self._held: dict[str, set[int]] = defaultdict(set)
        self._known: dict[str, set[int]] = defaultdict(set)
        self._sources: dict[str, list[str]] = defaultdict(list)

    def examine_unlisted(self, progress: Progress) -> None:
        """The slow part, done ahead so that writers need not wait for it."""
        with reading(self.store.path) as catalog:
            leftovers = Leftovers(self.shelf, catalog)
            names = list(filterfalse(leftovers.is_disposable, leftovers.names))
        for done, name in enumerate(names, 1):
            self._examine(name)
            progress(done, len(names))

    def list_sessions(self, catalog: Catalog) -> None:
        damaged = self._unlist_damaged(catalog)
        leftovers = Leftovers(self.shelf, catalog)
        finished = filterfalse(leftovers.is_unfinished, leftovers.names)
        claims = {name: leftovers.sessions(name) for name in finished}
        for name in claims:
            for run, index in claims[name]:
                self._known[run].add(index)
        self._settle_deleted(catalog)

        # Sound ones first, and a merged segment before those that it was made from.
        names = list(filterfalse(leftovers.is_disposable, claims))
        sound = {name for name in names if name not in damaged and self._examine(name).is_sound}
        for name in sorted(names, key=lambda name: (name not in sound, -len(claims[name]))):
            self._list_segment(catalog, name, is_sound=name in sound)
            if name not in sound:
                self.report.unusable.append(name)

    def list_runs(self, catalog: Catalog, identify: Identify) -> None:
        ids = catalog.ids() | self.run_files.ids() | self._known.keys()
        numbers = {}
        for run_id in sorted(ids - set(self.report.deleted)):
            if kept := self._settle_run(catalog, run_id, identify):
                numbers[run_id] = (kept.run.created, kept.number)
        if self.report.restored:
            catalog.renumber(sorted(numbers, key=numbers.__getitem__))
        leftovers = Leftovers(self.shelf, catalog)
        others = [name for name in leftovers.names if name not in self.report.unusable]
        self.report.unusable += filter(leftovers.disagrees, others)
        self.report.changed = catalog.has_changed

    def _unlist_damaged(self, catalog: Catalog) -> set[str]:
        """Take out the segments that are not as the catalog says. Gives the damaged ones."""
        damaged, listed = set(), by_segment(catalog.spans())
        for segment in catalog.segments():
            spans = listed.get(segment, [])
            if spans and self.shelf.damage(spans):
                damaged.add(segment.name)
                catalog.drop_segment(segment.name)
                counted = [self._known]
            elif spans and self._holds_just(segment, spans):
                counted = [self._known, self._held]
            else:
                catalog.drop_segment(segment.name)
                counted = []
            for span, indices in product(spans, counted):
                indices[span.run].update(span.indices)
        catalog.drop_stray_spans()
        return damaged

    def _holds_just(self, segment: Listing, spans: Sequence[Span]) -> bool:
        """Whether these are its sessions, apart from those of deleted runs."""
        found = read_receipts(self.shelf.path(segment, "sessions"))
        if sum(len(span.indices) for span in spans) > len(found):
            return False
        listed = {(span.run, index) for span in spans for index in span.indices}
        return listed <= found.keys() and all(
            self.run_files.is_deleted(run) and run not in self.undelete
            for run, _ in found.keys() - listed
        )

    def _settle_deleted(self, catalog: Catalog) -> None:
        for run_id in self.undelete:
            if run_id not in self._known:
                raise NotStoredError(f"No file in the store holds a run {run_id[:80]!r}.")
            self.run_files.unmark(run_id)
        for run_id in sorted(catalog.ids() | self.run_files.ids() | self._known.keys()):
            if run_id not in self.undelete and self._was_deleted(catalog, run_id):
                if not self.run_files.is_deleted(run_id):
                    self.run_files.mark_deleted(run_id)
                catalog.drop_run(run_id)
                self.report.deleted.append(run_id)

    def _was_deleted(self, catalog: Catalog, run_id: str) -> bool:
        """A playtest gets its id and its row in one commit, so an id alone means a deletion."""
        if self.run_files.is_deleted(run_id):
            return True
        if catalog.has(run_id) or not catalog.was_issued(run_id):
            return False
        kept = self.run_files.read(run_id)
        return any(self._known.get(run_id, ())) or bool(kept and kept.run.source == "playtest")

    def _list_segment(self, catalog: Catalog, name: str, *, is_sound: bool) -> None:
        found, files = self._examine(name), self.shelf.files(name)
        wanted = [
            (run, index)
            for run, index in found.sessions
            if index not in self._held[run]
            and run not in self.report.deleted
            and (catalog.has(run) or not self._is_being_played(run, name))
        ]
        if is_sound and len(wanted) == len(found.sessions):
            self.shelf.adopt(catalog, name, wanted, found.events)
        elif wanted:
            for segment in remake(files, set(wanted)):
                self.shelf.add_segment(catalog, segment)
        for run, index in wanted:
            self._held[run].add(index)
            self._known[run].add(index)
            self._sources[run].append(name)

    def _is_being_played(self, run_id: str, name: str) -> bool:
        """A table whose sealing failed may have gone on, and will be stored from its journal."""
        entries = intact_entries(self.shelf.files(name), run_id)
        return self.store.is_live(run_id) and journal_holds(
            self.store, run_id, next(entries)[1].log
        )

    def _settle_run(self, catalog: Catalog, run_id: str, identify: Identify) -> Kept | None:
        """List a run as its file has it, or else as the catalog or its sessions do."""
        listed = catalog.run(run_id) if catalog.has(run_id) else None
        held, kept = self._held[run_id], self.run_files.read(run_id)
        if not kept and listed and not (UNKNOWN in listed.details and self._sources[run_id]):
            is_whole = bool(self._sources[run_id]) and len(held) >= listed.planned
            stored = len(self._known[run_id])
            run = evolve(listed, finished=listed.finished or is_whole, stored=stored)
            self.run_files.write(kept := Kept(run, catalog.number_of(run_id)))
        elif not kept and held:
            kept = self._identified(run_id, identify)

        if not held and not listed and self.store.is_live(run_id):
            return None  # It is still being played.
        is_playtest = bool(kept and kept.run.source == "playtest")
        expected = max(len(self._known[run_id]), kept.run.stored if kept and is_playtest else 0)
        if lost := expected - len(held):
            self.report.lost[run_id] = lost
        if not kept or not (held or is_playtest):
            catalog.drop_run(run_id)
            self.report.not_found += [run_id] if kept and not lost else []
            return None

        finished = (kept.run.finished or bool(listed and listed.finished)) and not lost
        catalog.put_run(evolve(kept.run, finished=finished))
        if not listed or self._sources[run_id]:
            self.report.restored[run_id] = len(self._sources[run_id])
        return kept

    def _identified(self, run_id: str, identify: Identify) -> Kept:
        """The oldest file gives its time, and its place there orders runs that share the file."""
        name = min(set(self._sources[run_id]), key=self._written)
        entries = intact_entries(self.shelf.files(name), run_id)
        run = identify(run_id, next(entries)[1], self._known[run_id], self._written(name))
        return Kept(run, [run for run, _ in self._examine(name).sessions].index(run_id))

    def _written(self, name: str) -> datetime:
        return datetime.fromtimestamp(self.shelf.files(name)["sessions"].stat().st_mtime, UTC)

    def _examine(self, name: str) -> Salvage:
        """Once, unless the files change. One that may not be read is an error, and not damage."""
        version = name, self.shelf.checksums(name)
        if version not in self._examined:
            self._examined[version] = examine(self.shelf.files(name))
        return self._examined[version]
