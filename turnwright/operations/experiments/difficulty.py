"""How hard a scenario is for one team, from careless play to careful."""

from typing import Any

from analytics.comparisons.difficulty import BASELINE, LEVELS
from engine.scenario.keys import join_key
from events.errors import TurnwrightError
from turnwright.operations.experiments.experiment import Experiment, Variant
from turnwright.operations.experiments.variants import Subject, chosen_team
from turnwright.operations.playtest import USUAL_SESSIONS, PlaySettings

# Unless it is told otherwise, search plays one session in so many, and at least so many.
_SEARCH_PARTS, _LEAST_SEARCHED = 10, 20


def difficulty(
    settings: PlaySettings,
    subject: Subject,
    team: str | None = None,
    search_sessions: int | None = None,
) -> dict[str, Any]:
    """The other teams play as the scenario says. With 0 `search_sessions`, search is left out."""
    team = chosen_team(subject.rules(), team)
    sessions = USUAL_SESSIONS if settings.sessions is None else settings.sessions
    if search_sessions is None:
        search_sessions = min(sessions, max(sessions // _SEARCH_PARTS, _LEAST_SEARCHED))
    elif not 0 <= search_sessions <= sessions:
        raise TurnwrightError(
            f"Search plays from 0 to the {sessions:,} sessions of the other levels, "
            f"not {search_sessions:,}."
        )
    seat = join_key(["team", team, "policy"])
    runs: list[Variant] = [
        (level, subject.rules([f"{seat}={level}"]), {})
        for level in dict.fromkeys([BASELINE, *LEVELS])
        if level != "search" or search_sessions
    ]
    plan, fewer = {"team": team}, {"search": search_sessions}
    return Experiment.start(settings, "difficulty", runs, plan, subject.overrides, fewer).finish()
