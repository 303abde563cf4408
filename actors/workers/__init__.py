"""Many sessions at once: in this process, in worker processes, or on a cluster."""

from actors.workers.batch import Batch
from actors.workers.dispatch import StoppedError, Workers
from actors.workers.messages import TIME_LIMIT_SECONDS, SessionError

__all__ = ["TIME_LIMIT_SECONDS", "Batch", "SessionError", "StoppedError", "Workers"]
