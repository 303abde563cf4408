"""The .sql files under analytics, ready to run."""

import re
from functools import cache
from pathlib import Path

from events.store.parquet import literal

_ANALYTICS = Path(__file__).parents[1]


@cache
def read_sql(file: str, name: str | None = None) -> str:
    """A whole file, or the statement in it that follows the line `-- name: NAME`."""
    text = (_ANALYTICS / f"{file}.sql").read_text(encoding="utf-8")
    return (text.split(f"-- name: {name}\n")[1].split("-- name: ")[0] if name else text).strip()


def statement(file: str, **values: object) -> str:
    """A .sql file with its values written in, so that what is shown can be run as it is."""
    return re.sub(r"\$(\w+)", lambda at: _literal(values[at[1]]), read_sql(file))


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return literal(value) if isinstance(value, str) else "NULL" if value is None else repr(value)
