"""Which of the clauses that are filed under a key could hold for a character."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from engine.effects.program import Listener

Entry = TypeVar("Entry")
_MOST_ANSWERS = 20_000


class Index(Generic[Entry]):
    """Most clauses belong to a trait or a status that the one in question does not have.

    `concerning(key, traits, *statuses)` leaves those out, and remembers its answers. It keeps all
    that listen to others, since anyone could be their owner.
    """

    def __init__(
        self, entries: Mapping[str, Sequence[Entry]], listener_in: Callable[[Entry], Listener]
    ) -> None:
        self._entries, self._listener_in = entries, listener_in
        self.concerning = lru_cache(maxsize=_MOST_ANSWERS)(self._concerning)

    def _concerning(self, key: str, traits: tuple[str, ...], *statuses: str) -> tuple[Entry, ...]:
        def could_hold(listener: Listener) -> bool:
            return listener.clause.whose != "mine" or listener.comes_with(traits, statuses)

        return tuple(e for e in self._entries.get(key, ()) if could_hold(self._listener_in(e)))
