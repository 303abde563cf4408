"""Resistances, immunities and vulnerabilities."""

import re

from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.passages import Passage
from engine.games.fifth.statblocks.words import CONDITIONS, DAMAGE_TYPES, listed

_NOUNS = {"resist": "resistance", "immune": "immunity", "vulnerable": "vulnerability"}
_NONMAGICAL = re.compile(
    r"(?:(?:bludgeoning|piercing|slashing)(?:,? and |, | )){1,3}(?:damage )?"
    r"from non-?magical (?:attacks|weapons)(.*)"
)
# Nobody's weapons are of these, so the exception never arises.
_METAL = re.compile(
    r" (?:that aren't|not made with) "
    r"((?:silvered|adamantine)(?: or (?:silvered|adamantine))?)(?: weapons)?"
)


def read_defences(draft: Draft, field: Passage) -> None:
    known = (*DAMAGE_TYPES, *CONDITIONS) if field.name == "immune" else DAMAGE_TYPES
    unread = False
    for part in field.text.lower().replace("paralysed", "paralyzed").rstrip(".").split(";"):
        if found := _NONMAGICAL.search(part):
            _against_nonmagical(draft, field.name, found[0])
            if metal := _METAL.fullmatch(found[1]):
                draft.no_bearing(f"{metal[1]} weapons")
                draft.doubt(
                    field.line,
                    f"No weapon counts as {metal[1]}, so its {_NOUNS[field.name]} holds against "
                    "every nonmagical attack.",
                )
            part, unread = part[: found.start()], unread or bool(found[1] and not metal)
        items = [each.strip(" ,").removesuffix(" damage") for each in listed(part.strip())]
        # A limit at the end of a list, as "from stone weapons", may hold for all of the list.
        limited = " from " in part
        for item in items:
            if item in known and not limited:
                draft.add(field.name, item)
            elif item not in ("", "-", "\u2014", "none"):
                unread = True
    if unread:
        draft.miss(f"{_NOUNS[field.name]}: a special case", field.line, field.text)


def _against_nonmagical(draft: Draft, key: str, text: str) -> None:
    draft.traits[draft.free_name(f"nonmagical {_NOUNS[key]}")] = {
        "on": "taking damage",
        "when": '"attack" in ability.tags and "magical" not in ability.tags',
        "do": [{key: [each for each in DAMAGE_TYPES if each in text]}],
    }
