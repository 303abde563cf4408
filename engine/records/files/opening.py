"""Finds the log in a file, a folder or a zip, and hands it to the reader of its format."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import attrs

from engine.records import limits
from engine.records.files import zips
from engine.records.files.locating import LEVELDB_FILE, locate
from engine.records.files.text import opening_of
from engine.records.messages import Record
from events.errors import TurnwrightError

# Each has `recognises` and `read`. A roll sheet has the loosest form, so it comes last.
READERS = (
    "engine.records.foundry.nedb",
    "engine.records.foundry.text_export",
    "engine.records.roll20",
    "engine.records.fantasy_grounds",
    "engine.records.roll_sheets",
)
# From a folder of worlds down to the files of `data/messages`.
FOLDER_DEPTH = 4
UNKNOWN = (
    "this is not a log that can be read. Give Foundry's messages folder, .db file or txt export, "
    "a Roll20 chat archive, a Fantasy Grounds chatlog.html, or a roll sheet in CSV or xlsx."
)


def read_record(path: Path, name: str) -> Record:
    """The content decides the format. `name` serves only to say, in messages, what is meant."""
    try:
        if path.is_dir():
            return _read_folder(path, name)
        if LEVELDB_FILE.fullmatch(path.name) and (path.parent / "CURRENT").is_file():
            return _read_leveldb(path.parent, name.removesuffix(path.name).rstrip("/\\") or ".")
        return _read_file(path, name, may_unpack=True)
    except OSError as error:
        raise TurnwrightError(f"{name}: it cannot be read: {error.strerror or error}.") from None


def _read_folder(folder: Path, name: str) -> Record:
    files = list(islice(_files_in(folder), limits.FILES + 1))
    if len(files) > limits.FILES:
        raise TurnwrightError(
            f"{name}: this folder has more than {limits.FILES:,} files. Give the log's own folder."
        )
    found = locate(files, name)
    return _read_found(folder, name, found.path, found.notes)


def _files_in(folder: Path) -> Iterator[PurePosixPath]:
    for parent, folders, files in os.walk(folder):
        within = PurePosixPath(Path(parent).relative_to(folder).as_posix())
        if len(within.parts) >= FOLDER_DEPTH:
            folders.clear()
        yield from (within / file for file in files)


def _read_zip(path: Path, name: str) -> Record:
    with zips.opened(path, name) as archive, TemporaryDirectory() as temporary:
        found = locate(list(archive.files), name)
        archive.unpack(found.files, Path(temporary))
        return _read_found(Path(temporary), name, found.path, found.notes)


def _read_found(root: Path, name: str, within: PurePosixPath, notes: tuple[str, ...]) -> Record:
    path = root / within
    if within.parts:
        name = f"{name.rstrip('/')}/{within}"
    record = _read_leveldb(path, name) if path.is_dir() else _read_file(path, name)
    return attrs.evolve(record, notes=(*notes, *record.notes))


def _read_leveldb(folder: Path, name: str) -> Record:
    # Imported here, as the other readers are, since few commands need their libraries.
    from engine.records.foundry.leveldb import read

    return read(folder, name)


def _read_file(path: Path, name: str, *, may_unpack: bool = False) -> Record:
    size = path.stat().st_size
    if not path.is_file():
        raise TurnwrightError(f"{name}: this is neither a file nor a folder.")
    if size > limits.LOG_BYTES:
        raise TurnwrightError(f"{name}: a log has at most {limits.LOG_BYTES // 10**6:,} MB.")
    opening = opening_of(path)
    if size == len(opening) and not opening.removeprefix(BOM_UTF8).strip():
        raise TurnwrightError(f"{name}: the file is empty.")
    if opening.startswith(zips.MARKS) and not zips.is_workbook(path, name):
        if not may_unpack:
            raise TurnwrightError(f"{name}: this is a zip of its own. Unpack it first.")
        return _read_zip(path, name)
    for reader in map(import_module, READERS):
        if reader.recognises(opening):
            record: Record = reader.read(path, name)
            return record
    if LEVELDB_FILE.fullmatch(Path(name).name):
        raise TurnwrightError(
            f"{name}: this is one file of Foundry's messages folder, and cannot be read alone. "
            "Give the whole folder, or a zip of it."
        )
    raise TurnwrightError(f"{name}: {UNKNOWN}")
