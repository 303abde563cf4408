"""Named queries, kept in the .sql files of this folder."""

import re
from functools import cache
from pathlib import Path


@cache
def queries(file: str) -> dict[str, str]:
    """Each statement follows a line that reads `-- name: NAME`."""
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))
