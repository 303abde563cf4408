"""State, as the mechanic that owns it declares it.

Sheets, snapshots, rulings, audits, guesses, tactics, charts and the viewer all read this one table.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal

from attrs import Factory, field, frozen

from engine import limits
from engine.kernel.state import Character, State
from engine.scenario.model import Sheet, value_of
from engine.words import spaced
from events.event import Event

if TYPE_CHECKING:
    from engine.kernel.mechanic import Mechanic

Moment = Literal["turn", "fight", "short_rest", "long_rest"]
_ITS_NAME = Factory(lambda declared: spaced(declared.name), takes_self=True)


@frozen(kw_only=True)
class Attribute:
    """One value that each character has, or with `of_table` the session. It must be immutable."""

    name: str = field(kw_only=False)
    default: Any = field(default=0, kw_only=False)
    # A "resource" is a number that is spent in a fight. The GM can set all but "other".
    kind: Literal["number", "resource", "character", "abilities", "words", "other"] = "number"
    label: str = _ITS_NAME
    least: int = 0
    # A number, or the name of the attribute that holds it.
    most: int | str = limits.NUMBER
    # "team" is everyone too, in a game that hides no sheets.
    seen_by: Literal["everyone", "team", "gm"] = "team"
    # It returns to the sheet's value or its default: as its bearer's turn starts, as a fight ends,
    # or at a rest of that length or longer.
    resets: Moment | None = None
    # A sheet may give its full value under this name, and `start` another to begin with.
    on_sheet: bool = False
    of_table: bool = False
    # The rules' own bookkeeping, which nobody is shown and the GM cannot set.
    internal: bool = False

    @property
    def is_number(self) -> bool:
        return self.kind in ("number", "resource")

    @property
    def limit(self) -> int:
        """The most that it can be for anyone."""
        return limits.NUMBER if isinstance(self.most, str) else self.most

    def full_value(self, sheet: Sheet) -> Any:
        given = value_of(sheet, self.name) if self.on_sheet else None
        return self.default if given is None else given

    def starting_value(self, sheet: Sheet) -> Any:
        given = value_of(sheet.start, self.name) if self.on_sheet else None
        return self.full_value(sheet) if given is None else given

    def ceiling(self, character: Character) -> int:
        most: int = character.get(self.most) if isinstance(self.most, str) else self.most
        return most


@frozen(kw_only=True)
class Status:
    """Everyone can see a status. It ends with the fight, unless it takes its bearer down."""

    name: str = field(kw_only=False)
    # After "is", as in "in pain".
    label: str = _ITS_NAME
    # Whether an ability's `inflicts` may name it, or only a rule of its own brings it.
    inflictable: bool = True
    # It goes with having no HP, and regaining any ends it.
    fallen: bool = False
    # Its bearer takes no turns, and is no target unless `open_to_abilities`.
    down: bool = Factory(lambda own: own.fallen, takes_self=True)
    open_to_abilities: bool = False
    # Its bearer stands, but no longer fights.
    peaceful: bool = False
    # The attributes that reset when it ends.
    details: tuple[str, ...] = ()
    # The events by which the GM sets or clears it, where the status alone would not do.
    ruled: Callable[[Character, bool], list[Event] | None] | None = None


class Declarations:
    """All that some mechanics declare. A later declaration of a name replaces an earlier one."""

    def __init__(self, mechanics: Iterable[Mechanic]) -> None:
        self.attributes: dict[str, Attribute] = {}
        self.table_attributes: dict[str, Attribute] = {}
        self.statuses: dict[str, Status] = {}
        self.phrases: dict[str, tuple[str, ...]] = {}
        for mechanic in mechanics:
            self.phrases |= {each.name: each.phrase for each in mechanic.actions if each.phrase}
            for attribute in mechanic.attributes:
                holder = self.table_attributes if attribute.of_table else self.attributes
                holder[attribute.name] = attribute
            self.statuses |= {status.name: status for status in mechanic.declared_statuses}
        statuses = self.statuses.values()
        self.down = frozenset(status.name for status in statuses if status.down)
        self.fallen = frozenset(status.name for status in statuses if status.fallen)
        self.peaceful = frozenset(status.name for status in statuses if status.peaceful)
        self.open_to_abilities = frozenset(s.name for s in statuses if s.open_to_abilities)
        self.shown = {name: each for name, each in self.attributes.items() if not each.internal}
        self.resources = [name for name, each in self.shown.items() if each.kind == "resource"]
        # Those that a character's fields do not start off by themselves.
        self.to_start = [
            a for a in self.attributes.values() if a.on_sheet or a.name not in Character.fields
        ]
        everything = (*self.attributes.values(), *self.table_attributes.values())
        self.added = [
            a for a in everything if a.name not in (State if a.of_table else Character).fields
        ]
        # A character's number is refilled by an event. For the rest there is none to do it.
        self.refilled: dict[Moment | None, list[Attribute]] = {}
        self.resetting: dict[Moment | None, list[Attribute]] = {}
        for each in everything:
            by_event = each.is_number and not (each.internal or each.of_table)
            (self.refilled if by_event else self.resetting).setdefault(each.resets, []).append(each)

    def label(self, name: str) -> str:
        """An attribute or a status as people say it."""
        found = self.attributes.get(name) or self.table_attributes.get(name)
        declared = found or self.statuses.get(name)
        return declared.label if declared else "position" if name == "at" else spaced(name)

    def status_of(self, attribute: str) -> str | None:
        """The status that an attribute is a detail of."""
        return next((s.name for s in self.statuses.values() if attribute in s.details), None)
