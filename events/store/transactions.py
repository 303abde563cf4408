"""Opening the catalog, to read it at one moment or to change it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from events.store.catalog import CATALOG, SCHEMA, SEGMENTS, STORE_VERSION, Catalog
from events.store.connection import WAIT_SECONDS, connect
from events.store.disk import Disk, explained
from events.store.records import REPAIR_ADVICE, StoreError, printable


@contextmanager
def reading(folder: Path, wait_seconds: float = WAIT_SECONDS) -> Iterator[Catalog]:
    """The catalog at one moment. A store that does not exist reads as an empty one."""
    check_path(folder)
    with explained("read the store", folder):
        if (folder / CATALOG).exists():
            with closing(connect(folder / CATALOG, wait_seconds)) as connection:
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
def writing(
    folder: Path,
    disk: Disk,
    wait_seconds: float = WAIT_SECONDS,
    *,
    anew: bool = False,
    journal_on_disk: bool = True,
) -> Iterator[Catalog]:
    """Shuts out other writers. All the changes are published on leaving, or none of them.

    `anew` allows an empty catalog to be made beside segments. Without `journal_on_disk` a change
    needs no free room, but a crash in the middle of its commit can leave the catalog to `repair`.
    """
    check_path(folder)
    with explained("write to the store", folder):
        if not (folder / CATALOG).exists() and not anew:
            _check_unused(folder)
            disk.make_folder(folder)
        with closing(connect(folder / CATALOG, wait_seconds)) as connection:
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")
            if not journal_on_disk:
                connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN IMMEDIATE")
            if not (version_of if anew else _is_set_up)(folder, connection):
                # On its own, so that segments never exist without a catalog.
                _set_up(connection)
                disk.commit(connection)
                connection.execute("BEGIN IMMEDIATE")
            catalog = Catalog(folder, connection)
            try:
                yield catalog
            except BaseException:
                with suppress(OSError):
                    for path in reversed(catalog.unpublished):
                        disk.remove(path)
                raise
            disk.commit(connection)


def check_path(folder: Path) -> None:
    if printable(str(folder)) != str(folder):
        raise StoreError(
            f"A store cannot be at {printable(str(folder))}: that path is not UTF-8 text, so its "
            "files could not be queried. Rename the folder, or name another with --store."
        )


def _set_up(connection: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        connection.execute(statement)


def version_of(folder: Path, connection: sqlite3.Connection) -> int:
    """0 for a catalog that is not set up."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > STORE_VERSION:
        raise StoreError(
            f"The store {folder} has format {version}, and this Turnwright reads up to "
            f"{STORE_VERSION}. Install a newer Turnwright."
        )
    return int(version)


def _is_set_up(folder: Path, connection: sqlite3.Connection) -> bool:
    version = version_of(folder, connection)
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
        f"{REPAIR_ADVICE}, to rebuild it from them."
    )
