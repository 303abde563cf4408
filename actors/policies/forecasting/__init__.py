"""How `greedy` plays a game with data rules: it rehearses them, and values only what comes out."""

from actors.policies.forecasting.choosing import preferences

__all__ = ["preferences"]
