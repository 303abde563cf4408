"""Who plays each line on. A log never makes us run code: greedy stands in for its bots."""

from collections.abc import Sequence

from attrs import frozen

from actors.branching.lines import Policies
from actors.policies.bots import is_bot, read_bots
from actors.policies.registry import make_policy
from engine.kernel.rulebook import Rulebook
from turnwright.operations.playtest import with_policies


@frozen
class Seats:
    policies: Policies
    # The policy of each character.
    names: dict[str, str]
    # The bots that the log names and the user did not.
    replaced: list[str]


def seat(logged: Rulebook, assignments: Sequence[str]) -> Seats:
    """`assignments` are the user's own `--policy` words, and may name code to run."""
    rules, bots = with_policies(logged, assignments), read_bots(assignments)
    names = {name: rules.policy_of(name) for name in rules.sheets}
    unasked = {policy for policy in names.values() if is_bot(policy)} - {bot.name for bot in bots}
    names |= {name: "greedy" for name, policy in names.items() if policy in unasked}
    return Seats(
        lambda: {name: make_policy(rules, name, policy, bots) for name, policy in names.items()},
        names,
        sorted(unasked),
    )
