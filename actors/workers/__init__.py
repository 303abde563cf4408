"""Many sessions at once: in this process, in worker processes, or on a cluster."""

from actors.workers.batch import Batch
from actors.workers.orders import TIME_LIMIT_SECONDS, SessionError
from actors.workers.workers import StoppedError, Workers

__all__ = ["TIME_LIMIT_SECONDS", "Batch", "SessionError", "StoppedError", "Workers"]
