"""The one seam through which a store changes the disk, so that tests can make any write fail."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from events.store.connection import code_of, is_damage
from events.store.records import REPAIR_ADVICE, BusyError, DiskFullError, StoreError

TEMPORARY_SUFFIX = ".tmp"


class Disk:
    def write(self, path: Path, data: bytes, offset: int = 0, mode: int = 0o666) -> None:
        """Make `data` all that the file holds from `offset` on."""
        flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(path, flags, mode), "wb") as file:
            file.truncate(offset)
            file.seek(offset)
            file.write(data)

    def sync(self, path: Path) -> None:
        """Wait until a file's bytes, or a folder's names, would outlast a power cut."""
        folder = path.is_dir()
        if folder and sys.platform == "win32":
            return  # Windows cannot open a folder, and NTFS journals names itself.
        descriptor = os.open(path, os.O_RDONLY if folder else os.O_RDWR)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)

    def rename(self, source: Path, target: Path) -> None:
        source.replace(target)

    def remove(self, path: Path) -> None:
        path.unlink(missing_ok=True)

    def commit(self, catalog: sqlite3.Connection) -> None:
        """SQLite does its own writing and syncing, and makes the whole of it atomic."""
        catalog.execute("COMMIT")

    def make_folder(self, path: Path, mode: int = 0o777) -> None:
        path.mkdir(mode, parents=True, exist_ok=True)
        with os.scandir(path) as entries:
            # If it is empty, whoever made it may have been cut off before syncing its name.
            if not any(entries):
                self.sync(path.parent)

    def put(self, path: Path, data: bytes, mode: int = 0o666) -> None:
        """Make a file appear whole or not at all. The caller syncs its folder."""
        temporary = draft_of(path)
        try:
            self.write(temporary, data, mode=mode)
            self.sync(temporary)
            self.rename(temporary, path)
        except BaseException:
            with suppress(OSError):
                self.remove(temporary)
            raise


def draft_of(path: Path) -> Path:
    """Where a file lies until it is whole."""
    return path.with_name(path.name + TEMPORARY_SUFFIX)


def _flush(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Some file systems offer nothing better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def explained(action: str, path: Path) -> Iterator[None]:
    """Turn a disk's or the catalog's failure into a message, such as "Cannot write to ..."."""
    try:
        yield
    except OSError as error:
        kind = DiskFullError if error.errno in (errno.ENOSPC, errno.EDQUOT) else StoreError
        raise kind(f"Cannot {action} {path}: {error.strerror or error}.") from error
    except sqlite3.Error as error:
        failed = f"Cannot {action} {path}"
        if code_of(error) == sqlite3.SQLITE_FULL:
            raise DiskFullError(f"{failed}: the disk is full.") from error
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise BusyError(f"{failed}: another program keeps its catalog locked.") from error
        advice = f" {REPAIR_ADVICE}." if is_damage(error) else ""
        raise StoreError(f"{failed}: its catalog reports '{error}'.{advice}") from error
