"""Playing sessions of one scenario."""

from collections.abc import Mapping

from turnwright.api.answers import Results
from turnwright.api.arguments import Settings, Where
from turnwright.api.checking import checked
from turnwright.api.playing import Playing
from turnwright.api.scenarios import Scenario
from turnwright.operations.playtest import playtest as play_sessions
from turnwright.operations.results import results


@checked
def playtest(
    scenario: Scenario,
    sessions: int | None = None,
    *,
    seed: int | None = None,
    until: float | None = None,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Results:
    """Play sessions of a scenario (a file, a bundled name or a dict), and give the results.

    `policies` maps teams or characters to policies, such as {"red": "my_bot.py:Bot"}.
    `overrides` maps dotted keys of the scenario to values, such as {"character.Rue.hp": 20}.
    `cluster` is a Dask scheduler's address, and `time_limit` the seconds that a choice may take.
    """
    play = Playing(seed, policies, overrides, workers, cluster, time_limit, store)
    rules = play.subject(scenario).rules()
    with play.settings(sessions, until) as how:
        return Results(results(how.store, play_sessions(how, rules, play.overrides).id))
