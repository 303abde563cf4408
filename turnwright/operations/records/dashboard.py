"""A campaign's dashboard, one section at a time, for the pages, the API and the report alike."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from attrs import evolve, frozen

from analytics.charts.chart import Chart
from analytics.charts.source import Row, Value, remember
from analytics.records.campaign import Campaign
from analytics.records.entries import Entry
from analytics.records.sections import attacks, damage, evenings, fairness, fights, luck, overview
from analytics.records.selection import Finder, MomentSelection, once_each
from analytics.records.view import View
from analytics.records.wording import describe_moments
from engine.records.story import tell
from events.errors import TurnwrightError, suggestion
from events.store import Store
from events.store.records import NotStoredError
from turnwright.operations.dashboard import Headline
from turnwright.operations.records.cache import opened, version_of
from turnwright.operations.records.stored import record_run
from turnwright.operations.runs_overview import describe

_SECTIONS: dict[str, tuple[str, Callable[[View], list[Chart]]]] = {
    "overview": ("Overview", overview.charts),
    "luck": ("Luck", luck.charts),
    "dice": ("Fair dice", fairness.charts),
    "attacks": ("Attacks", attacks.charts),
    "damage": ("Damage", damage.charts),
    "fights": ("Fights", fights.charts),
    "evenings": ("Evenings", evenings.charts),
}
SECTIONS = {name: title for name, (title, _) in _SECTIONS.items()}
_OR_SECRET = "That is without the secret rolls and results, which may or may not show more."


@frozen(kw_only=True)
class CampaignHeadline(Headline):
    """`secret_moments` are in the figures only if `secrets` is true. `names` have the busiest
    first, and `skipped` counts what was not imported, by the reason.
    """

    format: str
    skipped: dict[str, int]
    names: list[str]
    evenings: list[str]
    secrets: bool
    secret_moments: int


@frozen
class Moments:
    """A page of the `total` moments behind a figure."""

    title: str
    items: list[Row]
    total: int
    limit: int
    offset: int


class CampaignDashboard:
    """What is worked out is remembered, so the log is read only for something new."""

    def __init__(
        self,
        store: Store,
        run: str,
        *,
        secrets: bool = False,
        character: str | None = None,
        evening: int | None = None,
    ) -> None:
        self.store, self.run = store, record_run(store, run)
        self.secrets, self.character, self.evening = secrets, character, evening
        self._version = version_of(store, self.run), secrets
        self._names, self._evenings, self._secret_moments = remember(self._version, self._contents)
        if character is not None and character not in self._names:
            hint = suggestion(character, self._names)
            raise TurnwrightError(f"There is no character '{character[:80]}'. {hint}")
        if evening is not None and not 1 <= evening <= len(self._evenings):
            last = len(self._evenings)
            raise TurnwrightError(f"There is no evening {evening}: they run from 1 to {last}.")

    def campaign(self) -> Campaign:
        return opened(self.store, self.run).campaign(secrets=self.secrets)

    def headline(self) -> CampaignHeadline:
        details: dict[str, Any] = self.run.details
        return CampaignHeadline(
            run=describe(self.run),
            verdict=self._remembered(luck.verdict),
            figures=self._remembered(overview.facts),
            teams={},
            sections=SECTIONS,
            damage=[],
            format=details.get("format", ""),
            skipped=details.get("skipped", {}),
            names=self._names,
            evenings=self._evenings,
            secrets=self.secrets,
            secret_moments=self._secret_moments,
        )

    def charts(self, section: str) -> list[Chart]:
        if section not in _SECTIONS:
            hint = suggestion(section, _SECTIONS)
            raise NotStoredError(f"This run has no section '{section[:80]}'. {hint}")
        charts = self._remembered(_SECTIONS[section][1])
        if self.secrets or not self._secret_moments:
            return charts
        return [chart if chart.rows else evolve(chart, small_print=_OR_SECRET) for chart in charts]

    def moments(self, selection: MomentSelection, limit: int, offset: int) -> Moments:
        campaign = self.campaign()
        entries = Finder(campaign).entries(selection)
        moments = once_each(entries)
        title = describe_moments(selection, len(entries), len(moments), campaign)
        rows = [self._told(entry) for entry in moments[offset : offset + limit]]
        return Moments(title, rows, len(moments), limit, offset)

    def _told(self, entry: Entry) -> Row:
        session, seq, seen = entry.moment
        return {
            "session": session,
            "seq": seq,
            "evening": self._evenings[entry.evening - 1],
            "time": seen.time,
            "words": tell(seen),
            "secret": seen.secret,
        }

    def _contents(self) -> tuple[list[str], list[str], int]:
        campaign = self.campaign()
        acts = Counter(entry.actor for entry in campaign.entries["moments"])
        names = sorted(campaign.names, key=lambda name: (-acts[name], name))
        titles = [evening.title for evening in campaign.evenings]
        return names, titles, opened(self.store, self.run).secret_moments()

    def _remembered(self, work_out: Callable[[View], Value]) -> Value:
        scope = self.character, self.evening
        return remember(
            (self._version, scope, work_out),
            lambda: work_out(View(self.campaign(), self.run.id, self._version, *scope)),
        )
