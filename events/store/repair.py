"""Making the catalog list every session that the store's files hold.

It removes no segment, and all that it lists is published in one commit. So it can run beside
other readers and writers, and be run again after a crash.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from pathlib import Path

from attrs import Factory, define, evolve
from filelock import FileLock

from events.store.catalog import CATALOG, SEGMENTS, Catalog
from events.store.disk import explained
from events.store.readers_lock import READERS, as_reader
from events.store.rebuild import CatalogState, SetAside, ensure_catalog
from events.store.records import UNKNOWN, Entry, NotStoredError, Run
from events.store.relisting import Progress, Relisting
from events.store.run_files import RUNS, RunFile
from events.store.store import Store
from events.store.transactions import check_path, writing

_LOCK = "repair.lock"
# Says what a run was from its id, one of its sessions, their indices and the time of its file.
Identify = Callable[[str, Entry, Collection[int], datetime], Run]


@define
class Repair:
    """What was found and done. The counts are of sessions, by run."""

    catalog: CatalogState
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
            report = Repair(ensure_catalog(store.run_files, aside))
            aside.move(*filter(Path.is_dir, [store.path / READERS]))
            with as_reader(store.path):
                found = Relisting(store, undelete)
                found.examine_unlisted(progress)
                with writing(store.path, store.disk) as catalog:
                    found.list_sessions(catalog)
                    _list_runs(catalog, found, identify, report)
                    report.unusable = found.damaged + found.conflicts(catalog)
                    report.changed = catalog.has_changed
                for name in report.unusable:
                    aside.move(*store.segment_files.files(name).values())
    return evolve(report, deleted=found.deleted, set_aside=aside.paths)


def _list_runs(catalog: Catalog, found: Relisting, identify: Identify, report: Repair) -> None:
    ids = catalog.ids() | found.run_files.ids() | found.known.keys()
    order = {}
    for run_id in sorted(ids - set(found.deleted)):
        listed, held = catalog.run(run_id) if catalog.has(run_id) else None, found.held[run_id]
        if not held and not listed and found.store.is_live(run_id):
            continue  # It is still being played.
        kept = found.run_files.read(run_id) or _pieced_together(catalog, found, identify, run_id)
        # A playtest is worth listing with no sessions, since it can be resumed.
        playtest = kept.run if kept and kept.run.source == "playtest" else None
        lost = max(len(found.known[run_id]), playtest.stored if playtest else 0) - len(held)
        if lost:
            report.lost[run_id] = lost
        if kept and (held or playtest):
            finished = kept.run.finished or bool(listed and listed.finished)
            run = evolve(kept.run, finished=finished and not lost)
            if not listed or evolve(listed, stored=run.stored) != run:
                catalog.put_run(run)
            order[run_id] = kept.run.created, kept.number
            if not listed or found.sources[run_id]:
                report.restored[run_id] = len(found.sources[run_id])
        else:
            catalog.drop_run(run_id)
            report.not_found += [run_id] if kept and not lost else []
    if report.restored:
        catalog.renumber(sorted(order, key=order.__getitem__))


def _pieced_together(
    catalog: Catalog, found: Relisting, identify: Identify, run_id: str
) -> RunFile | None:
    """A run that has no file of its own, as the catalog has it, or else as its sessions do."""
    listed, has_grown = catalog.run(run_id) if catalog.has(run_id) else None, found.sources[run_id]
    if listed and not (UNKNOWN in listed.details and has_grown):
        is_complete = bool(has_grown) and len(found.held[run_id]) >= listed.planned
        stored = len(found.known[run_id])
        run = evolve(listed, finished=listed.finished or is_complete, stored=stored)
        found.run_files.write(kept := RunFile(run, catalog.number_of(run_id)))
        return kept
    if has_grown:
        entry, written, place = found.origin(run_id)
        return RunFile(identify(run_id, entry, found.known[run_id], written), place)
    return None
