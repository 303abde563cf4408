"""Reads one TOML text, be it a scenario or a rule file, within the limits on size and depth."""

import tomllib
import unicodedata
from typing import Any, NamedTuple

from engine import limits
from engine.scenario.entries import Table, is_block
from engine.scenario.syntax import advice
from events.errors import TurnwrightError


class Document(NamedTuple):
    # What messages call it.
    source: str
    text: str
    data: Table


def parse(text: str, source: str) -> Document:
    check_size(len(text), source)
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    try:
        return Document(source, text, tomllib.loads(text))
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        hint = advice(text, str(error))
        raise TurnwrightError(f"{source}: not valid TOML: {error}. {hint}".strip()) from None


def check_size(size: int, source: str) -> None:
    if size > limits.SCENARIO_BYTES:
        raise TurnwrightError(f"{source}: larger than the limit of {limits.SCENARIO_BYTES:,} bytes")


def check_nesting(data: Table, source: str) -> None:
    """A table that stands for a list of one counts as that list, which is how a log holds it."""
    level: list[tuple[tuple[str | int, ...], Any]] = [((), data)]
    for _ in range(limits.NESTING):
        level = [
            ((*path, key), [item] if isinstance(item, dict) and is_block((*path, key)) else item)
            for path, outer in level
            for key, item in (outer.items() if isinstance(outer, dict) else enumerate(outer))
            if isinstance(item, dict | list)
        ]
    if level:
        raise _too_deep(source)


def _too_deep(source: str) -> TurnwrightError:
    return TurnwrightError(f"{source}: nested more than {limits.NESTING} deep")
