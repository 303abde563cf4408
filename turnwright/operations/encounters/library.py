"""Searching a bundled game's library."""

import re
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from engine.names import without_number
from engine.registry import LISTINGS
from engine.scenario.contents import Contents
from engine.scenario.library import library_of
from engine.words import listed
from events.errors import TurnwrightError, suggestion

Row = dict[str, Any]
# A text this short is inside too many words: "orc" is in "sorcerer" and "force".
_SHORT = 3
_RATING = r"\s*(\d{1,3}/[1-9]\d{0,2}|\d{1,3}(?:\.\d{1,3})?)\s*"
_RATINGS = re.compile(rf"{_RATING}(?:(?:-|–|\.\.){_RATING})?")


def library(
    text: str = "",
    game: str = "5e",
    *,
    kind: str | None = None,
    creature_type: str | None = None,
    challenge: str | None = None,
) -> list[Row]:
    """`text` is words of a name or a type, or a challenge rating.

    A row that has exactly that name comes first, with its `entry` as the library writes it.
    """
    if (game := game.casefold()) not in LISTINGS:
        raise TurnwrightError(f"'{game[:60]}' has no library. Choose from: {listed(LISTINGS)}.")
    shelf = library_of(game)
    everything = LISTINGS[game](Contents(shelf))
    text = " ".join(text.casefold().replace("’", "'").split())
    rows = _having(_having(everything, "kind", kind, everything), "type", creature_type, everything)
    if challenge is not None:
        rows = _rated(rows, challenge)
    if _RATINGS.fullmatch(text.removeprefix("cr")):
        rows = _rated(rows, text.removeprefix("cr"))
    else:
        rows = [row for row in rows if _is_found_by(row, text)]
    kinds = list(dict.fromkeys(["creature", "hero", "spell", *(row["kind"] for row in rows)]))
    rows.sort(key=lambda row: (row["name"] != text, kinds.index(row["kind"]), _in_order(row)))
    for row in rows:
        if (table := row.pop("table")) and row["name"] == text:
            row["entry"] = shelf.text(table, text)
    return rows


def nearest_name(text: str, game: str) -> str:
    """A sentence for a search that found nothing. It is empty if no name is near."""
    shelf = library_of(game.casefold())
    names = [name for table in ("creature", "ability", "trait") for name in shelf.names(table)]
    if (text := " ".join(text.casefold().split())) in names:
        return ""
    plain = sorted(set(map(without_number, names)))
    nearest = get_close_matches(text[:80], plain, n=3, cutoff=0.55)
    return f"Did you mean {listed(map(repr, nearest), 'or')}?" if nearest else ""


def _is_found_by(row: Row, text: str) -> bool:
    if 0 < len(text) <= _SHORT:
        return text == row.get("type") or bool(re.search(rf"\b{re.escape(text)}", row["name"]))
    return all(word in row["name"] or word == row.get("type") for word in text.split())


def _in_order(row: Row) -> str:
    """So that "fighter 10" comes after "fighter 9"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(4), row["name"])


def _having(rows: list[Row], key: str, wanted: str | None, everything: list[Row]) -> list[Row]:
    if wanted is None:
        return rows
    known = sorted({row[key] for row in everything if row.get(key)})
    if wanted.casefold() not in known:
        raise TurnwrightError(f"There is no {key} '{wanted[:60]}'. {suggestion(wanted, known, 20)}")
    return [row for row in rows if row.get(key) == wanted.casefold()]


def _rated(rows: list[Row], written: str) -> list[Row]:
    if not (found := _RATINGS.fullmatch(written)):
        raise TurnwrightError(f"--cr {written[:60]}: write it as 5, 1/4 or a range such as 1/4-2.")
    least, most = sorted((Fraction(found[1]), Fraction(found[2] or found[1])))
    rated = (row for row in rows if row.get("cr") is not None)
    return [row for row in rated if least <= Fraction(row["cr"]) <= most]
