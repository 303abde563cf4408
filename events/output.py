"""Writing a file that a user asked for, such as a report or an exported log."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from events.errors import TurnwrightError
from events.store.disk import Disk, explained


def write_file(path: Path, data: bytes, *, replace: bool = True) -> None:
    """The file appears whole. After a failure, whatever had that name is as it was."""
    with explained("write", path):
        if not replace and os.path.lexists(path):
            raise TurnwrightError(f"{path} exists already. Give another name.")
        if path.exists() and not path.is_file():
            # A pipe or a device must stay what it is, and its reader may stop early.
            with suppress(BrokenPipeError):
                path.write_bytes(data)
        else:
            _swap_in(Path(os.path.realpath(path)), data)


def _swap_in(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".turnwright-{secrets.token_hex(8)}")
    try:
        Disk().put(draft, data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
