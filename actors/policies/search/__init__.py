"""A player that tries its options out in a guessed world, with made-up dice."""

from actors.policies.search.policy import SearchPolicy, read_budget

__all__ = ["SearchPolicy", "read_budget"]
