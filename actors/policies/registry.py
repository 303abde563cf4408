"""Policies by name."""

import shlex
from collections.abc import Mapping, Sequence

from actors.policies.base import Policy
from actors.policies.bots import Bot, BotPolicy, is_bot
from actors.policies.greedy import GreedyPolicy
from actors.policies.novice import NovicePolicy
from actors.policies.random import RandomPolicy
from actors.policies.search.policy import SearchPolicy, read_budget
from actors.policies.tactics.policy import TacticsPolicy
from engine.kernel.rulebook import Rulebook
from engine.scenario.keys import join_seat
from events.errors import TurnwrightError, suggestion

BUILT_IN = ("greedy", "novice", "random", "search", "tactics")


def make_policies(rules: Rulebook, bots: Sequence[Bot] = ()) -> dict[str, Policy]:
    """A new policy for each character, as the scenario names them. Only `bots` may run code."""
    return {name: make_policy(rules, name, rules.policy_of(name), bots) for name in rules.sheets}


def renew_bots(policies: Mapping[str, Policy]) -> None:
    """Make `policies` fit for another session. Only a bot's choices could depend on the last."""
    for policy in policies.values():
        if isinstance(policy, BotPolicy):
            policy.renew()


def make_policy(rules: Rulebook, character: str, policy: str, bots: Sequence[Bot] = ()) -> Policy:
    if policy == "greedy":
        return GreedyPolicy()
    if policy == "novice":
        return NovicePolicy()
    if policy == "random":
        return RandomPolicy()
    for bot in bots:
        if bot.name == policy:
            return BotPolicy(bot)
    seated = f"{rules.name}: {character} has the policy '{policy[:200]}'"
    if is_bot(policy):
        seat = shlex.quote(join_seat(rules.sheets[character].team, "FILE.py:CLASS"))
        raise TurnwrightError(
            f"{seated}, which is Python code, and a scenario or a log never runs code. If you "
            f"trust it, name it yourself: --policy {seat}"
        )
    if policy == "tactics":
        return TacticsPolicy(rules, character, seated)
    if policy.partition(":")[0] == "search":
        return SearchPolicy(read_budget(policy, seated))
    raise TurnwrightError(
        f"{seated}, and there is none of that name. {suggestion(policy, BUILT_IN)}"
    )
