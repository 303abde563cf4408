"""A worker's job: some sessions of a run. `sitting.py` plays them."""

from typing import Any

from attrs import frozen


@frozen
class Batch:
    """All that a worker needs; it shares no disk with whoever sent it."""

    run: str
    scenario: dict[str, Any]
    seed: int
    indices: range
