"""The base of every event, and the names under which events are stored."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import ClassVar, Literal, TypeVar

Point = tuple[int, int]
# A sum that can be read aloud, such as (("might", 3), ("melee", 2), ("threat", -1)).
Terms = tuple[tuple[str, int], ...]
Owner = Literal["actor", "target", "both"]


class Event:
    """Something that happened. Subclasses are frozen attrs classes, named by `stored_as`.

    Fields called `actor`, `target`, `amount` and `rule` become SQL columns. An event carries
    its outcome (the new value, not a formula), so that replaying it needs no rule.
    """

    # Its JSON, once the codec has made it.
    __slots__ = ("_line",)

    kind: ClassVar[str]
    # Whether `target`'s HP may have changed, so that the rules about falling take a look.
    changes_hp: ClassVar[bool] = False
    # Fields that only their owner's team may see, in a game with hidden information.
    secrets: ClassVar[Mapping[str, Owner]] = {}

    def hidden_fields(self, viewer: str | None, knows: Callable[[str], bool]) -> list[str]:
        """The fields kept from `viewer`, who sees the sheets of those that it `knows`."""
        hidden = []
        for field, owner in self.secrets.items():
            roles = ("actor", "target") if owner == "both" else (owner,)
            names = (getattr(self, role) for role in roles)
            if not all(name is None or knows(name) for name in names):
                hidden.append(field)
        return hidden


class Recurring(type):
    """A metaclass for the kinds that a playtest makes over and over with the same values.

    Since events are immutable, equal ones can be one object, which is made and encoded once.
    The fields must be hashable, and of exactly their declared types: `True` and `1.0` equal 1,
    and would be handed to whoever next asks for 1. Commands from outside are made plain first.
    """

    __call__ = lru_cache(maxsize=40_000)(type.__call__)


EventClass = TypeVar("EventClass", bound=type[Event])
KINDS: dict[str, type[Event]] = {}


def stored_as(kind: str) -> Callable[[EventClass], EventClass]:
    """Give an event class its name in logs. That name must never change."""
    if not re.fullmatch(r"[a-z][a-z0-9_.]*", kind):
        raise ValueError(f"'{kind}' cannot name an event: use lower case, digits, '_' and '.'")

    def register(event_class: EventClass) -> EventClass:
        if kind in KINDS:
            raise ValueError(f"The event kind '{kind}' is taken by {KINDS[kind].__name__}")
        event_class.kind = kind
        KINDS[kind] = event_class
        return event_class

    return register
