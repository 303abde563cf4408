"""A campaign's figures as JSON: what `results` and `luck` print for an imported log."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from attrs import asdict

from events.store import Store
from turnwright.operations.records.cache import opened
from turnwright.operations.records.dashboard import SECTIONS, CampaignDashboard
from turnwright.operations.records.stored import RECORD


def record_results(store: Store, run: str, *, secrets: bool = False) -> dict[str, Any]:
    return _figures(CampaignDashboard(store, run, secrets=secrets), SECTIONS)


def record_luck(store: Store, name: str, *, secrets: bool = False) -> dict[str, Any]:
    """Of a whole run, or of the evening to which a session belongs."""
    run, is_session, _ = name.partition("-")
    board = CampaignDashboard(store, run, secrets=secrets)
    if is_session:
        evening = opened(store, board.run).evening_of(store.load(name).id)
        board = CampaignDashboard(store, run, secrets=secrets, evening=evening)
    return _figures(board, ["luck"])


def _figures(board: CampaignDashboard, sections: Iterable[str]) -> dict[str, Any]:
    headline = board.headline()
    return {
        "run": board.run.id,
        "source": RECORD,
        "scenario": board.run.scenario,
        "format": headline.format,
        "evening": board.evening and headline.evenings[board.evening - 1],
        "verdict": headline.verdict,
        "facts": [asdict(fact) for fact in headline.figures],
        "secrets": headline.secrets,
        "secret_moments": headline.secret_moments,
        "notes": headline.run["notes"],
        "skipped": headline.skipped,
        "figures": {
            chart.name: {
                "section": section,
                "title": chart.title,
                "sentence": chart.sentence,
                "small_print": chart.small_print,
                "columns": [asdict(column) for column in chart.columns],
                # The dashboard remembers its own.
                "rows": deepcopy(chart.rows),
            }
            for section in sections
            for chart in board.charts(section)
        },
    }
