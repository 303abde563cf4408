"""A round robin of policies, in which each pair plays the same dice from both seats."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from actors.batches import Workers
from actors.policies.bots import Bot, logged_name
from analytics.database import Database
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.compare import comparison, matches
from turnwright.operations.experiment import Experiment, Variant
from turnwright.operations.playtest import Progress
from turnwright.operations.variants import Subject, chosen_team, require_few


def tournament(
    store: Store,
    subject: Subject,
    policies: Sequence[str],
    *,
    teams: Sequence[str] = (),
    sessions: int | None = None,
    seed: int | None = None,
    until: float | None = None,
    workers: Workers,
    progress: Progress | None = None,
    bots: Sequence[Bot] = (),
) -> dict[str, Any]:
    """Each seating plays `sessions`. `until` is the half-width wanted of each lead."""
    rules = subject.rules()
    policies = list({logged_name(policy): policy for policy in policies}.values())
    if len(policies) < 2:
        raise TurnwrightError("A tournament needs two policies or more, such as: greedy random")
    require_few(len(policies) * (len(policies) - 1))
    teams = list(dict.fromkeys(chosen_team(rules, team) for team in teams or rules.scenario.team))
    if len(teams) != 2:
        raise TurnwrightError("A tournament is between two teams. Name each with --team.")

    seatings: list[Variant] = []
    for pair in combinations(policies, 2):
        for order in (pair, pair[::-1]):
            seats = dict(zip(teams, order, strict=True))
            changes = [f"team.{team}.policy={policy}" for team, policy in seats.items()]
            logged = {team: logged_name(policy) for team, policy in seats.items()}
            label = ", ".join(f"{team}={policy}" for team, policy in logged.items())
            seatings.append((label, subject.rules(changes), {"seats": logged}))
    experiment = Experiment.start(
        store,
        "tournament",
        seatings,
        sessions=sessions,
        seed=seed,
        until=until,
        bots=bots,
        overrides=subject.overrides,
    )

    def leads_are_precise(database: Database, count: int, half_width: float) -> bool:
        played = matches(database, [test.run for test in experiment.tests], count=count)
        return all(each["lead"]["high"] - each["lead"]["low"] <= 2 * half_width for each in played)

    experiment.play(workers, progress, leads_are_precise)
    return comparison(store, experiment.group)
