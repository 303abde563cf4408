"""A Python file that the user has asked to run: a bot, or a ruleset.

A scenario or a log can only name one. Its code runs only if the user gave its path themselves, on
the command line or to the Python API.
"""

import sys
import traceback
from contextlib import redirect_stdout
from functools import lru_cache
from hashlib import blake2b
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Self

from attrs import field, frozen

from events.errors import TurnwrightError

MOST_BYTES = 1_000_000


@frozen
class UserCode:
    """It holds the source, so a worker needs no file."""

    path: str = field(eq=False)
    source: str

    @classmethod
    def read(cls, path: str) -> Self:
        try:
            with Path(path).expanduser().open("rb") as file:
                content = file.read(MOST_BYTES + 1)
            if len(content) > MOST_BYTES:
                raise TurnwrightError(f"{path}: larger than the limit of {MOST_BYTES:,} bytes")
            return cls(path, decode_source(content))
        except FileNotFoundError:
            raise TurnwrightError(f"{path}: there is no such file.") from None
        except OSError as error:
            raise TurnwrightError(f"{path}: cannot be read: {error.strerror}") from None
        except (SyntaxError, ValueError):
            raise TurnwrightError(f"{path}: cannot be read as Python. Save it as UTF-8.") from None

    @property
    def fingerprint(self) -> str:
        return blake2b(self.source.encode(), digest_size=8).hexdigest()

    def blame(self, error: BaseException) -> str:
        """The error, with the last line of this file that it passed through."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == self.path]
        return f"{self.path}{''.join(lines[-1:])}: {type(error).__name__}: {error}"


@lru_cache(maxsize=32)
def module_of(code: UserCode) -> ModuleType:
    """Remembered, so that the file runs once in each process, as an import would."""
    try:
        compiled = compile(code.source, code.path, "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f"{code.path}, line {error.lineno}" if error.lineno else code.path
        raise TurnwrightError(f"{place}: not valid Python: {error.msg}") from None
    except ValueError as error:
        raise TurnwrightError(f"{code.path}: not valid Python: {error}") from None
    module = ModuleType(f"turnwright_user_{code.fingerprint}")
    module.__file__ = code.path
    # Dataclasses and pickle look a class's module up there.
    sys.modules[module.__name__] = module
    try:
        with redirect_stdout(sys.stderr):
            exec(compiled, vars(module))
    except (Exception, SystemExit) as error:
        raise TurnwrightError(code.blame(error)) from None
    return module
