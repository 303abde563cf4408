"""Many sessions at once: in this process, in worker processes, or on a cluster."""

from actors.batches.batch import Batch
from actors.batches.orders import TIME_LIMIT_SECONDS, SessionError
from actors.batches.workers import StoppedError, Workers

__all__ = ["TIME_LIMIT_SECONDS", "Batch", "SessionError", "StoppedError", "Workers"]
