"""The sessions that are still to play, and how many of them each free worker takes."""

import time
from collections import Counter
from collections.abc import Iterable
from math import ceil

from attrs import evolve

from actors.workers.batch import Batch

# Less work than this is not worth a segment of its own.
_SLIVER_SECONDS = 0.1


class BatchQueue:
    """A worker claims its share of all that is left, plays for a moment, and gives the rest back.

    So segments are full, whatever a session costs, and the workers end together.
    """

    def __init__(self, batches: Iterable[Batch]) -> None:
        self._waiting = [batch for batch in batches if batch.indices]
        # When each batch in play was claimed, and its size, by its run and first session.
        self._claims: dict[tuple[str, int], tuple[float, int]] = {}
        self._sessions_a_second = 0.0
        # How many workers have died in each session, by run and index.
        self.deaths: Counter[tuple[str, int]] = Counter()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def claim(self, workers: int) -> Batch:
        now, rate = time.monotonic(), self._sessions_a_second
        waiting = sum(len(batch.indices) for batch in self._waiting)
        in_play = sum(max(0, size - (now - at) * rate) for at, size in self._claims.values())
        size = ceil((waiting + in_play) / workers)
        batch = self._waiting.pop(0)
        if len(batch.indices) - size < rate * _SLIVER_SECONDS:
            size = len(batch.indices)
        # A session in which a worker died is played alone, so that it costs no others again.
        for run, index in self.deaths:
            if run == batch.run and index in batch.indices:
                size = min(size, max(1, index - batch.indices.start))
        self._put_back(evolve(batch, indices=batch.indices[size:]))
        batch = evolve(batch, indices=batch.indices[:size])
        self._claims[batch.run, batch.indices.start] = now, len(batch.indices)
        return batch

    def settle(self, batch: Batch, played: int) -> None:
        """Take back a claimed batch, of which the first `played` sessions are done."""
        claimed_at, _ = self._claims.pop((batch.run, batch.indices.start))
        if played and (seconds := time.monotonic() - claimed_at):
            self._sessions_a_second = played / seconds
        self._put_back(evolve(batch, indices=batch.indices[played:]))

    def _put_back(self, batch: Batch) -> None:
        if not batch.indices:
            return
        for position, other in enumerate(self._waiting):
            is_alike = (other.run, other.step) == (batch.run, batch.step)
            if is_alike and other.indices.start == batch.indices.stop:
                batch = evolve(batch, indices=range(batch.indices.start, other.indices.stop))
                del self._waiting[position]
                break
        self._waiting.insert(0, batch)
