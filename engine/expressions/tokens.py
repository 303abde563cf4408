"""Splits a condition into numbers, texts, names and symbols."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from events.errors import TurnwrightError

MAX_LENGTH = 500
KEYWORDS = frozenset({"and", "or", "not", "in", "true", "false"})
TOKEN = re.compile(
    r"""
    (?P<number> (?: [0-9]+ (?:\.[0-9]+)? | \.[0-9]+ ) (?![\w.]) )
    | (?P<name> [^\W\d]\w* (?:\.\w+)* )
    | (?P<text> "[^"\\]*" | '[^'\\]*' )
    | (?P<symbol> [<>=!]= | [<>()+*/-] )
    | (?P<stray> [\w.]+ | \S )
    """,
    re.VERBOSE,
)
HINTS = {
    "=": "Write == to compare.",
    "!": "Write 'not', or != for 'differs from'.",
    "&": "Write 'and'.",
    "|": "Write 'or'.",
    "%": "Write a share as a decimal, such as 0.4.",
    ",": "Write decimals with a point, such as 0.4.",
    "≤": "Write <=.",
    "≥": "Write >=.",
    **dict.fromkeys("\"'", "Text needs a closing quote, and cannot hold a backslash."),
    **dict.fromkeys("“”«»’", 'Put text in straight quotes, such as "burning".'),
}
EVERY_SECOND_ROUND = "round_up(round / 2) * 2 == round"


class ConditionError(TurnwrightError):
    """A condition is faulty. Whoever loads it adds the file and the key."""

    def __init__(self, column: int, cause: str) -> None:
        super().__init__(column, cause)
        self.column = column
        self.cause = cause

    def __str__(self) -> str:
        return f"column {self.column}: {self.cause}"


class Token(NamedTuple):
    # "number", "name", "text" or "end"; a keyword or a symbol is a kind of its own.
    kind: str
    text: str
    column: int


def tokenize(source: str, *, commas: bool = False) -> Iterator[Token]:
    """The tokens in order, closed by one of the kind "end"."""
    if len(source) > MAX_LENGTH:
        raise ConditionError(MAX_LENGTH + 1, f"a condition has at most {MAX_LENGTH} characters.")
    for match in TOKEN.finditer(source):
        kind, text, column = str(match.lastgroup), match[0], match.start() + 1
        if commas and text == ",":
            kind = "symbol"
        if kind == "stray":
            cause = f"{text!r} cannot be used in a condition. {HINTS.get(text, '')}"
            if commas and text == "%":
                cause += f" For every second round, write {EVERY_SECOND_ROUND}."
            raise ConditionError(column, cause.strip())
        if kind == "symbol" or text.lower() in KEYWORDS:
            kind = text.lower()
        yield Token(kind, text, column)
    yield Token("end", "", len(source) + 1)
