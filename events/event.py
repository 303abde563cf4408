"""The base of every event, and the names under which events are stored."""

import math
import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import count
from numbers import Real
from types import NoneType
from typing import Any, ClassVar, Literal, TypeVar

Point = tuple[int, int]
# A sum that can be read aloud, such as (("might", 3), ("melee", 2), ("cover", -1)).
Terms = tuple[tuple[str, int], ...]
Owner = Literal["actor", "target", "both"]
_PLAIN = frozenset({str, int, NoneType})
_MOST_SHARED = 60_000
_made = count(1)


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
    # The status that it gives `target` outright, if it is a kind of event made for that.
    starts: ClassVar[str | None] = None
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


def _plain(value: object) -> object:
    """The whole number or text that a value equals, if any: 1 for `True` or `1.0`."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, str):
        return str.__str__(value)
    return math.trunc(value) if isinstance(value, Real) and value % 1 == 0 else value


def _are_plain(values: tuple[object, ...]) -> bool:
    for value in values:
        if type(value) not in _PLAIN and not (type(value) is tuple and _are_plain(value)):
            return False
    return True


@cache
def _has_flags(kind: Any) -> bool:
    return any(field.type is bool for field in kind.__attrs_attrs__)


class Recurring(type):
    """A metaclass for the kinds that a playtest makes over and over with the same values.

    Since events are immutable, equal ones can be one object, which is made and encoded once. The
    fields must be hashable. `True` and `1.0` equal 1, so each is given its declared type, or else
    one caller's would be handed to the next.
    """

    @cache  # noqa: B019 (it is classes that are kept alive)
    def __call__(cls, *values: object, **named: object) -> Any:
        # Forgetting all now and then costs less than keeping track of which were used last.
        if next(_made) % _MOST_SHARED == 0:
            Recurring.__call__.cache_clear()
        event = super().__call__(*values, **named)
        if not named and _are_plain(values) and not _has_flags(cls):
            return event
        for field in cls.__attrs_attrs__:  # type: ignore[attr-defined]
            value = getattr(event, field.name)
            if field.type is bool:
                object.__setattr__(event, field.name, bool(value))
            elif type(value) not in _PLAIN:
                object.__setattr__(event, field.name, _plain(value))
        return event


EventClass = TypeVar("EventClass", bound=type[Event])
KINDS: dict[str, type[Event]] = {}


def stored_as(kind: str) -> Callable[[EventClass], EventClass]:
    """Give an event class its name in logs. That name must never change."""
    if not re.fullmatch(r"[a-z][a-z0-9_.]*", kind):
        raise ValueError(f"'{kind}' cannot name an event: use lower case, digits, '_' and '.'")

    def register(event_class: EventClass) -> EventClass:
        if kind in KINDS:
            raise ValueError(f"The event kind '{kind}' is taken by {KINDS[kind].__name__}")
        if any(field.name == "kind" for field in getattr(event_class, "__attrs_attrs__", ())):
            raise ValueError(
                f"{event_class.__name__} has a field called 'kind', which is where a log puts an "
                "event's own name. Rename the field."
            )
        event_class.kind = kind
        KINDS[kind] = event_class
        return event_class

    return register
