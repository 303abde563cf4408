"""Entries that have no bearing on a fight, as it is played here."""

import re

from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.known import no_bearing
from engine.games.fifth.statblocks.passages import Passage
from engine.games.fifth.statblocks.words import plain_name

# Those of the 2014 rules that the library's list lacks.
_OLDER = re.compile(
    r"keen(?: (?:hearing|sight|smell|senses|vision|and)){1,4}|\w+ camouflage"
    r"|false appearance|devil's sight|echolocation|web sense|labyrinthine recall|rejuvenation"
    r"|undead nature|constructed nature|unusual nature|limited telepathy|blind senses|detect"
)
_FIGHTING = re.compile(
    r"[0-9]d[0-9]|\b(?:damage|attacks?|saves?|saving throws?|ac|armor class|reaction)\b"
)
_RULE = re.compile(
    r"[0-9]d[0-9]|\bdc [0-9]|[0-9] ?(?:/day|to hit|feet|ft\b|\w* ?damage)"
    r"|at will:|cantrips?\b.{0,12}:"
    r"|saving throw|advantage on|hit points|bonus action|\breaction\b"
)
_NOT_MODELLED = re.compile(
    r"sunlight|bright light|water|\bobjects?\b|structures|\b(?:days|hours|week)\b|\bhidden\b"
    r"|\bmount\b|same in each form|\bcoven\b|residence|hide action"
)


def sounds_like_a_rule(text: str) -> bool:
    """Rather than like a creature's lore."""
    return bool(_RULE.search(text.lower()))


def read_idle(draft: Draft, entry: Passage) -> bool:
    """A name is not enough, since homebrew may put anything under it."""
    name, text = plain_name(entry.name), entry.text.lower()
    if name in no_bearing("traits") or _OLDER.fullmatch(name):
        idle = not _FIGHTING.search(text) or bool(_NOT_MODELLED.search(text))
    else:
        idle = len(draft.sentences(entry)) == 1 and "(included in the attack" in text
    if idle:
        draft.no_bearing(name)
    return idle
