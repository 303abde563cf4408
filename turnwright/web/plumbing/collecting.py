"""Keeps Python's searches for cyclic garbage short and rare, since every table waits for them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Python's own figure is 10. With many tables open, a full search takes a tenth of a second or more.
_PARTIAL_SEARCHES_BETWEEN_FULL_ONES = 100


@contextmanager
def short_pauses() -> Iterator[None]:
    """For a service that is set up: what it holds by then lasts, and is never searched."""
    youngest, middle, oldest = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(youngest, middle, _PARTIAL_SEARCHES_BETWEEN_FULL_ONES)
    try:
        yield
    finally:
        gc.set_threshold(youngest, middle, oldest)
        gc.unfreeze()
