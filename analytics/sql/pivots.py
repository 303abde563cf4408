"""A PIVOT that does not list its columns, in a form that can be checked like any SELECT.

DuckDB makes several statements of such a query, and gives no syntax tree for them.
"""

import re

import duckdb
from attrs import define

_WORD = re.compile(rb"\w+|.", re.DOTALL)
_Span = tuple[int, int]


@define
class _Level:
    """Where the keywords of a PIVOT stand, within one pair of brackets."""

    pivot: _Span | None = None
    on: _Span | None = None
    using: _Span | None = None

    def changes(self) -> list[tuple[_Span, bytes]]:
        if not (self.pivot and self.on):
            return []
        using = [(self.using, b",")] if self.using else []
        return [(self.pivot, b"FROM"), (self.on, b"SELECT"), *using]


def as_plain_select(sql: str) -> str:
    """`PIVOT t ON a USING b` becomes `FROM t SELECT a, b`, which reads all that the PIVOT reads.

    Only those keywords change, so no table or function can drop out of sight.
    """
    text = sql.encode()  # Tokens are placed by the byte.
    levels, closed = [_Level()], []
    for start, kind in duckdb.tokenize(sql):
        found = _WORD.match(text, start)
        if not found or kind not in (duckdb.token_type.keyword, duckdb.token_type.operator):
            continue
        word, level = found[0].upper(), levels[-1]
        if word == b"(":
            levels.append(_Level())
        elif word == b")" and levels[1:]:
            closed.append(levels.pop())
        elif word in (b"PIVOT", b"PIVOT_WIDER"):
            level.pivot = found.span()
        elif word == b"ON" and level.pivot:
            # Any before the last belong to joins.
            level.on, level.using = found.span(), None
        elif word == b"USING" and level.on:
            level.using = level.using or found.span()
    changes = [change for level in (*closed, *levels) for change in level.changes()]
    for (start, end), word in sorted(changes, reverse=True):
        text = text[:start] + word + text[end:]
    return text.decode()
