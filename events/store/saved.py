"""Texts that people keep by name, with their history. The catalog knows nothing of them.

A version is one file that never changes. Its folder is named by a hash, so a name is never a path.
"""

import hashlib
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from attrs import field, frozen
from filelock import FileLock, Timeout

from events.errors import TurnwrightError, suggestion
from events.store.checked_json import encode_checked, read_checked
from events.store.disk import Disk, explained
from events.store.records import BusyError, NotStoredError, StoreError

SAVED = "saved"
NAME_CHARACTERS = 100
_WAIT_SECONDS = 10

Kind = Literal["scenario", "party", "rules", "draft"]
_WORDS = {"scenario": "scenario", "party": "party", "rules": "rule file", "draft": "draft"}


@frozen
class Version:
    """`files` has the TOML of rule files that go with `text`. `notes` are the saver's own."""

    kind: Kind
    name: str
    version: int
    saved: datetime
    text: str
    files: dict[str, str] = field(factory=dict)
    notes: dict[str, str] = field(factory=dict)


class ConflictError(TurnwrightError):
    """The name has a version that whoever is saving has not seen."""

    def __init__(self, latest: Version) -> None:
        super().__init__(
            f"A {_WORDS[latest.kind]} called '{latest.name}' is already saved, and its version "
            f"{latest.version} is not the one that you started from."
        )
        self.latest = latest


@frozen
class Saved:
    folder: Path
    disk: Disk

    def save(
        self,
        kind: Kind,
        name: str,
        text: str,
        files: Mapping[str, str] | None = None,
        *,
        after: int = 0,
        notes: Mapping[str, str] | None = None,
    ) -> Version:
        """Add a version, unless the latest is the same. `after` is the latest that was seen."""
        name, contents = _tidy(kind, name), (text, dict(files or {}), dict(notes or {}))
        folder = self._folder(kind, name)
        with self._writing():
            latest = next(_sound(folder), None)
            if latest and (latest.text, latest.files, latest.notes) == contents:
                # The save that wrote it may have been cut off before its name was on the disk.
                self.disk.sync(folder)
                return latest
            if latest and latest.version != after:
                raise ConflictError(latest)
            # A damaged version keeps its number, and its file.
            number = max(_numbers(folder), default=0) + 1
            version = Version(kind, name, number, datetime.now(UTC), *contents)
            for each in (folder.parent, folder):
                self.disk.make_folder(each)
            self.disk.put(folder / f"{number}.json", encode_checked(version))
            self.disk.sync(folder)
            if kind == "draft":
                self._remove(folder, _numbers(folder)[2:])
            return version

    def all(self, kind: Kind) -> list[Version]:
        """The latest sound version of each name, newest first."""
        with explained("read the store", self.folder):
            folders = (self.folder / SAVED / kind).glob("*")
            latest = [version for each in folders if (version := next(_sound(each), None))]
        return sorted(latest, key=lambda each: (each.saved, each.name), reverse=True)

    def history(self, kind: Kind, name: str) -> list[Version]:
        """Its sound versions, newest first."""
        with explained("read the store", self.folder):
            return list(_sound(self._existing(kind, name)))

    def read(self, kind: Kind, name: str, number: int | None = None) -> Version:
        """The latest sound version, unless another is asked for."""
        with explained("read the store", self.folder):
            folder = self._existing(kind, name)
            if number is not None and number not in _numbers(folder):
                raise NotStoredError(f"The {_WORDS[kind]} '{name}' has no version {number}.")
            found = next(_sound(folder), None) if number is None else _read(folder, number)
        if not found:
            raise StoreError(f"The {_WORDS[kind]} '{name}' is damaged, in {folder}.")
        return found

    def forget(self, kind: Kind, name: str) -> None:
        """Remove a name and its history. Doing so again changes nothing."""
        folder = self._folder(kind, _tidy(kind, name))
        if folder.is_dir():
            with self._writing():
                self._forget(folder)

    def thin_out(self, kind: Kind, is_disposable: Callable[[Version], bool], keep: int) -> None:
        """Of the names whose latest version is disposable, forget all but the newest few."""
        with self._writing():
            for each in list(filter(is_disposable, self.all(kind)))[keep:]:
                self._forget(self._folder(kind, each.name))

    def _forget(self, folder: Path) -> None:
        # Oldest first, so that a crash cannot leave an old version as the latest.
        self._remove(folder, _numbers(folder)[::-1])
        with suppress(OSError):
            folder.rmdir()

    def _remove(self, folder: Path, numbers: list[int]) -> None:
        for number in numbers:
            self.disk.remove(folder / f"{number}.json")

    def _existing(self, kind: Kind, name: str) -> Path:
        folder = self._folder(kind, _tidy(kind, name))
        if not _numbers(folder):
            hint = suggestion(name, [each.name for each in self.all(kind)])
            raise NotStoredError(f"No {_WORDS[kind]} is saved as '{name}'. {hint}".strip())
        return folder

    def _folder(self, kind: Kind, name: str) -> Path:
        return self.folder / SAVED / kind / hashlib.sha256(name.encode()).hexdigest()[:32]

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with explained("write to the store", self.folder):
            for each in (self.folder, self.folder / SAVED):
                self.disk.make_folder(each)
            try:
                with FileLock(self.folder / "saved.lock", timeout=_WAIT_SECONDS):
                    yield
            except Timeout:
                raise BusyError(f"Another program keeps saving in {self.folder}.") from None


def _tidy(kind: Kind, name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    has_control = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    if name and kind == "rules" and not name.casefold().endswith(".toml"):
        name += ".toml"  # As `use` names it.
    if not 0 < len(name) <= NAME_CHARACTERS or has_control:
        raise TurnwrightError(f"A name needs from 1 to {NAME_CHARACTERS} printable characters.")
    return name


def _numbers(folder: Path) -> list[int]:
    """Newest first."""
    stems = (path.stem for path in folder.glob("*.json"))
    return sorted((int(stem) for stem in stems if stem.isdecimal()), reverse=True)


def _sound(folder: Path) -> Iterator[Version]:
    return filter(None, (_read(folder, number) for number in _numbers(folder)))


def _read(folder: Path, number: int) -> Version | None:
    return read_checked(folder / f"{number}.json", Version)
