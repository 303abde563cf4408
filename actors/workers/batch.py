"""A worker's job: some sessions of a run. `sitting.py` plays them."""

from typing import Any

from attrs import frozen

from actors.policies.bots import Bot


@frozen
class Batch:
    """All that a worker needs; it shares no disk with whoever sent it."""

    run: str
    scenario: dict[str, Any]
    seed: int
    indices: range
    # The code that the user asked to run. A bot that the scenario alone names is refused.
    bots: tuple[Bot, ...] = ()
    # Batches of different steps are never joined, so that several runs can take turns.
    step: int = 0
