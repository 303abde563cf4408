"""Turnwright: an event-sourced playtest lab for tabletop rules.

The names in `__all__` are the public API; docs/python.md describes them. Each is imported when it
is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from actors.policies.bots import BotView
    from events.command import Command
    from events.errors import TurnwrightError
    from turnwright.api.charts import charts
    from turnwright.api.encounters import encounter
    from turnwright.api.experiments import compare, difficulty, sweep, tournament, tune
    from turnwright.api.one_session import audit, explain, replay, whatif
    from turnwright.api.playtests import playtest
    from turnwright.api.querying import query, query_arrow, query_frame
    from turnwright.api.records import (
        disputes,
        import_log,
        merge_names,
        names,
        unmerge_names,
        unusual,
    )
    from turnwright.api.scenarios import read_scenario
    from turnwright.api.stored_runs import findings, luck, report, results

__all__ = [
    "BotView",
    "Command",
    "TurnwrightError",
    "audit",
    "charts",
    "compare",
    "difficulty",
    "disputes",
    "encounter",
    "explain",
    "findings",
    "import_log",
    "luck",
    "merge_names",
    "names",
    "playtest",
    "query",
    "query_arrow",
    "query_frame",
    "read_scenario",
    "replay",
    "report",
    "results",
    "sweep",
    "tournament",
    "tune",
    "unmerge_names",
    "unusual",
    "whatif",
]

_EXPORTS = {
    "actors.policies.bots": ["BotView"],
    "events.command": ["Command"],
    "events.errors": ["TurnwrightError"],
    "turnwright.api.charts": ["charts"],
    "turnwright.api.encounters": ["encounter"],
    "turnwright.api.experiments": ["compare", "difficulty", "sweep", "tournament", "tune"],
    "turnwright.api.one_session": ["audit", "explain", "replay", "whatif"],
    "turnwright.api.playtests": ["playtest"],
    "turnwright.api.querying": ["query", "query_arrow", "query_frame"],
    "turnwright.api.stored_runs": ["findings", "luck", "report", "results"],
    "turnwright.api.records": [
        "disputes",
        "import_log",
        "merge_names",
        "names",
        "unmerge_names",
        "unusual",
    ],
    "turnwright.api.scenarios": ["read_scenario"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'turnwright' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
