"""The messages that bring one client of a live table up to date."""

from functools import partial
from typing import Any

from actors.live.desk import desk_of
from actors.live.record import Cursor, TableRecord
from actors.live.seats import Seat
from turnwright.web.viewer.replay_frames import FrameReader, told

_EVENTS_IN_A_MESSAGE = 100


class Feed:
    def __init__(
        self, record: TableRecord, seat: Seat, *, since: int, film: bool, desk: bool
    ) -> None:
        self._record, self._seat, self._has_desk = record, seat, desk
        self._eyes = partial(record.charter.viewer, seat)
        self._sent = min(since, record.seq)
        self._follower = (
            FrameReader(record.rules, record.events, self._eyes, self._sent)
            if film
            else Cursor(record.rules, record.events, self._sent)
        )

    @property
    def is_behind(self) -> bool:
        return self._sent < self._record.seq

    def opening(self) -> list[dict[str, Any]]:
        """A film begins with its setting."""
        if isinstance(self._follower, FrameReader):
            return [{"type": "setting", **self._follower.setting()}]
        return []

    def next_message(self) -> dict[str, Any]:
        """Some more events, and with the last of them a view of the table."""
        record, seat = self._record, self._seat
        news = self._news()
        if self.is_behind:
            return {"type": "events", **news}
        desk = desk_of(record, seat) if self._has_desk else {}
        return {"type": "view", **record.outlook(seat), **desk, **news}

    def _news(self) -> dict[str, Any]:
        self._sent = min(self._sent + _EVENTS_IN_A_MESSAGE, self._record.seq)
        if isinstance(self._follower, FrameReader):
            return {"film": self._follower.read(_EVENTS_IN_A_MESSAGE)}
        steps = self._follower.advance(self._sent)
        return {"events": [told(n, event, state, self._eyes(state)) for n, event, state in steps]}
