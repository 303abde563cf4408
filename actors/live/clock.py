"""The turn clock. It waits for a person who has yet to sit down."""

from math import inf

import trio

from actors.live.seats import Seat


class Clock:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._seated: set[Seat] = set()
        self._timed: Seat | None = None
        self._scope = trio.CancelScope()
        # On Trio's clock: when the seat that has to decide runs out of time.
        self.deadline = inf

    @property
    def is_held(self) -> bool:
        """Whether it would be running if that seat had been taken."""
        return bool(self._seconds and self._timed) and self.deadline == inf

    def start(self, seat: Seat | None) -> None:
        """Afresh, for a seat. With None it stops."""
        self._timed = seat
        runs = seat is not None and (seat.kind != "person" or seat in self._seated)
        self.deadline = trio.current_time() + self._seconds if runs and self._seconds else inf
        self._scope.deadline = self.deadline

    def seat(self, *seats: Seat) -> bool:
        """Returns whether that set the clock going."""
        self._seated.update(seats)
        if is_started := self.is_held and self._timed in seats:
            self.start(self._timed)
        return is_started

    def running_out(self) -> trio.CancelScope:
        self._scope = trio.CancelScope(deadline=self.deadline)
        return self._scope

    def seconds_left(self) -> float | None:
        if self.deadline == inf:
            return None
        return max(round(self.deadline - trio.current_time(), 1), 0)
