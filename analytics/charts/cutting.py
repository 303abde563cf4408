"""Fits long labels into little room. A number is never cut, since part of one is another number."""

import re
from textwrap import wrap

_NUMBER = re.compile(r"[-+]?\d+(?:[.,d/]\d+)*%?")
_HEAD = 10


def shortened(text: str, most: int) -> str:
    """Its start and its end. It is longer than `most` only by what keeps a number whole."""
    head, tail = _before_number(text, _HEAD), _before_number(text, len(text) + _HEAD + 1 - most)
    return text if len(text) <= most or tail <= head + 1 else f"{text[:head]}…{text[tail:]}"


def folded(text: str, width: int, most_lines: int) -> list[str]:
    pieces = []
    for word in text.split():
        rest = word
        while len(rest) > width and (cut := _before_number(rest, width) or _after_number(rest)):
            pieces.append(rest[:cut])
            rest = rest[cut:]
        pieces.append(rest)
    lines = wrap(" ".join(pieces), width, break_long_words=False, break_on_hyphens=False)
    if len(lines) <= most_lines:
        return lines
    # The end is kept, since that is where variants differ.
    return [*lines[: most_lines - 1], f"…{lines[-1]}"]


def _before_number(text: str, place: int) -> int:
    """`place`, or the start of the number that it lies within."""
    return next((m.start() for m in _NUMBER.finditer(text) if m.start() < place < m.end()), place)


def _after_number(text: str) -> int:
    number = _NUMBER.match(text)
    return number.end() if number else 0
