"""Bounds on live play. docs/live.md states them to users."""

import time

TABLES = 300
CONNECTIONS = 600
# All of a table's spectators count as one seat.
CONNECTIONS_A_SEAT = 30
# For a first message to come, or for one of ours to be taken.
SLOW_CLIENT_SECONDS = 10
MESSAGE_BYTES = 8_192
MESSAGES_A_SECOND = 100
MESSAGES_AT_ONCE = 300
# Commands that may wait for one table at a time.
PENDING_COMMANDS = 32
# A table whose log grows past this is closed, and stored as unfinished.
EVENTS = 50_000
SHORTEST_TURN_SECONDS, LONGEST_TURN_SECONDS = 0.1, 86_400


class RateLimit:
    """A token bucket: a burst of MESSAGES_AT_ONCE, and then MESSAGES_A_SECOND."""

    def __init__(self) -> None:
        self._left = float(MESSAGES_AT_ONCE)
        self._counted = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted) * MESSAGES_A_SECOND, MESSAGES_AT_ONCE)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
