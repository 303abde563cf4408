"""Playing variants of a scenario on the same dice."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from events.errors import TurnwrightError
from turnwright.api.answers import Comparison, Difficulty, Experiment
from turnwright.api.arguments import (
    Settings,
    Where,
    as_overrides,
    plain,
)
from turnwright.api.checking import checked
from turnwright.api.playing import Playing
from turnwright.api.scenarios import NAME, Scenario
from turnwright.operations.experiments.compare import compare as compare_variants
from turnwright.operations.experiments.difficulty import difficulty as play_levels
from turnwright.operations.experiments.sweep import sweep as play_grid
from turnwright.operations.experiments.tournament import tournament as play_round_robin
from turnwright.operations.experiments.tune import tune as find_value
from turnwright.operations.experiments.variants import require_few, seatings, setting


@checked
def compare(
    scenario: Scenario,
    *variants: Settings | Scenario,
    sessions: int | None = None,
    team: str | None = None,
    seed: int | None = None,
    until: float | None = None,
    stop_early: bool = False,
    fresh: bool = False,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Comparison:
    """Play a scenario and each variant of it on the same dice, and say what changed.

    A variant maps dotted keys to values, as `overrides` does for all of them. Or it is a whole
    scenario: a file, a bundled name, a run's id, or a dict that has a "name". With `stop_early`, a
    variant stops once its change in wins is decided. Stored sessions are reused, unless `fresh`.
    """
    play = Playing(seed, policies, overrides, workers, cluster, time_limit, store)
    subject, changed, seats = play.subject_or_run(scenario), [], []
    for variant in variants:
        if isinstance(variant, Mapping) and NAME not in variant:
            changes = as_overrides(variant)
            changed.append(("; ".join(changes), subject.rules(changes)))
            seats += seatings(changes)
        else:
            whole = play.subject_or_run(variant).rules()
            changed.append((whole.name, whole))
    rules = subject.rules()
    with play.settings(sessions, until, seats, reuse=not fresh, stop_early=stop_early) as how:
        found = compare_variants(how, rules, changed, team=team, overrides=play.overrides)
    return Comparison(found)


@checked
def sweep(
    scenario: Scenario,
    vary: Mapping[str, Collection[Any]] | None = None,
    *,
    stats: str | None = None,
    sessions: int | None = None,
    team: str | None = None,
    seed: int | None = None,
    until: float | None = None,
    stop_early: bool = False,
    fresh: bool = False,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Experiment:
    """Play every combination of values, such as {"character.Rue.hp": range(10, 31, 5)}.

    With no `vary`, each stat of the team or character `stats` is raised by 1 in turn.
    """
    play = Playing(seed, policies, overrides, workers, cluster, time_limit, store)
    subject, axes = play.subject_or_run(scenario), _axes(vary or {})
    seats = seatings([setting(path, value) for path, values in axes for value in values])
    with play.settings(sessions, until, seats, reuse=not fresh, stop_early=stop_early) as how:
        return Experiment(play_grid(how, subject, axes, stats_of=stats, team=team))


def _axes(vary: object) -> list[tuple[str, list[Any]]]:
    example = 'such as {"character.Rue.hp": [10, 20]}'
    if not isinstance(vary, Mapping):
        raise TurnwrightError(f"vary maps each dotted key to its values, {example}.")
    for path, values in vary.items():
        if isinstance(values, str | Mapping) or not isinstance(values, Collection):
            raise TurnwrightError(f"vary needs a list or a range for {path}, {example}.")
        if len(values) == 0:
            raise TurnwrightError(f"vary has no values for {path}.")
        require_few(len(values))
    return [(path, plain(list(values))) for path, values in vary.items()]


@checked
def tune(
    scenario: Scenario,
    vary: str,
    target: float = 0.5,
    *,
    between: tuple[float, float] | None = None,
    step: float | None = None,
    sessions: int | None = None,
    team: str | None = None,
    seed: int | None = None,
    until: float | None = None,
    stop_early: bool | None = None,
    fresh: bool = False,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Experiment:
    """Find the value of the dotted key `vary` that gives a win rate, and confirm it on new dice.

    It looks `between` two values, or else from the least allowed to about twice the scenario's.
    With `stop_early`, or with no `sessions` given, values far from the target play fewer.
    """
    if between is not None:
        if not isinstance(ends := plain(between), list) or len(ends) != 2:
            raise TurnwrightError(f"between is a pair such as (10, 40), not {between!r:.80}.")
        vary += f"={'..'.join(map(str, ends))}" + ("" if step is None else f":{step}")
    elif step is not None:
        raise TurnwrightError("A step needs a range, such as between=(10, 40).")
    play = Playing(seed, policies, overrides, workers, cluster, time_limit, store)
    subject = play.subject_or_run(scenario)
    with play.settings(sessions, until, reuse=not fresh, stop_early=stop_early) as how:
        return Experiment(find_value(how, subject, vary, target, team))


@checked
def difficulty(
    scenario: Scenario,
    sessions: int | None = None,
    *,
    search_sessions: int | None = None,
    team: str | None = None,
    seed: int | None = None,
    fresh: bool = False,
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
    play = Playing(seed, policies, overrides, workers, cluster, time_limit, store)
    subject = play.subject_or_run(scenario)
    with play.settings(sessions, reuse=not fresh) as how:
        return Difficulty(play_levels(how, subject, team, search_sessions))


@checked
def tournament(
    scenario: Scenario,
    *entrants: str,
    sessions: int | None = None,
    teams: Sequence[str] = (),
    seed: int | None = None,
    until: float | None = None,
    fresh: bool = False,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Experiment:
    """Play each of the policies `entrants` against every other, from both seats.

    With more than two teams, `teams` names the two seats, and `policies` are for the rest.
    """
    play = Playing(seed, policies, overrides, workers, cluster, time_limit, store)
    subject = play.subject_or_run(scenario)
    with play.settings(sessions, until, entrants, reuse=not fresh) as how:
        return Experiment(play_round_robin(how, subject, entrants, teams))
