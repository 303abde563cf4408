"""Keeps the campaign that was last opened, since a long one takes seconds to read."""

import threading
from collections.abc import Hashable

from attrs import define, evolve, field

from analytics.records.campaign import Campaign, campaign_of
from engine.records.campaign import Evening
from events.store import Run, Store
from turnwright.operations.records.stored import merged_names, open_campaign


@define
class Opened:
    """Read once with its secrets, so that a page can say how many it leaves out."""

    _evenings: list[Evening]
    _campaigns: dict[bool, Campaign] = field(factory=dict)

    def secret_moments(self) -> int:
        return sum(moment.seen.secret for evening in self._evenings for moment in evening.moments)

    def evening_of(self, session: str) -> int | None:
        """None if the session has no moments."""
        holding = (e for e in self._evenings if any(m.session == session for m in e.moments))
        return next((evening.number for evening in holding), None)

    def campaign(self, *, secrets: bool) -> Campaign:
        with _lock:
            if secrets not in self._campaigns:
                shown = self._evenings if secrets else list(map(_public, self._evenings))
                self._campaigns[secrets] = campaign_of(shown)
            return self._campaigns[secrets]


# One at most: a long campaign is too large to keep among what the charts `remember`.
_last: dict[Hashable, Opened] = {}
_lock = threading.Lock()


def version_of(store: Store, run: Run) -> Hashable:
    """Changes when a longer log is imported, or names are merged."""
    return store.path, run.id, run.created, run.stored, frozenset(merged_names(run).items())


def opened(store: Store, run: Run) -> Opened:
    version = version_of(store, run)
    with _lock:
        if version not in _last:
            _last.clear()
            _last[version] = Opened(open_campaign(store, run.id, secrets=True)[1])
        return _last[version]


def _public(evening: Evening) -> Evening:
    return evolve(evening, moments=tuple(each for each in evening.moments if not each.seen.secret))
