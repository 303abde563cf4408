"""A campaign's single-file report. Its figures lead to a timeline that is packed into the file."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import msgspec
from attrs import field, frozen

from analytics.charts.chart import Behind
from analytics.records.campaign import Campaign
from analytics.records.entries import Entry
from analytics.records.selection import Finder, MomentSelection, once_each
from analytics.records.wording import describe_moments
from engine.records.story import tell
from events.store import Store
from turnwright.operations.records.dashboard import SECTIONS, CampaignDashboard
from turnwright.web.plumbing.pages import packed
from turnwright.web.reports.rendering import FileLinks, render_file

# The latest so many are held, and any earlier one to which a figure leads by itself.
MOST_MOMENTS = 20_000
# Of a figure's moments, the file holds all if they are so few.
FEW_MOMENTS = 25

_Place = tuple[str, int]


@frozen
class CampaignFileLinks(FileLinks):
    """Notes what the page links to as it is written, for the timeline that ends it."""

    lists: dict[MomentSelection, int] = field(factory=dict)
    places: set[_Place] = field(factory=set)

    def behind(self, behind: Behind) -> str:
        if "session" in behind:
            session, seq = str(behind["session"]), int(behind["seq"])
            self.places.add((session, seq))
            return f"#at/{session}/{seq}"
        selection = msgspec.convert(behind, MomentSelection)
        return f"#moments/{self.lists.setdefault(selection, len(self.lists))}"

    def onward(self, behind: Behind) -> tuple[str, str]:
        return "Moments", self.behind(behind)


def campaign_report(store: Store, run: str, *, secrets: bool = False) -> bytes:
    board = CampaignDashboard(store, run, secrets=secrets)
    charts = {section: board.charts(section) for section in SECTIONS}
    headline, campaign = board.headline(), board.campaign()
    links = CampaignFileLinks(headline.run["run"], "")
    return render_file(
        "dashboards/campaign/report.html",
        "dashboards/timeline.js",
        headline=headline,
        charts=charts,
        links=links,
        timeline=lambda: _timeline(campaign, links),
    )


def _timeline(campaign: Campaign, links: CampaignFileLinks) -> dict[str, Any]:
    """How many moments are `held` of the `total`, and the `data` that timeline.js reads."""
    every, finder = campaign.entries["moments"], Finder(campaign)
    lists = []
    for selection in links.lists:
        entries = finder.entries(selection)
        own = once_each(entries)
        lists.append((describe_moments(selection, len(entries), len(own), campaign), own))

    wanted = {entry.place for entry in every[-MOST_MOMENTS:]} | links.places
    for _, own in sorted(lists, key=lambda each: len(each[1])):
        if len(own) <= FEW_MOMENTS and len(wanted) + len(own) <= 2 * MOST_MOMENTS:
            wanted.update(entry.place for entry in own)
    held = [entry for entry in every if entry.place in wanted]
    # By identity, since a moment is slow to hash.
    numbers = {id(entry.moment): number for number, entry in enumerate(held)}
    data = {
        "evenings": [
            {"title": each.title, "total": len(each.moments)} for each in campaign.evenings
        ],
        "moments": [
            (session, seq, entry.evening - 1, seen.fight, seen.secret, tell(seen))
            for entry in held
            for session, seq, seen in [entry.moment]
        ],
        "lists": [
            {"title": title, "total": len(own), "steps": _steps(own, numbers)}
            for title, own in lists
        ],
    }
    return {"held": len(held), "total": len(every), "data": packed(msgspec.json.encode(data))}


def _steps(entries: Sequence[Entry], numbers: Mapping[int, int]) -> list[int]:
    """From each moment that is held to the next, since small numbers pack well."""
    own = [numbers[key] for entry in entries if (key := id(entry.moment)) in numbers]
    return [later - earlier for earlier, later in pairwise([0, *own])]
