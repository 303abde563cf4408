"""What people mean by what they type in a cell."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache

from engine.records.formulas import whole_number
from engine.records.spreadsheets.cell_text import DASHES, plain
from events.kinds.records import Purpose, Result

_NAMED_FACE = re.compile(r"nat(?:ural)?\.? ?([0-9]{1,3})!*", re.IGNORECASE)
_UNKNOWN = frozenset({"unknown", "unk", "?", "??", "???", "n/a", "na", "none", "null", "nan"})
_NO = frozenset({"", "no", "n", "false", "f", "0", "public", "open", "visible", *DASHES})
_PURPOSES: dict[str, Purpose] = {
    r"\b(?:damage|dmg)\b": "damage",
    r"\bheal(?:ing|s)?\b|\bhit di(?:c?e)\b": "healing",
    r"\bdeath sav": "death save",
    r"\bsav(?:e|es|ing)\b|\bconcentration\b": "save",
    r"\b(?:attacks?|atk|to hit)\b": "attack",
    r"\binit(?:iative)?\b": "initiative",
    r"\b(?:check|skill|ability|test|tools?|strength|dexterity|constitution|intelligence|wisdom"
    r"|charisma|acrobatics|animal|arcana|athletics|deception|history|insight|intimidation"
    r"|investigation|medicine|nature|perception|performance|persuasion|religion|sleight"
    r"|stealth|survival)\b": "check",
}
_SPELLINGS = sorted({word for each in _PURPOSES for word in re.findall(r"(?<!\\)[a-z]{6,}", each)})
_RESULTS: dict[str, Result] = {
    "crit|critical|(?:crit|critical) (?:hit|success)": "critical success",
    "fumble|(?:crit|critical) (?:miss|fail|failure)": "critical failure",
    "hit|success|succeeded|pass|passed|saved|yes|y|true": "success",
    "miss|missed|fail|failed|failure|no|n|false": "failure",
}
# Anything longer is a remark, and not a name.
_NAME_WORDS, _NAME_CHARACTERS = 4, 40


def number_in(cell: str) -> int | None:
    if (number := whole_number(cell)) is not None or not cell:
        return number
    text = re.sub(r"^([-+]) |,0{1,2}$", r"\1", plain(cell).replace("–", "-"))
    # Some formats write -2 as (2) or as 2-.
    return whole_number(re.sub(r"^\(([0-9]+)\)$|^([0-9]+)-$", r"-\1\2", text))


def named_face(cell: str) -> int | None:
    """20, of "Nat20"."""
    found = _NAMED_FACE.fullmatch(cell)
    return int(found[1]) if found else None


def is_blank(cell: str) -> bool:
    return not cell or cell in DASHES


def _lowered(cell: str) -> str:
    """Full-width letters too, as some keyboards type them."""
    return unicodedata.normalize("NFKC", cell).casefold()


def is_unknown(cell: str) -> bool:
    return is_blank(cell) or _lowered(cell) in _UNKNOWN


def is_marked(cell: str) -> bool:
    return _lowered(cell) not in _NO


def folded(name: str) -> str:
    """The same for the ways in which one name gets typed."""
    return _lowered(name).replace("’", "'").removesuffix(".")


def name_in(cell: str) -> str | None:
    is_short = len(cell) <= _NAME_CHARACTERS and cell.count(" ") < _NAME_WORDS
    return cell if is_short and not is_unknown(cell) else None


@lru_cache(maxsize=1_000)
def purpose_in(cell: str) -> Purpose:
    words = re.findall("[a-z]+", _lowered(cell[:_NAME_CHARACTERS]))
    corrected = (get_close_matches(word, _SPELLINGS, n=1, cutoff=0.83) or [word] for word in words)
    for text in (" ".join(words), " ".join(word for (word,) in corrected)):
        for pattern, purpose in _PURPOSES.items():
            if re.search(pattern, text):
                return purpose
    return "other"


def result_in(cell: str) -> Result | None:
    word = _lowered(cell).rstrip("!")
    return next((result for words, result in _RESULTS.items() if re.fullmatch(words, word)), None)


def is_harm(kind: str) -> bool:
    """Whether a roll of this kind is of damage or healing, and so not made with the usual die."""
    return purpose_in(kind) in ("damage", "healing")
