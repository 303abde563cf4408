"""A round robin of policies, in which each pair plays the same dice from both seats."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from actors.policies.bots import logged_name
from analytics.comparisons.group import seating_label
from engine.scenario.keys import join_key
from events.errors import TurnwrightError
from turnwright.operations.experiments.experiment import Experiment, Variant
from turnwright.operations.experiments.variants import Subject, chosen_team, require_few
from turnwright.operations.playtest import PlaySettings


def tournament(
    settings: PlaySettings, subject: Subject, policies: Sequence[str], teams: Sequence[str] = ()
) -> dict[str, Any]:
    """Each seating is one run. The intervals to narrow are those of the leads."""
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
            changes = [
                f"{join_key(['team', team, 'policy'])}={policy}" for team, policy in seats.items()
            ]
            logged = {team: logged_name(policy) for team, policy in seats.items()}
            label = seating_label(teams, list(logged.values()))
            seatings.append((label, subject.rules(changes), {"seats": logged}))
    plan = {"policies": [logged_name(policy) for policy in policies]}
    return Experiment.start(settings, "tournament", seatings, plan, subject.overrides).finish()
