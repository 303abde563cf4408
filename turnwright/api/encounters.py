"""Encounters that are given in words."""

from collections.abc import Iterable, Mapping
from os import fspath
from pathlib import Path

from turnwright.api.answers import Risks
from turnwright.api.arguments import Settings, Where
from turnwright.api.checking import checked
from turnwright.api.playing import Playing
from turnwright.operations.encounters.encounter import Request
from turnwright.operations.encounters.encounter import encounter as play_encounter
from turnwright.operations.encounters.risk_search import Aim


@checked
def encounter(
    *foes: str,
    party: str | None = None,
    level: int = 1,
    sessions: int | None = None,
    distance: int | None = None,
    surprised: str | None = None,
    use: Where | Iterable[Where] = (),
    careless: bool = True,
    find: str | None = None,
    risk: str | None = None,
    output: Where | None = None,
    seed: int | None = None,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
    write: Where | None = None,
) -> Risks:
    """Play a fifth-edition party against foes such as "2 owlbear", and give its risks.

    "then", "short-rest" and "long-rest" among the foes make a day. `find` ("count" or "hp")
    varies the first foe to give a `risk` such as "death=10%". `distance` is in feet.
    The scenario is written to `output`, for which `write` is another name.
    """
    play = Playing(seed, policies, overrides, workers, cluster, time_limit, store)
    aim = Aim.read(find, risk)
    files = use if isinstance(use, Iterable) and not isinstance(use, str) else [use]
    words = {"party": party, "level": level, "feet": distance, "surprised": surprised}
    request = Request.read(
        foes, [fspath(each) for each in files], play.overrides, play.policies, **words
    )
    file = Path(named) if (named := output or write) else None
    with play.settings(sessions) as how:
        return Risks(play_encounter(how, request, careless=careless, aim=aim, file=file))
