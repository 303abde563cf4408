"""Where the files that `use` and `rules` name come from: a disk, an upload, or the package."""

import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from attrs import frozen

from engine import limits
from engine.registry import GAME_FILES, GAMES_FOLDER, is_ruleset
from events.errors import TurnwrightError, suggestion


class RuleFiles(Protocol):
    def find(self, name: str, beside: str) -> tuple[str, str]:
        """What to call the file that `beside` names, and what it is known by under any name."""

    def read(self, found: str) -> bytes: ...


class OnDisk:
    def find(self, name: str, beside: str) -> tuple[str, str]:
        path = Path(beside).parent / os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111
        try:
            if path.is_file() and is_toml(path.resolve().name):
                return str(path), str(path.resolve())
            if path.exists():
                raise TurnwrightError(f"{path} is not an ordinary .toml file")
            others = sorted(each.name for each in path.parent.glob("*.toml"))
        except OSError as error:
            raise TurnwrightError(f"{name[:200]} cannot be read: {error.strerror}") from None
        hint = suggestion(path.name, (each for each in others if each != Path(beside).name))
        raise TurnwrightError(f"there is no file {str(path)[-200:]}. {hint}")

    def read(self, found: str) -> bytes:
        try:
            with Path(found).open("rb") as file:
                return file.read(limits.SCENARIO_BYTES + 1)
        except OSError as error:
            raise TurnwrightError(f"{found} cannot be read: {error.strerror}") from None


@frozen
class Uploaded:
    """A browser sends no folders, so a path that fits no name whole is matched by its last part."""

    files: Mapping[str, bytes]

    def find(self, name: str, beside: str) -> tuple[str, str]:
        last = re.split(r"[/\\]", name)[-1]
        for each in (name, last):
            if each in self.files:
                return each, each
        raise TurnwrightError(
            f"'{name[:200]}' was not sent with the scenario or saved here, "
            "and no other file is read. "
            + (suggestion(last, self.files) if self.files else "Send it too, or paste its tables.")
        )

    def read(self, found: str) -> bytes:
        return self.files[found]


class Bundled:
    """The files of the bundled games, and no others."""

    def find(self, name: str, beside: str) -> tuple[str, str]:
        found = posixpath.normpath(posixpath.join(posixpath.dirname(beside), name))
        if found not in BUNDLED_FILES:
            raise TurnwrightError(f"there is no bundled file {found}")
        return found, found

    def read(self, found: str) -> bytes:
        return BUNDLED_FILES[found].read_bytes()


def _bundled_name(path: Path) -> str:
    return f"(bundled)/{path.relative_to(GAMES_FOLDER).as_posix()}"


def bundled_game(name: object) -> str | None:
    """The file of the game that `rules` names. A ruleset in Python has the better claim to it."""
    path = GAME_FILES.get(name.casefold()) if isinstance(name, str) else None
    return _bundled_name(path) if path and not is_ruleset(str(name)) else None


BUNDLED_FILES = {
    _bundled_name(path): path
    for game in GAME_FILES.values()
    for path in game.parent.rglob("*.toml")
}
ON_DISK = OnDisk()
NO_FILES = Uploaded({})


def is_toml(name: object) -> bool:
    return isinstance(name, str) and name.casefold().endswith(".toml")
