"""Reads a bot's file, and finds its class.

A scenario or a log can only name a bot. Its code runs only where a `Bot` is handed in, and those
are made from what the user gave on the command line or to the Python API.
"""

import re
import sys
import traceback
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import lru_cache
from hashlib import blake2b
from importlib.util import decode_source
from pathlib import Path, PureWindowsPath
from types import ModuleType

from attrs import frozen

from engine.scenario.keys import split_seat
from events.errors import TurnwrightError, suggestion

MOST_BYTES = 1_000_000
_REFERENCE = re.compile(r"(?P<file>.+\.py)(?::(?P<kind>[^:/\\]*))?", re.IGNORECASE)


def is_bot(policy: str) -> bool:
    return _REFERENCE.fullmatch(policy) is not None


def logged_name(policy: str) -> str:
    """A bot's name leaves its folder out, so that a run gives the same logs anywhere."""
    if reference := _REFERENCE.fullmatch(policy):
        # A Windows path splits at either kind of slash.
        return f"{PureWindowsPath(reference['file']).name}:{reference['kind']}"
    return policy


@frozen
class Bot:
    """Code that the user has asked to run. It holds the source, so a worker needs no file."""

    name: str
    path: str
    source: str

    @property
    def fingerprint(self) -> str:
        return blake2b(self.source.encode(), digest_size=8).hexdigest()

    def find_class(self) -> type:
        kind = _find_class(self)
        if not callable(getattr(kind, "choose", None)):
            raise TurnwrightError(f"{self.name} needs a method choose(self, view).")
        return kind

    def blame(self, error: BaseException) -> str:
        """The error, with the last line of the bot's file that it passed through."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == self.path]
        return f"{self.path}{''.join(lines[-1:])}: {type(error).__name__}: {error}"


def read_bots(assignments: Iterable[str]) -> tuple[Bot, ...]:
    """The bots among policies given as NAME or as SEAT=NAME. Pass only the user's own words."""
    bots: dict[str, Bot] = {}
    for assignment in assignments:
        if reference := _REFERENCE.fullmatch(split_seat(assignment)[1]):
            bot = _read(reference["file"], reference["kind"])
            if bots.setdefault(bot.name, bot).source != bot.source:
                raise TurnwrightError(
                    f"{bots[bot.name].path} and {bot.path} would both be logged as {bot.name}. "
                    "Rename one of the files."
                )
    return tuple(bots.values())


def _read(path: str, kind: str | None) -> Bot:
    if not kind:
        raise TurnwrightError(f"{path}: name the class too, such as {path}:Bot")
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise TurnwrightError(f"{path}: larger than the limit of {MOST_BYTES:,} bytes")
        return Bot(logged_name(f"{path}:{kind}"), path, decode_source(content))
    except FileNotFoundError:
        raise TurnwrightError(f"{path}: there is no such file.") from None
    except OSError as error:
        raise TurnwrightError(f"{path}: cannot be read: {error.strerror}") from None
    except (SyntaxError, ValueError):
        raise TurnwrightError(f"{path}: cannot be read as Python. Save it as UTF-8.") from None


@lru_cache(maxsize=32)
def _find_class(bot: Bot) -> type:
    """Remembered, so that the file runs once in each process, as an import would."""
    try:
        code = compile(bot.source, bot.path, "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f"{bot.path}, line {error.lineno}" if error.lineno else bot.path
        raise TurnwrightError(f"{place}: not valid Python: {error.msg}") from None
    except ValueError as error:
        raise TurnwrightError(f"{bot.path}: not valid Python: {error}") from None
    module = ModuleType(f"turnwright_bot_{bot.fingerprint}")
    module.__file__ = bot.path
    # Dataclasses and pickle look a class's module up there.
    sys.modules[module.__name__] = module
    try:
        with redirect_stdout(sys.stderr):
            exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise TurnwrightError(bot.blame(error)) from None
    classes = {name: value for name, value in vars(module).items() if isinstance(value, type)}
    wanted = bot.name.rpartition(":")[2]
    if wanted not in classes:
        own = [name for name, kind in classes.items() if kind.__module__ == module.__name__]
        raise TurnwrightError(f"{bot.path} has no class '{wanted}'. {suggestion(wanted, own)}")
    return classes[wanted]
