"""Playing sessions. Workers are always processes, so no event loop of the caller's is disturbed."""

from collections.abc import Mapping
from os import fspath

from actors.policies.bots import read_bots
from actors.workers import Workers
from turnwright.api.answers import Comparison, Difficulty, Results
from turnwright.api.arguments import Settings, Where, as_assignments, as_overrides, open_store
from turnwright.operations.compare import compare as compare_variants
from turnwright.operations.difficulty import difficulty as play_levels
from turnwright.operations.playtest import PlaySettings, prepare
from turnwright.operations.playtest import playtest as play_sessions
from turnwright.operations.results import results
from turnwright.operations.variants import Subject


def playtest(
    scenario: Where,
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
    """Play sessions of a scenario file or a bundled scenario, store them, and give the results.

    `policies` maps teams or characters to policies, such as {"red": "my_bot.py:Bot"}.
    `overrides` maps dotted keys of the scenario to values, such as {"character.Rue.hp": 20}.
    `cluster` is a Dask scheduler's address, and `time_limit` the seconds that a choice may take.
    """
    logs, seats = open_store(store), as_assignments(policies)
    changes = as_overrides(overrides)
    rules = prepare(fspath(scenario), changes, seats)
    with Workers(workers, isolated=True, cluster=cluster, time_limit=time_limit) as pool:
        settings = PlaySettings(logs, pool, sessions, seed, until, read_bots(seats))
        return Results(results(logs, play_sessions(settings, rules, changes).id))


def compare(
    scenario: Where,
    *variants: Settings,
    sessions: int | None = None,
    seed: int | None = None,
    until: float | None = None,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Comparison:
    """Play a scenario and each variant of it on the same dice, and say what changed.

    A variant maps dotted keys to values, as `overrides` does for all of them.
    """
    seats = as_assignments(policies)
    subject = Subject(fspath(scenario), as_overrides(overrides), seats)
    changed = [("; ".join(each), subject.rules(each)) for each in map(as_overrides, variants)]
    with Workers(workers, isolated=True, cluster=cluster, time_limit=time_limit) as pool:
        settings = PlaySettings(open_store(store), pool, sessions, seed, until, read_bots(seats))
        found = compare_variants(settings, subject.rules(), changed, overrides=subject.overrides)
    return Comparison(found)


def difficulty(
    scenario: Where,
    sessions: int | None = None,
    *,
    search_sessions: int | None = None,
    team: str | None = None,
    seed: int | None = None,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Difficulty:
    """Play one team, by default the players', as novice, greedy and search on the same dice.

    Search is slow, so it plays only `search_sessions`. `policies` are for the other teams.
    """
    seats = as_assignments(policies)
    subject = Subject(fspath(scenario), as_overrides(overrides), seats)
    with Workers(workers, isolated=True, cluster=cluster, time_limit=time_limit) as pool:
        settings = PlaySettings(open_store(store), pool, sessions, seed, bots=read_bots(seats))
        return Difficulty(play_levels(settings, subject, team, search_sessions))
