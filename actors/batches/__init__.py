"""Many sessions at once: in this process, in worker processes, or on a cluster."""

from actors.batches.batch import Batch
from actors.batches.workers import StoppedError, Workers

__all__ = ["Batch", "StoppedError", "Workers"]
