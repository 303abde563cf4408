"""Where a campaign's charts get their entries, under the filters that are set."""

from collections.abc import Callable, Hashable

from attrs import frozen

from analytics.charts.source import Value, remember
from analytics.records.campaign import Campaign
from analytics.records.entries import What
from analytics.records.selection import Group


@frozen
class View:
    """`version` changes whenever the campaign does."""

    campaign: Campaign
    run: str
    version: Hashable
    character: str | None = None
    evening: int | None = None

    def everyones(self, what: What) -> Group:
        """Verdicts are reached among everyone, so that choosing a name cannot change one."""
        whole = Group(self.campaign.entries[what], {"run": self.run, "what": what})
        return whole.where("evening", self.evening)

    def shown(self, what: What, role: str = "actor") -> Group:
        return self.everyones(what).where(role, self.character)

    def shows(self, name: str) -> bool:
        return self.character in (None, name)

    def title_of(self, evening: int) -> str:
        return self.campaign.evenings[evening - 1].title

    def about_everyone(self, work_out: Callable[["View"], Value]) -> Value:
        """Remembered, so `work_out` pays no heed to the character, and keeps no entries."""
        return remember((self.version, self.evening, work_out), lambda: work_out(self))
