"""Ctrl-C ends any command without a traceback. This loads first, so it imports next to nothing."""

import _thread
import signal
import sys
from types import FrameType

INTERRUPTED = 130

_pressed = False


def listen() -> None:
    """Ctrl-C raises KeyboardInterrupt as ever, unless whoever started the command turned it off."""
    global _pressed
    _pressed = False
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)


def is_interruption(error: BaseException) -> bool:
    """After Ctrl-C any error is one: imports, Trio and DuckDB each turn it into their own."""
    return _pressed or isinstance(error, KeyboardInterrupt)


def _interrupt(number: int, frame: FrameType | None) -> None:
    global _pressed
    _pressed = True
    sys.unraisablehook = _interrupt_again
    raise KeyboardInterrupt


def _interrupt_again(unraisable: "sys.UnraisableHookArgs") -> None:
    """In a finalizer, Python would print the exception and carry on."""
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        try:
            # From a thread, so that it arrives once the finalizer is over.
            _thread.start_new_thread(_thread.interrupt_main, ())
        except RuntimeError:
            return  # The program is ending anyway.
