"""Keys and values as TOML, in the style of the bundled scenarios."""

from collections.abc import Iterable
from typing import Any

import tomlkit

from engine.scenario.lines import KeyPath


def spelt_key(path: KeyPath) -> str:
    """A header does not say which of a list of tables it is in."""
    return ".".join(tomlkit.key(part).as_string() for part in path if isinstance(part, str))


def spelt(value: Any) -> str:
    """On one line."""
    if isinstance(value, dict):
        return braced({key: spelt(item) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spelt, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return str(tomlkit.item(value).as_string())


def braced(values: dict[str, str]) -> str:
    pairs = ", ".join(f"{spelt_key((key,))} = {text}" for key, text in values.items())
    return f"{{ {pairs} }}" if pairs else "{}"


def one_to_a_line(items: Iterable[Any]) -> str:
    return "\n".join(["[", *(f"    {spelt(item)}," for item in items), "]"])
