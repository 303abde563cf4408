"""Reads dates and times as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEAR_3000 = 32_503_680_000_000
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR, _NUMBER = r"(?P<year>[0-9]{4}|[0-9]{2})(?![0-9:])", "[0-9]{1,2}"
_DAY = rf"(?P<day>{_NUMBER})(?:st|nd|rd|th)?"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_CLEAR = (
    re.compile(rf"(?P<year>[0-9]{{4}})[-/.]?(?P<month>{_NUMBER})[-/.](?P<day>{_NUMBER})"),
    re.compile(r"(?P<year>(?:19|20)[0-9]{2})(?P<month>[0-9]{2})(?P<day>[0-9]{2})"),
    re.compile(rf"(?P<day>{_NUMBER})\. ?(?P<month>{_NUMBER})\. ?{_YEAR}"),
    re.compile(rf"{_DAY}[-. ]*{_MONTH}[-, ]*{_YEAR}"),
    re.compile(rf"{_MONTH} {_DAY},? {_YEAR}"),
)
_EITHER_WAY = re.compile(rf"(?P<first>{_NUMBER})[-/](?P<second>{_NUMBER})[-/]{_YEAR}")
# A spreadsheet counts days, and shows the count in a cell that has lost its format.
_DAY_COUNT, _FIRST_DAY = re.compile(r"([3-5][0-9]{4})(?:\.[0-9]+)?"), date(1899, 12, 30)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_CLOCK = re.compile(r"(?<![0-9:])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(?: ?([ap])\.?m)?")


def is_day_first(cells: Iterable[str]) -> bool | None:
    """Whether 1/2/2024 is in February. None if the sheet's other dates do not settle it."""
    dates = [found for cell in cells if (found := _EITHER_WAY.match(_bare(cell)))]
    first = any(int(found["first"]) > 12 for found in dates)
    second = any(int(found["second"]) > 12 for found in dates)
    return first if first != second else None


@lru_cache(maxsize=100)
def date_in(cell: str, day_first: bool | None) -> date | None:
    text = _bare(cell)
    if found := _DAY_COUNT.fullmatch(text):
        return _FIRST_DAY + timedelta(days=int(found[1]))
    with suppress(ValueError):
        for form in _CLEAR:
            if found := form.match(text):
                month = found["month"]
                number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
                return date(_year(found["year"]), number, int(found["day"]))
        if found := _EITHER_WAY.match(text):
            first, second = int(found["first"]), int(found["second"])
            if day_first is not None or first == second:
                day, number = (first, second) if day_first else (second, first)
                return date(_year(found["year"]), number, day)
    return None


def clock_in(cell: str) -> time | None:
    if found := _CLOCK.search(cell[:100].casefold()):
        hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
        with suppress(ValueError):
            return time(hour, int(found[2]), int(found[3] or 0))
    return None


def without_clock(cell: str) -> str:
    return re.sub(r"[ ,T]+[0-9]{1,2}:[0-9]{2}.*", "", cell)


def from_milliseconds(count: object, earliest: int = 1) -> datetime | None:
    """A time as JavaScript keeps it."""
    if isinstance(count, int | float) and earliest < count < _YEAR_3000:
        return EPOCH + timedelta(milliseconds=count)
    return None


def _bare(cell: str) -> str:
    return _WEEKDAY.sub("", cell[:100].casefold())


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)
