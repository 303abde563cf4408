"""Policies by name."""

from collections.abc import Callable

from actors.policies.base import Policy
from actors.policies.greedy import GreedyPolicy
from actors.policies.random import RandomPolicy
from engine.rulebook import Rulebook
from events.errors import TurnwrightError, suggestion

BUILT_IN: dict[str, Callable[[], Policy]] = {"greedy": GreedyPolicy, "random": RandomPolicy}


def make_policies(rules: Rulebook) -> dict[str, Policy]:
    """A new policy for each character, as the scenario names them."""
    return {name: make_policy(rules, name, rules.policy_of(name)) for name in rules.sheets}


def make_policy(rules: Rulebook, character: str, policy: str) -> Policy:
    if policy not in BUILT_IN:
        raise TurnwrightError(
            f"{rules.name}: {character} has the policy '{policy}', and there is none of that name. "
            + suggestion(policy, BUILT_IN)
        )
    return BUILT_IN[policy]()
