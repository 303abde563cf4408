"""What a campaign's figure counts, in terms that fit in an address."""

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import Annotated, Any

from attrs import define, field, fields, frozen
from msgspec import Meta

from analytics.charts.chart import Behind
from analytics.charts.selection import Count, Name
from analytics.records.campaign import Campaign
from analytics.records.entries import Entry, What
from engine.records.campaign import Moment


@frozen(kw_only=True)
class MomentSelection:
    """Entries of one sort, with these values. `first` and `last` bound their `nth`."""

    what: What = "moments"
    evening: Count | None = None
    actor: Name | None = None
    target: Name | None = None
    sides: Count | None = None
    face: Count | None = None
    best_of: Annotated[int, Meta(ge=-10, le=10)] | None = None
    rounds: Count | None = None
    # For fights: someone who took part.
    member: Name | None = None
    first: Count | None = None
    last: Count | None = None

    def chosen(self) -> dict[str, Any]:
        given = {each.name: getattr(self, each.name) for each in fields(MomentSelection)}
        return {key: value for key, value in given.items() if value is not None}


@frozen
class Group:
    """Entries, with the selection that finds them again. Narrowing one narrows the other."""

    entries: Sequence[Entry]
    behind: Behind

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def amount(self) -> int:
        return sum(entry.amount for entry in self.entries)

    def where(self, key: str, value: str | int | None) -> "Group":
        """None asks for nothing."""
        if value is None:
            return self
        entries = [entry for entry in self.entries if getattr(entry, key) == value]
        return Group(entries, self.behind | {key: value})

    def by(self, key: str) -> dict[Any, "Group"]:
        """The largest group comes first."""
        parts = sorted(_split(self.entries, [key]).items(), key=lambda part: -len(part[1]))
        return {value: Group(entries, self.behind | {key: value}) for value, entries in parts}


@define
class Finder:
    """Finds the entries of many selections, with one pass for each set of keys."""

    campaign: Campaign
    _splits: dict[tuple[str, ...], dict[Any, list[Entry]]] = field(factory=dict)

    def entries(self, selection: MomentSelection) -> list[Entry]:
        asked = selection.chosen()
        what, member = asked.pop("what"), asked.pop("member", None)
        first, last = asked.pop("first", 0), asked.pop("last", None)
        found = self.campaign.entries[what]
        if asked:
            if (what, *asked) not in self._splits:
                self._splits[what, *asked] = _split(found, list(asked))
            found = self._splits[what, *asked].get(attrgetter(*asked)(selection), [])
        if member is not None:
            fought = {key for key, fight in self.campaign.fights.items() if member in fight.names}
            found = [entry for entry in found if entry.fight in fought]
        if first or last is not None:
            found = [e for e in found if first <= e.nth and (last is None or e.nth <= last)]
        return found


def _split(entries: Sequence[Entry], keys: list[str]) -> dict[Any, list[Entry]]:
    parts, values_of = defaultdict(list), attrgetter(*keys)
    for entry in entries:
        parts[values_of(entry)].append(entry)
    return parts


def once_each(entries: Sequence[Entry]) -> list[Entry]:
    """One entry for each moment, since a roll may have several dice."""
    return list({id(entry.moment): entry for entry in entries}.values())


def at(moment: Moment) -> Behind:
    """For a figure that is one moment."""
    return {"session": moment.session, "seq": moment.seq}
