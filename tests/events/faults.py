"""A disk that fails on cue and forgets in a power cut what was not synced; and ruined catalogs."""

import errno
import os
from random import Random

from events.store import Store
from events.store.disk import Disk

# "error" fails one call, "full" fails all that need space from then on, "crash" ends the process
# and "power cut" the machine. A write that fails is a short one.
FAULTS = ("error", "full", "crash", "power cut")

# "stale" puts back an earlier copy, and "foreign" that of a new store.
MISHAPS = ("stale", "lost", "emptied", "overwritten", "torn", "foreign")


def ruin_catalog(store, mishap, earlier=None):
    """`earlier` is the bytes of a copy of the catalog."""
    path = store.path / "catalog.sqlite"
    data = path.read_bytes()
    path.unlink()
    if mishap == "foreign":
        other = Store(store.path / "other")
        other.reserve_id()
        (other.path / path.name).rename(path)
    elif mishap != "lost":
        torn = data[: len(data) // 2].ljust(len(data), b"\xaa")
        ruins = {"stale": earlier, "emptied": b"", "overwritten": b"notes\n" * 99, "torn": torn}
        path.write_bytes(ruins[mishap])


def flip_a_bit(path, share=0.5):
    data = bytearray(path.read_bytes())
    data[int(len(data) * share)] ^= 1
    path.unlink()
    path.write_bytes(data)


class Crash(BaseException):
    pass


class FaultyDisk(Disk):
    def __init__(self, seed=0):
        self.random = Random(seed)
        self.points = 0
        self.struck = None
        self._due = self._fault = None
        self._unsynced_from = {}
        self._unsynced_names = set()

    def fail(self, after, fault):
        self._due, self._fault = self.points + after, fault

    def restart(self):
        """Mend the disk, as the next process finds it."""
        if self.struck == "power cut":
            for path, offset in self._unsynced_from.items():
                if path.exists():
                    os.truncate(path, self.random.randint(offset, path.stat().st_size))
            for path in sorted(self._unsynced_names):
                path.unlink(missing_ok=True)
            self._unsynced_from, self._unsynced_names = {}, set()
        self.struck = self._due = None

    def write(self, path, data, offset=0, mode=0o666):
        def write(part):
            self._unsynced_from[path] = min(offset, self._unsynced_from.get(path, offset))
            Disk.write(self, path, part, offset, mode)

        short = data[: self.random.randint(0, len(data))]
        self._point(lambda: write(data), partly=lambda: write(short), needs_space=bool(data))

    def sync(self, path):
        def sync():
            self._unsynced_from.pop(path, None)
            self._unsynced_names = {name for name in self._unsynced_names if name.parent != path}

        self._point(sync)

    def rename(self, source, target):
        def rename():
            Disk.rename(self, source, target)
            self._unsynced_names.add(target)
            if source in self._unsynced_from:
                self._unsynced_from[target] = self._unsynced_from.pop(source)

        self._point(rename)

    def remove(self, path):
        self._point(lambda: Disk.remove(self, path), needs_space=False)

    def commit(self, catalog):
        is_on_disk = catalog.execute("PRAGMA journal_mode").fetchone() != ("memory",)
        needs_space = is_on_disk and catalog.total_changes > 0
        self._point(lambda: Disk.commit(self, catalog), needs_space=needs_space)

    def _point(self, act, partly=None, needs_space=True):
        is_due = self.points == self._due
        self.points += 1
        if self.struck in ("crash", "power cut"):
            raise Crash
        if not is_due and not (self.struck == "full" and needs_space):
            return act()
        self.struck = self._fault
        if partly:
            partly()
        elif self.random.random() < 0.5:
            act()  # The call took effect, though its caller never learns so.
        if self.struck in ("crash", "power cut"):
            raise Crash
        code = errno.ENOSPC if self.struck == "full" else errno.EIO
        raise OSError(code, os.strerror(code))
