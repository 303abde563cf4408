"""What each heading that people give a column means."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from engine.records.spreadsheets.cell_text import PLAIN

Role = Literal[
    "who", "natural", "total", "modifier", "size", "type", "label", "session", "date", "time",
    "round", "target", "needs", "outcome", "damage", "critical", "secret", "dropped", "notes",
    "unclear",
]  # fmt: skip

# Of two columns with one role, the heading that stands earlier here is read. The words of a
# heading may come in any order. What an "unclear" column holds is told from its cells.
_HEADINGS: dict[Role, str] = {
    "who": "character, character name, char, char name, pc, pc name, hero, who, who rolled, actor, "
    "roller, rolled by, speaker, player character, character player name, name, player, "
    "player name, person, user, username",
    "natural": "natural, nat, natural roll, nat roll, natural result, natural d20, nat d20, "
    "natural die, d20, 1d20, d20 roll, d20 result, d20 face, d20 rolled, face, die face, "
    "dice face, raw, raw roll, raw d20, raw die, raw result, unmodified, unmodified roll, "
    "base roll, on die",
    "total": "total, roll total, total result, total rolled, final, final result, final roll, "
    "final total, final score, total score, sum, modified, modified roll, modified total, "
    "modified result, with modifier, total with modifier, total with modifiers",
    "modifier": "modifier, mod, bonus, modifiers, mods, roll modifier, total modifier, plus",
    "size": "die size, dice size, die type, dice type, sides, die sides, dice sides, faces, "
    "formula, dice formula, size, die used, dice used",
    "type": "type, roll type, kind, roll kind, check, check type, skill, skill check, category, "
    "purpose, action, ability, test, roll for, rolled for, what, what for",
    "label": "weapon, spell, weapon spell, using",
    "session": "session, episode, ep, evening, game, night, game night, session name, session id",
    "date": "date, session date, game date, date played, date time, datetime, timestamp, "
    "time stamp, day, when",
    "time": "time, clock",
    "round": "round",
    "target": "target, targets",
    "needs": "dc, ac, ac dc, target ac, target dc, difficulty, vs",
    "outcome": "outcome, hit, success, hit miss, success failure, success fail, pass fail",
    "damage": "damage, damage dealt, dmg, damage done, dmg dealt, total damage",
    "critical": "crit, critical, critical hit",
    "secret": "secret, hidden, private, blind, gm only, whisper, secret roll, is secret, "
    "behind screen, gm roll",
    "dropped": "dropped, discarded, disregarded",
    "notes": "notes, note, comment, comments, remarks, remark, description",
    "unclear": "die roll, dice roll, die result, dice result, die, dice, die rolled, dice rolled, "
    "roll, rolled, rolls, roll result, value, result, score",
}
_FILLERS = frozenset({"of", "the", "value", "number", "no", "num", "or", "and", "s"})
_REMINDER = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_DIE = re.compile(r"1?d([0-9]{1,3})")
_LONGEST_HEADING = 100
# Columns of a table log for `audit`, beside who acted and with which action.
_OF_TABLE_LOG = frozenset({"target", "targets", "using", "to", "dice", "hits"})


def _words(heading: str) -> frozenset[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:_LONGEST_HEADING].translate(PLAIN))
    words = frozenset(re.findall(r"[^\W_]+", spaced.casefold()))
    return words - _FILLERS or words


_MEANINGS = {
    _words(heading): (role, rank)
    for role, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}


def meaning_of(heading: str) -> tuple[Role, int] | None:
    """Its role, and its rank among the headings of that role."""
    heading = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING])
    for text in (heading, _REMINDER.sub("", heading), _DIE.sub("d20", heading.casefold())):
        # Without the split at capitals too, for a heading such as "dAmAgE".
        if meaning := _MEANINGS.get(_words(text)) or _MEANINGS.get(_words(text.casefold())):
            return meaning
    return None


def sides_in(heading: str) -> int | None:
    sizes = (found for word in _words(heading) if (found := _DIE.fullmatch(word)))
    return next((int(found[1]) for found in sizes if int(found[1])), None)


def roles_in(cells: Sequence[str]) -> set[Role]:
    return {meaning[0] for cell in cells if cell and (meaning := meaning_of(cell))}


def is_header(cells: Sequence[str]) -> bool:
    roles = roles_in(cells)
    return "who" in roles and not roles.isdisjoint({"natural", "total", "unclear"})


def is_table_log(cells: Sequence[str]) -> bool:
    names = {" ".join(sorted(_words(_REMINDER.sub("", cell)))) for cell in cells}
    if names.isdisjoint({"who", "actor"}) or names.isdisjoint({"action", "actions"}):
        return False
    if "natural" in roles_in(cells) or "roll" in names:
        return False
    return not names.isdisjoint(_OF_TABLE_LOG) or not is_header(cells)
