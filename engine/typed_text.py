"""Text as people type it: tidied, made safe to show, and matched with the names that it means."""

import re
import unicodedata
from collections.abc import Iterable

from events.errors import TurnwrightError, suggestion

# Longer text is refused or ignored, and normalising it could take very long.
_LONGEST_TIDIED = 2_000
# Control characters that are not white space, soft hyphens, direction marks and stray BOMs.
INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
# What a terminal would obey, and what reverses the text after it.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Two ways to tell a spreadsheet that a cell is text: '652 and ="652".
MARKED_AS_TEXT = re.compile(r"""['’](.*)|="([^"]*)\"""", re.DOTALL)


def tidy(text: str) -> str:
    """The text with accents composed, single plain spaces, and no blank lines around it."""
    if len(text) > _LONGEST_TIDIED:
        return text
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text)).strip()
    if marked := MARKED_AS_TEXT.fullmatch(text):
        text = (marked[1] or marked[2] or "").strip()
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def quoted(text: str) -> str:
    """A user's text, short and safe enough to stand in a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def harmless(text: str) -> str:
    """With each control character spelt out, so that it is safe to print."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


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


def known_name(text: str, names: Iterable[str], kind: str) -> str:
    """Accents may be left out, as long as only one name is then meant."""
    choices = list(names)
    if name := find_name(text, choices):
        return name
    alike = [name for name in choices if find_name(_bare(text), [_bare(name)])]
    if len(alike) != 1:
        raise TurnwrightError(f"there is no {kind} {quoted(text)}. {suggestion(text, choices)}")
    return alike[0]


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.replace("-", " "))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
