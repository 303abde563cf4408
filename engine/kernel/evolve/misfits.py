"""A well-formed event may still name someone or something that is not there."""

from engine.kernel.state import State
from events.errors import LogError

# What applying or telling such an event raises.
MISFITS = (LookupError, ValueError, TypeError, AttributeError, AssertionError, OverflowError)


def misfit(state: State, error: Exception) -> LogError:
    return LogError(f"event {state.seq} does not fit the log's scenario: {error}")
