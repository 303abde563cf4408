"""How much is kept from one choice to the next. No choice depends on what is."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

# Answers to each question that figures alone decide.
MOST_KEPT = 3_000
# Scenes: as they are asked for, as they are played, and on the whole board.
MOST_ASKED, MOST_PLAYED, MOST_ON_THE_BOARD = 6_000, 8_000, 300
MOST_SUMS = 12_000

Value = TypeVar("Value", bound=Hashable)


def sharing(size: int) -> Callable[[Value], Value]:
    # By type, since a named tuple equals a plain one.
    return lru_cache(size, typed=True)(lambda value: value)


# An equal value that is in use already, if there is one. It takes no more room, and is the
# quickest to compare.
shared = sharing(3 * MOST_KEPT)
