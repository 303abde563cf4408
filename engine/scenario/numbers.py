"""The numbers of data rules, each with the path that sets it, even if it stands within a text."""

import re
from collections.abc import Iterator
from typing import Any

from engine.scenario.entries import NAMING, PROSE
from engine.scenario.keys import QUOTED

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(rf"{QUOTED}|\d+\.\d+|\w+")
# A plain number, or dice such as d6 and 4d6kh3. The digits of any other word are part of a name.
_NUMERIC = re.compile(r"\d[^_]*|d\d+(?:[a-z]{1,4}\d*)*")
# A minus that follows no value is the number's own sign.
_SIGN = re.compile(r"(?:^|[-+*/(,<>=]|\b(?:and|or|not))\s*-\Z")


def number_spans(text: str) -> list[tuple[int, int]]:
    spans = []
    for word in _WORD.finditer(text):
        if _NUMERIC.fullmatch(word[0]):
            for number in _NUMBER.finditer(text, *word.span()):
                start, end = number.span()
                is_signed = _SIGN.search(text, max(0, start - 20), start) is not None
                spans.append((start - is_signed, end))
    return spans


def as_number(value: Any) -> int | float | None:
    """A log keeps a decimal as text."""
    if isinstance(value, str) and len(value) < 20 and _NUMBER.fullmatch(value.removeprefix("-")):
        return float(value) if "." in value else int(value)
    return value if type(value) in (int, float) else None


def as_text(number: float) -> str:
    """To six places, with no needless noughts."""
    return f"{number:.6f}".rstrip("0").rstrip(".")


def numbers_in(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], float, str]]:
    """Each number's path, the number, and the text that it stands in, if any."""
    if isinstance(value, dict):
        for key, item in value.items():
            is_words = key in NAMING | PROSE and isinstance(item, str | list)
            yield from () if is_words else numbers_in(item, (*path, key))
    elif isinstance(value, list):
        for place, item in enumerate(value, start=1):
            yield from numbers_in(item, (*path, str(place)))
    elif (number := as_number(value)) is not None:
        yield path, number, ""
    elif isinstance(value, str):
        for place, (start, end) in enumerate(number_spans(value), start=1):
            if (number := as_number(value[start:end])) is not None:
                yield (*path, str(place)), number, value
