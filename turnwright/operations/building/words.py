"""What the builder calls a key: in plain words, or in those of its game's `words/` folder."""

import re
from functools import cache

import msgspec
from attrs import evolve, field, frozen

from engine.registry import WORD_FILES
from engine.words import spaced

_LABELS = {
    "temp_hp": "temporary HP",
    "count": "how many",
    "abilities": "shared abilities",
    "like": "based on",
    "says": "in words",
    "when": "only if",
    "policy": "played by",
    "start": "at the start",
}
_LENGTHS = ("speed", "range", "long_range", "reach", "within", "radius")


@frozen
class Square:
    length: int
    unit: str


@frozen
class LibraryWords:
    examples: str = "A name"
    # The keys of a creature's row to show, each with its label.
    facts: dict[str, str] = field(factory=dict)
    # For an empty search. `{level}` is the party's.
    first_search: str = ""
    first_hint: str = ""


@frozen
class Words:
    labels: dict[str, str] = field(factory=dict)
    # For a game whose players do not count in squares.
    square: Square | None = None
    library: LibraryWords = field(factory=LibraryWords)

    def label(self, key: str) -> str:
        # A short word with no vowel, such as "hp", is an abbreviation.
        words = re.sub(r"\b[b-df-hj-np-tv-xz]{2,3}\b", lambda short: short[0].upper(), spaced(key))
        return self.labels.get(key) or _LABELS.get(key) or words

    def title(self, key: str) -> str:
        label = self.label(key)
        return label[:1].upper() + label[1:]

    def square_of(self, key: str, value: object) -> Square | None:
        """If the value is a count of squares that is shown in another unit."""
        return self.square if key in _LENGTHS and (value is None or type(value) is int) else None

    def stated(self, key: str, value: object) -> str:
        """Such as "range 80 ft"."""
        if isinstance(value, int) and (square := self.square_of(key, value)):
            value = f"{value * square.length} {square.unit}"
        return f"{self.label(key)} {value}"


def words_of(game: str, hp_label: object = None) -> Words:
    """`hp_label` is the one that the game declares, if any."""
    words = _words_by_game().get(game, Words())
    is_named = isinstance(hp_label, str) and hp_label
    return evolve(words, labels=words.labels | {"hp": str(hp_label)}) if is_named else words


@cache
def _words_by_game() -> dict[str, Words]:
    return {
        game: msgspec.toml.decode(path.read_bytes(), type=Words)
        for game, path in WORD_FILES.items()
    }
