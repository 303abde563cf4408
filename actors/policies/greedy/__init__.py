"""A competent player that looks one action ahead, with whatever advice the game gives."""

from actors.policies.greedy.policy import GreedyPolicy

__all__ = ["GreedyPolicy"]
