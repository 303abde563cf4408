"""The headers, footers and page numbers that come along when text is copied from a book."""

import re

from engine.games.fifth.statblocks.passages import ATTACK, LABEL, SECTION, ends_sentence
from engine.games.fifth.statblocks.tidying import Line
from engine.games.fifth.statblocks.words import CONDITION, DAMAGE_TYPE, FEET, STAT

_PAGE = "[0-9]{1,4}"
_WORD = r"(?:[A-Z][A-Za-z'-]{0,30}[:,]?|of|the|and|to|in|for|[-&/\u2014\u00b7]|[0-9]\.[0-9.]{1,3})"
_TITLE = rf"(?=[A-Z]){_WORD}(?: {_WORD}){{0,9}}"
_UNMISTAKABLE = re.compile(
    rf"(?:{_PAGE} )?(?:{_TITLE} )?(?i:chapter|appendix|part) (?:[0-9]{{1,2}}|[IVX]{{1,5}}|[A-Z])"
    rf"[:.]?(?: {_WORD}){{0,9}}(?: {_PAGE})?"
    rf"|(?:{_TITLE} )?(?i:page|pg?\.) ?{_PAGE}(?: ?(?:of|/) ?{_PAGE})?"
    rf"|[-\u2014] ?{_PAGE} ?[-\u2014]"
    rf"|(?:{_PAGE} )?(?i:\u00a9|copyright\b|not for resale|https?://|www\.).{{0,200}}"
)
_NUMBERED = re.compile(rf"{_PAGE} (?:[-\u2014\u00b7] )?{_TITLE}|{_TITLE} {_PAGE}")
_OF_A_RULE = re.compile(
    rf"\b(?:dc|ac|hp|xp|pb|hit|str|dex|con|int|wis|cha|{STAT}|{CONDITION}|perception|level)\b"
    rf"|\b(?:actions?|uses|recharge|variant|phase)\b|^[0-9]+ {DAMAGE_TYPE}$",
    re.IGNORECASE,
)
_WANTS_A_NUMBER = re.compile(r"(?:\bDC|[:+]|\b(?:plus|takes?|taking|regains|reach|within))\Z")
_FOLLOWS_A_NUMBER = re.compile(rf"\([0-9]|(?:{FEET}|hit points?|minutes?|hours?)\b", re.IGNORECASE)


def is_of_the_page(line: Line) -> bool:
    """Whether it can be nothing else, wherever it stands."""
    return _is_plain(line) and bool(_UNMISTAKABLE.fullmatch(line.text))


def page_lines(lines: list[Line], head: int) -> list[Line]:
    """Those that their neighbours give away. `head` is how many of `lines` are a block's head."""
    found: list[Line] = []
    before = ""
    for place, line in enumerate(lines):
        after = lines[place + 1].text if place + 1 < len(lines) else ""
        if place < head:
            skipped = _interrupts_head(line.text, before)
        else:
            by_a_number = after.isdecimal() or lines[place - 1].text.isdecimal()
            skipped = _interrupts_entries(line.text, before, after, by_a_number=by_a_number)
        if skipped and _is_plain(line):
            found.append(line)
        else:
            before = line.text
    return found


def _is_plain(line: Line) -> bool:
    return not (line.heading or line.bold or line.after_frame)


def _interrupts_head(text: str, before: str) -> bool:
    if text.isdecimal():
        label = LABEL.match(before)
        return bool(label and label.lastgroup != "scores" and before[label.end() :])
    # Any other title with a number may be a field of someone's own, as "Morale 8".
    titled = _NUMBERED.fullmatch(text) and (text.isupper() or text[0].isdecimal())
    return bool(titled and not LABEL.match(text) and not _OF_A_RULE.search(text))


def _interrupts_entries(text: str, before: str, after: str, *, by_a_number: bool) -> bool:
    if text.isdecimal():
        wanted = _WANTS_A_NUMBER.search(before) and not after[:1].isdecimal()
        return ends_sentence(before) or not (wanted or _FOLLOWS_A_NUMBER.match(after))
    if SECTION.fullmatch(text) or _OF_A_RULE.search(text) or ATTACK.match(after):
        return False
    if _NUMBERED.fullmatch(text):
        return True
    if not re.fullmatch(_TITLE, text) or text.endswith((",", ":", "-")):
        return False
    return text.isupper() or (by_a_number and ends_sentence(before))
