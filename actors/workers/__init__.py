"""Worker processes, and many sessions at once: in this process, in those, or on a cluster."""

from actors.workers.batch import TIME_LIMIT_SECONDS, Batch, SessionError
from actors.workers.dispatch import StoppedError, Workers

__all__ = ["TIME_LIMIT_SECONDS", "Batch", "SessionError", "StoppedError", "Workers"]
