"""The .sql files under analytics, ready to run."""

import re
from pathlib import Path

from events.store.parquet import literal

_ANALYTICS = Path(__file__).parents[1]


def statement(file: str, **values: object) -> str:
    """A .sql file with its values written in, so that what is shown can be run as it is."""
    sql = (_ANALYTICS / f"{file}.sql").read_text(encoding="utf-8").strip()
    return re.sub(r"\$(\w+)", lambda at: _literal(values[at[1]]), sql)


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return literal(value) if isinstance(value, str) else "NULL" if value is None else repr(value)
