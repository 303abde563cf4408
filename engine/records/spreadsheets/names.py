"""Tidies text as people type it, and matches it with the names that it stands for."""

import re
import unicodedata
from collections.abc import Iterable

from engine.records.spreadsheets.limits import MAX_CELL_LENGTH

# Control characters that are not white space, soft hyphens, direction marks and stray BOMs.
INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
# Two ways to tell a spreadsheet that a cell is text: '652 and ="652".
MARKED_AS_TEXT = re.compile(r"""['’](.*)|="([^"]*)\"""", re.DOTALL)


def tidy(text: str) -> str:
    """The text with accents composed, single plain spaces, and no blank lines around it."""
    if len(text) > MAX_CELL_LENGTH:
        return text  # It will be refused or ignored, and normalising it could take very long.
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text)).strip()
    if marked := MARKED_AS_TEXT.fullmatch(text):
        text = (marked[1] or marked[2] or "").strip()
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def quoted(text: str) -> str:
    """A user's text, short and safe enough to stand in a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def find_name(text: str, names: Iterable[str]) -> str | None:
    """The one name that `text` stands for, whatever its letter case, accent form and spacing.

    Where names differ only in such ways, the closer match wins, and a tie matches nothing.
    """
    choices = list(dict.fromkeys(names))
    if text in choices:
        return text
    for form in (tidy, _without_case, _without_spacing):
        wanted = form(text)
        if matches := [name for name in choices if form(name) == wanted]:
            return matches[0] if len(matches) == 1 else None
    return None


def _without_case(text: str) -> str:
    return unicodedata.normalize("NFKC", tidy(text)).casefold().replace("’", "'")


def _without_spacing(text: str) -> str:
    return re.sub(r"[\s_]", "", _without_case(text)).removesuffix(".")
