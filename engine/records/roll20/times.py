"""When a message in the markup was sent.

A stamp has the saver's local time, no date if it is today's, and is missing from most messages.
An id begins with the moment in UTC. That is believed only while it agrees with the stamps.
"""

import re
from datetime import UTC, datetime, time, timedelta

from attrs import define

from engine.records.dates import clock_in, date_in

_ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_ZONE_STEP = timedelta(minutes=15)
_FURTHEST_ZONE = timedelta(hours=14)
# A stamp drops the seconds, and the two clocks may differ a little.
_LEEWAY = timedelta(seconds=90)


@define
class Clock:
    """Gives local times, or with `in_utc` only those that are known in UTC."""

    in_utc: bool
    _offset: timedelta | None = None

    def time_of(self, identifier: str, stamp: str | None) -> datetime | None:
        sent, stamped = _in_id(identifier), None
        if stamp and (clock := clock_in(stamp)) is not None:
            day = date_in(stamp, None)
            stamped = datetime.combine(day, clock) if day else None
            self._offset = _offset(sent, stamped or self._nearest(sent, clock)) if sent else None
        if sent is None or self._offset is None:
            return None if self.in_utc else stamped
        return sent.replace(tzinfo=UTC) if self.in_utc else sent + self._offset

    def _nearest(self, sent: datetime, clock: time) -> datetime:
        near = sent + (self._offset or timedelta())
        same_day = datetime.combine(near.date(), clock)
        days = (same_day + timedelta(days=shift) for shift in (-1, 0, 1))
        return min(days, key=lambda moment: abs(moment - near))


def _offset(sent: datetime, stamped: datetime) -> timedelta | None:
    offset = round((stamped - sent) / _ZONE_STEP) * _ZONE_STEP
    agrees = abs(offset) <= _FURTHEST_ZONE and abs(stamped - sent - offset) <= _LEEWAY
    return offset if agrees else None


def _in_id(identifier: str) -> datetime | None:
    if not re.fullmatch(r"-[-\w]{19}", identifier, re.ASCII):
        return None
    milliseconds = 0
    for digit in identifier[:8]:
        milliseconds = milliseconds * 64 + _ID_DIGITS.index(digit)
    return datetime(1970, 1, 1) + timedelta(seconds=milliseconds // 1000)
