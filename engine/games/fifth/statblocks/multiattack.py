"""Multiattack, as a sheet's `routines`."""

import re

from engine.effects.routines import MOST_USES
from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.manoeuvres import own_name
from engine.games.fifth.statblocks.passages import Passage
from engine.games.fifth.statblocks.words import COUNT, COUNTS, listed, plain_name

# How many uses, and the names among which each is chosen.
Part = tuple[int, list[str]]
_MOST_ROUTINES = 8
_NEXT_PART = rf"(?:,? and |, |,? then )(?:it )?(?=(?:{COUNT}|uses|can use|makes) )"
_NEXT_ROUTINE = rf",? or (?:it |SELF )?(?=(?:makes|uses) |{COUNT} )"
_SUBJECT = r"(?:or |alternatively, )?(?:SELF|it) (?P<then>then )?"
_PARTS = [
    rf"(?P<count>{COUNT}) (?:other )?attacks?,? using (?P<names>.+) in any combination",
    rf"(?P<count>{COUNT})(?: melee| ranged| weapon)?(?: attacks?)? with (?P<names>.+)",
    rf"(?P<count>{COUNT}) (?:(?P<names>.+) )?attacks?",
    rf"(?P<count>{COUNT}) to (?P<names>.+)",
    r"(?:uses|use) (?:either )?(?P<names>.+?)(?: (?P<count>twice))?(?: if available)?",
]


def read_multiattack(draft: Draft, entry: Passage, others: list[str]) -> None:
    """`others` names its entries, which may be in a routine though they are not played."""
    routines: list[list[Part]] = []
    others = [*others, *draft.missing, *draft.sheet.get("about", {}).get("no_bearing", [])]
    if entry.note:
        draft.miss(f"multiattack: {plain_name(entry.note)}", entry.line, f"({entry.note})")
    for sentence in draft.sentences(entry):
        text = sentence.text
        # So that "tooth and nail" is not taken for two names.
        for name in (each for each in others if " and " in each or " or " in each):
            text = text.replace(name, name.replace(" ", "\N{NO-BREAK SPACE}"))
        read = _sentence(text, routines)
        names = [name for routine in read or [] for _, names in routine for name in names]
        if read is None or not all(_word(draft, each) or each in others for each in names):
            draft.miss("multiattack", sentence.line, sentence.printed)
        else:
            routines = read
    for routine in routines:
        parts = []
        for count, names in routine:
            words = [_word(draft, name) for name in names]
            for name in (name for name, word in zip(names, words, strict=True) if not word):
                if name not in draft.sheet.get("about", {}).get("no_bearing", []):
                    draft.miss(f"multiattack: {name}", entry.line, f"Multiattack's use of {name}.")
            if any(words):
                parts.append((count, " or ".join(dict.fromkeys(filter(None, words)))))
        uses = sum(count for count, _ in parts)
        whole = len(parts) == len(routine) or "routines" not in draft.sheet
        if uses > MOST_USES:
            draft.miss("multiattack", entry.line, entry.text)
        elif uses > 1 and whole:
            draft.add("routines", " + ".join(f"{n} {w}" if n > 1 else w for n, w in parts))


def _word(draft: Draft, name: str) -> str | None:
    likes = [each.get("like") for each in draft.abilities.values()]
    if name == "spellcasting":
        return "spell" if draft.casts else None
    if name == "weapon" or (name in ("melee", "ranged") and name in likes):
        return name if {"melee", "ranged"} & set(likes) else None
    return own_name(draft, name)


def _sentence(text: str, before: list[list[Part]]) -> list[list[Part]] | None:
    """All the routines, once it is read."""
    text = re.sub(r"\([ab]\) |(?:spellcasting to cast )| \(level [1-9] version\)", "", text)
    swap = (
        rf"{_SUBJECT}can replace (?P<count>{COUNT}|any) (?:of (?:the|these|those|its) )?attacks? "
    )
    if found := re.fullmatch(swap + r"with (?:a use of |an? |one )?(?P<new>.+?)(?: attack)?", text):
        return _replaced(before, found["count"], _names(found["new"]))
    if not (found := re.fullmatch(rf"{_SUBJECT}(?P<rest>.+)", text)):
        return None
    routines = [_routine(each) for each in re.split(_NEXT_ROUTINE, found["rest"])]
    if not all(routines):
        return None
    if found["then"] and len(before) == 1:
        return [[*before[0], *each] for each in routines]
    if len(before) + len(routines) > _MOST_ROUTINES:
        return None
    return None if before and not text.startswith(("or ", "alternatively")) else before + routines


def _routine(text: str) -> list[Part]:
    """Empty if it cannot be read."""
    total = re.match(
        rf"(?:can make|makes) ({COUNT}) (?:melee |ranged )?attacks ?[:,\u2014] ?(?={COUNT} )", text
    )
    parts = []
    for each in re.split(_NEXT_PART, text[total.end() :] if total else text):
        each = re.sub(r"^(?:can )?(?:makes? )?", "", each)
        found = next(filter(None, (re.fullmatch(pattern, each) for pattern in _PARTS)), None)
        if not found:
            return []
        parts.append((COUNTS[found["count"] or "one"], _names(found["names"] or "weapon")))
    return [] if total and COUNTS[total[1]] != sum(count for count, _ in parts) else parts


def _names(text: str) -> list[str]:
    return [plain_name(re.sub(r"^(?:its|an?) | if available$", "", each)) for each in listed(text)]


def _replaced(before: list[list[Part]], count: str, new: list[str]) -> list[list[Part]] | None:
    if len(before) != 1 or len(before[0]) != 1:
        return None
    [[(uses, names)]] = before
    if count == "any":
        return [[(uses, [*names, *new])]]
    left = [(uses - COUNTS[count], names)] if uses > COUNTS[count] else []
    return [*before, [*left, (1, new)]]
