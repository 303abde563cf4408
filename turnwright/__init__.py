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
    from turnwright.api.disputes import audit, explain, replay, whatif
    from turnwright.api.encounters import encounter
    from turnwright.api.playing import compare, difficulty, playtest
    from turnwright.api.querying import query

__all__ = [
    "BotView",
    "Command",
    "TurnwrightError",
    "audit",
    "compare",
    "difficulty",
    "encounter",
    "explain",
    "playtest",
    "query",
    "replay",
    "whatif",
]

_HOMES = {
    "BotView": "actors.policies.bots",
    "Command": "events.command",
    "TurnwrightError": "events.errors",
    **dict.fromkeys(("audit", "explain", "replay", "whatif"), "turnwright.api.disputes"),
    **dict.fromkeys(("compare", "difficulty", "playtest"), "turnwright.api.playing"),
    "encounter": "turnwright.api.encounters",
    "query": "turnwright.api.querying",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'turnwright' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
