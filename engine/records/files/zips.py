"""Unpacks a log from a zip, within the limits and within one folder."""

import shutil
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from attrs import frozen

from engine.records import limits
from engine.records.spreadsheets.xlsx_files import ZIP_MARK
from events.errors import TurnwrightError

# How a zip starts, and how one with no files does.
MARKS = (ZIP_MARK, b"PK\x05\x06")
# A part that only a spreadsheet's own zip has: xlsx, and then ods.
WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}
ENCRYPTED = 0x1
# What zipfile raises on a damaged zip.
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


@frozen
class Archive:
    _zip: ZipFile
    _name: str
    files: dict[PurePosixPath, ZipInfo]

    def unpack(self, files: Iterable[PurePosixPath], folder: Path) -> None:
        for file in files:
            part, target = self.files[file], folder / file
            place = f"{self._name}, {_quoted(part)}"
            if part.flag_bits & ENCRYPTED:
                raise TurnwrightError(f"{place}: it has a password. Zip it again without one.")
            # Other methods are not unpacked in bounded steps.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise TurnwrightError(f"{place}: its compression is not read. Unpack it first.")
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                # zipfile stops at the stated size, and then compares the checksum.
                with self._zip.open(part) as packed, target.open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            except DAMAGE:
                raise TurnwrightError(f"{place}: the zip is damaged here. Make it again.") from None


def is_workbook(path: Path, name: str) -> bool:
    with _open(path, name) as archive:
        return not WORKBOOK_PARTS.isdisjoint(archive.namelist())


@contextmanager
def opened(path: Path, name: str) -> Iterator[Archive]:
    with _open(path, name) as archive:
        parts = archive.infolist()
        _check_size(parts, path.stat().st_size, name)
        files: dict[PurePosixPath, ZipInfo] = {}
        for part in parts:
            file = _path_of(part, name)
            if part.filename.endswith(("/", "\\")) or not file.parts:
                continue
            if files.setdefault(file, part) is not part:
                raise TurnwrightError(f"{name}, {_quoted(part)}: the zip holds this file twice.")
        yield Archive(archive, name, files)


def _open(path: Path, name: str) -> ZipFile:
    try:
        return ZipFile(path)
    except DAMAGE:
        raise TurnwrightError(
            f"{name}: this zip or workbook is cut short or damaged: its list of files, "
            "which comes at the end, cannot be read. Make it again."
        ) from None


def _check_size(parts: list[ZipInfo], packed: int, name: str) -> None:
    if len(parts) > limits.FILES:
        raise TurnwrightError(f"{name}: a zip has at most {limits.FILES:,} files.")
    unpacked = sum(part.file_size for part in parts)
    if unpacked > min(limits.LOG_BYTES, packed * limits.ZIP_EXPANSION):
        raise TurnwrightError(
            f"{name}: this zip expands too far, to {unpacked / 10**6:,.1f} MB. The most is "
            f"{limits.LOG_BYTES // 10**6:,} MB, and {limits.ZIP_EXPANSION} times its own size. "
            "Give the log alone."
        )


def _path_of(part: ZipInfo, name: str) -> PurePosixPath:
    # Read as Windows would, which has more ways to leave a folder, and whose zips may use "\".
    path = PureWindowsPath(part.filename)
    leaves = path.anchor or any(
        not step.strip(". ") or PureWindowsPath(step).drive for step in path.parts
    )
    if leaves or stat.S_ISLNK(part.external_attr >> 16):
        raise TurnwrightError(
            f"{name}, {_quoted(part)}: this is a link, or a path outside the zip. "
            "Zip the log again, alone."
        )
    return PurePosixPath(*path.parts)


def _quoted(part: ZipInfo) -> str:
    return repr(part.filename[:120])
