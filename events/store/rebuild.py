"""Getting a catalog that can be written to, whatever has become of the old one."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from events.store.catalog import CATALOG, RUN_ID, Catalog
from events.store.connection import connect, is_damage
from events.store.disk import Disk
from events.store.records import Run, StoreError
from events.store.run_files import RunFile, RunFiles
from events.store.transactions import version_of, writing

SET_ASIDE = "set-aside"
CatalogState = Literal["readable", "missing", "damaged"]


class SetAside:
    """A new folder for files that a store cannot use, and that someone may still want."""

    def __init__(self, store: Path, disk: Disk) -> None:
        name = f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}"
        self._folder, self._disk = store / SET_ASIDE / name, disk
        self.paths: list[Path] = []

    def move(self, *paths: Path) -> None:
        for path in filter(Path.exists, paths):
            self._disk.make_folder(self._folder.parent)
            self._disk.make_folder(self._folder)
            self._disk.rename(path, self._folder / path.name)
            self._disk.sync(self._folder)
            self.paths.append(self._folder / path.name)


def ensure_catalog(run_files: RunFiles, aside: SetAside) -> CatalogState:
    """How the catalog was found. One that is lost gives way to an empty one."""
    path = run_files.folder / CATALOG
    condition = _condition(path)
    if condition == "damaged":
        for kept in _legible_runs(path):
            if not run_files.knows(kept.run.id):
                run_files.write(kept)
        aside.move(path, path.with_name(f"{CATALOG}-journal"))
    with writing(run_files.folder, run_files.disk, anew=True):
        return condition


def _condition(path: Path) -> CatalogState:
    if not path.exists():
        return "missing"
    try:
        with closing(connect(path)) as connection:
            connection.execute("BEGIN")
            if not version_of(path.parent, connection):
                return "damaged" if path.stat().st_size else "missing"
            catalog = Catalog(path.parent, connection)
            catalog.spans()
            catalog.segments()
            catalog.was_issued("")
            is_sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return "readable" if is_sound and all(map(_is_legible, catalog.runs())) else "damaged"
    except (ValueError, TypeError):
        return "damaged"
    except sqlite3.Error as error:
        if is_damage(error):
            return "damaged"
        raise


def _legible_runs(path: Path) -> Iterator[RunFile]:
    """As many as can be read before the damage is met."""
    query = """SELECT number, id, source, scenario, created, seed, planned, finished, 0, details
        FROM runs"""
    with suppress(sqlite3.Error, ValueError), closing(connect(path)) as connection:
        for number, *row in connection.execute(query):
            with suppress(ValueError, TypeError):
                if _is_legible(run := Run.from_row(row)):
                    yield RunFile(run, number)


def _is_legible(run: Run) -> bool:
    with suppress(StoreError):
        return bool(RUN_ID.fullmatch(run.id)) and isinstance(run.details, dict)
    return False
