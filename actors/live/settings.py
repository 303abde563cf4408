"""What people set at a table that is no part of its session. A file beside the journal keeps it."""

from contextlib import suppress
from pathlib import Path

import msgspec

from events.store.disk import Disk, explained

_PRIVATE_FILE = 0o600


class Settings(msgspec.Struct, frozen=True):
    paused: bool = False
    # The seats that throw their own dice.
    own_dice: frozenset[str] = frozenset()


class SettingsFile:
    def __init__(self, disk: Disk, journal: Path) -> None:
        self._disk = disk
        self._path = journal.with_suffix(".settings")

    def read(self) -> Settings:
        """Most tables have no such file, and none is worth losing a session for."""
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._path.read_bytes(), type=Settings)
        return Settings()

    def write(self, settings: Settings) -> None:
        with explained("write the table's settings", self._path):
            self._disk.put(self._path, msgspec.json.encode(settings), _PRIVATE_FILE)
            self._disk.sync(self._path.parent)

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
