"""How `greedy` plays a game with data rules: it rehearses them, and values only what comes out.

`choosing` asks `valuing` and `moving` what each option is worth. They ask `rehearsing`, which
plays it among `stand_ins`, trimmed by what `rules` has read.
"""

from actors.policies.forecasting.choosing.turn import preferences

__all__ = ["preferences"]
