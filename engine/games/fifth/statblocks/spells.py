"""Spellcasting: lists of spells, and entries that cast one. Each is `like` the library's spell."""

import re
from fractions import Fraction
from functools import reduce

from engine.games.fifth.listing import SPELL_PATTERNS
from engine.games.fifth.statblocks.draft import Draft, Sentence
from engine.games.fifth.statblocks.known import no_bearing
from engine.games.fifth.statblocks.passages import SPELL_LIST, Passage
from engine.games.fifth.statblocks.usage import timed
from engine.games.fifth.statblocks.words import STAT, plain_name
from engine.scenario.entries import Table, laid_over

_HIGHEST_SLOT = 5
_MOST_SPELLS = 100
_SPELL = re.compile(r"(?:or |and )?([^,()]{1,60})(?:\(([^()]{1,300})\))?")
_CASTS = re.compile(
    r"SELF (?:uses spellcasting to cast|casts|can innately cast) "
    r"(?:the )?(?P<spells>.+?)(?: spell)?"
    r"(?P<self> on itself)?(?: in response to (?:the|that) spell's trigger)?"
    r"(?:,? requiring no \w+ components)?(?:,?(?: and)? using "
    rf"(?:the same spellcasting ability as spellcasting"
    rf"|{STAT} as (?:the|its) spell-?casting ability))?"
    r"(?: \(spell save dc [^()]{1,50}\))?"
)
_INTRODUCTION = re.compile(
    r"(?:SELF|it) (?:casts one of|can (?:innately )?cast|has|knows) "
    r"the following (?:\w+ )?spells\b.*"
    r"|SELF is an? [0-9]{1,2}\w\w[- ]level spellcaster"
    rf"|(?:SELF's|its) (?:innate )?spellcasting ability is {STAT}(?: \([^()]*\))?"
)


def read_spell_lists(draft: Draft, entry: Passage, limits: Table) -> bool:
    text = entry.text.lower()
    if not (lists := list(SPELL_LIST.finditer(text))) or limits or text.count(",") > _MOST_SPELLS:
        return False
    _numbers(draft, entry)
    for sentence in draft.sentences(entry, lists[0].start()):
        if not _INTRODUCTION.fullmatch(sentence.text):
            draft.miss(plain_name(entry.name), sentence.line, sentence.printed)
    for found, end in zip(lists, [*(each.start() for each in lists[1:]), len(text)], strict=True):
        keys: Table = {"uses": int(found[2]), "per": "long_rest"} if found[2] else {}
        slot = int(found[3] or 0)
        if 0 < slot <= _HIGHEST_SLOT:
            draft.sheet[f"slot_{slot}"] = int(found[4])
        names = text[found.end() : end].rstrip(". ")
        spells = _playable(draft, names, entry.line_at(found.start()))
        if slot > _HIGHEST_SLOT:
            keys = _shared(draft, f"spells of level {slot}", int(found[4])) if spells else {}
        elif found[2] and "each" not in found[1] and len(spells) > 1:
            keys = _shared(draft, f"spells {found[2]} a day", int(found[2]))
        by_slot = 0 < slot <= _HIGHEST_SLOT
        for spell, level, aim in spells:
            _add(draft, [spell], spell, level, keys | aim, entry.section, slots=by_slot)
    return True


def read_casting(draft: Draft, entry: Passage, sentences: list[Sentence], limits: Table) -> bool:
    sentence, *rest = sentences
    if not (found := _CASTS.fullmatch(sentence.text)):
        return False
    names = re.sub(r",? or ", ", ", found["spells"])
    # Anything longer is more than a list of names.
    if any(len(each[1].split()) > 5 for each in _SPELL.finditer(names)):
        return False
    _numbers(draft, entry)
    name, spells = plain_name(entry.name), _playable(draft, names, sentence.line)
    if len(spells) > 1 and limits:
        if limits.get("per") != "long_rest" or len(limits) > 2:
            return False
        limits = _shared(draft, name, limits["uses"])
    for spell, level, aim in spells:
        own = entry.section == "legendary actions" and len(spells) == 1
        keys = limits | ({"targets": "self"} if found["self"] else aim)
        _add(
            draft, [name] if own else [spell, f"{name} {spell}"], spell, level, keys, entry.section
        )
    for each in rest:
        if not _INTRODUCTION.fullmatch(each.text):
            draft.miss(f"{name}: rider", each.line, each.printed)
    return True


def _numbers(draft: Draft, entry: Passage) -> None:
    skills, text = draft.sheet["skills"], entry.text.lower()
    stat = re.search(rf"({STAT}) as (?:the|its) spell|ability is ({STAT})", text)
    dc = re.search(r"save dc ([0-9]{1,2})\b", text)
    attack = re.search(r"\+([0-9]{1,2}) to hit with spell", text)
    if level := re.search(r"\b([0-9]{1,2})\w\w[- ]level spellcaster", text):
        draft.sheet["level"] = max(int(level[1]), 1)
    if stat and "spell_modifier" not in skills:
        modifier = skills["spell_modifier"] = draft.sheet["stats"][stat[1] or stat[2]]
        skills["spell_dc"] = int(dc[1]) if dc else 8 + modifier + skills["proficiency"]
        skills["spell_attack"] = int(attack[1]) if attack else skills["spell_dc"] - 8
    elif dc and "spell_dc" not in skills:
        modifier = int(dc[1]) - 8 - skills["proficiency"]
        skills |= {"spell_modifier": modifier, "spell_dc": int(dc[1])}
        skills["spell_attack"] = int(attack[1]) if attack else int(dc[1]) - 8
    elif dc and not draft.skill("spell_dc", int(dc[1])):
        draft.miss("a second spell save dc", entry.line, f"Its spell save DC of {dc[1]}.")


def _playable(draft: Draft, names: str, line: int) -> list[tuple[str, int | None, Table]]:
    """Each with the level at which it is cast, if given, and any more keys. Others are noted."""
    spells = []
    for found in _SPELL.finditer(re.sub(r", ", ",", names)):
        name, note = plain_name(found[1].replace("/", " "))[:40].strip(), found[2] or ""
        level = re.fullmatch(r"level ([1-9]) version|(?:as an? )?([1-9])\w\w[- ]level.{0,8}", note)
        if not name:
            continue
        # A hyphen may be left over from the end of a line.
        name = mended if _spell(draft, mended := name.replace("-", "")) else name
        if name in no_bearing("spells") or "included in ac" in note:
            draft.no_bearing(name)
        elif _spell(draft, name) is None:
            draft.miss(name, line, f"The spell {found[0].strip()}.")
        else:
            aim = {"targets": "self"} if note == "self only" else {}
            spells.append((name, int(level[1] or level[2]) if level else None, aim))
            if note and not level and not aim:
                draft.miss(f"{name}: {plain_name(note)[:40].strip()}", line, found[0])
    return spells


def _spell(draft: Draft, name: str) -> tuple[str, Table] | None:
    """Its table, and its entry with all that it inherits. Its `like` is its kind of spell."""
    for table in ("ability", "trait"):
        line = draft.library.line(table, name) if name in draft.library.names(table) else []
        patterns = [each["like"] for each in line if each.get("like") in SPELL_PATTERNS]
        if patterns and not line[0].get("pattern"):
            return table, reduce(laid_over, reversed(line)) | {"like": patterns[0]}
    return None


def _shared(draft: Draft, name: str, uses: int) -> Table:
    """One count of uses for several spells."""
    resource = re.sub(r"[^a-z0-9]+", "_", f"{name} uses".replace("'", ""))[-40:].lstrip(
        "_0123456789"
    )
    resource = resource if "_" in resource else "shared_uses"
    draft.resources[resource] = {"resets": "long_rest"}
    draft.sheet[resource] = uses
    return {"spend": {resource: 1}}


def _add(
    draft: Draft,
    names: list[str],
    spell: str,
    level: int | None,
    keys: Table,
    section: str,
    *,
    slots: bool = False,
) -> None:
    table, source = _spell(draft, spell) or ("", {})
    own: Table = {"like": spell}
    if source["like"] == "cantrip":
        cr = Fraction(draft.sheet.get("about", {}).get("cr", 1))
        draft.sheet.setdefault("level", max(int(cr), 1))
    else:
        own["like"] += f" {level}" if level and level != source["with"].get("slot") else ""
        own |= {} if slots else {"with": {"slots": 0}}
    own |= keys
    if "spell_dc" not in draft.sheet["skills"]:
        _guess_numbers(draft)
    if table == "trait":
        kept = {key: value for key, value in own.items() if key not in ("recharge", "targets")}
        draft.traits[draft.free_name(*names)] = kept | ({"per": "session"} if "per" in own else {})
        return
    if section == "legendary actions" and "when" in source:
        own["when"] = source["when"]
    if source.get("actions") != 0 or section == "legendary actions":
        own = timed(own, section)
    draft.abilities[draft.free_name(*names)] = own
    draft.casts = True


def _guess_numbers(draft: Draft) -> None:
    skills, stats = draft.sheet["skills"], draft.sheet["stats"]
    modifier = max(stats["intelligence"], stats["wisdom"], stats["charisma"])
    bonus = modifier + skills["proficiency"]
    skills |= {"spell_modifier": modifier, "spell_dc": 8 + bonus, "spell_attack": bonus}
    draft.doubt(draft.line, f"It has no spell save DC, so it is given {8 + bonus}.")
