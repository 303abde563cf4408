"""Output to a reader, such as `head`, that may leave before the end."""

import errno
import io
import os
import stat
import sys
from typing import Any

# Windows gives the second for a pipe that is closed.
_CLOSED = (errno.EPIPE, errno.EINVAL, errno.ECONNRESET)


class _Pipe(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _CLOSED:
                raise
            return len(data)


def outlast_readers() -> None:
    """Drop what is printed to a closed pipe, so that the work ends as it would have.

    This lies beneath `print`, since Typer and Rich would each catch the error and exit with 1.
    """
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is getattr(sys, f"__{name}__") and stream and _is_pipe(stream.fileno()):
            pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
            by_line = stream.line_buffering or stream.write_through
            setattr(
                sys, name, io.TextIOWrapper(pipe, stream.encoding, stream.errors, None, by_line)
            )


def _is_pipe(descriptor: int) -> bool:
    mode = os.fstat(descriptor).st_mode
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)
