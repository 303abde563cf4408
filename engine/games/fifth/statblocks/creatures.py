"""Reads one block: its head, and then each entry by whichever reader knows its form."""

import re

from engine.games.fifth.statblocks.attacks import read_attack
from engine.games.fifth.statblocks.blocks import Block, Passage
from engine.games.fifth.statblocks.dice import wrong_averages
from engine.games.fifth.statblocks.draft import Draft, Sentence
from engine.games.fifth.statblocks.head import read_head
from engine.games.fifth.statblocks.known import no_bearing
from engine.games.fifth.statblocks.manoeuvres import read_manoeuvre
from engine.games.fifth.statblocks.multiattack import read_multiattack
from engine.games.fifth.statblocks.saves import read_save
from engine.games.fifth.statblocks.spells import read_casting, read_spell_lists
from engine.games.fifth.statblocks.traits import read_trait
from engine.games.fifth.statblocks.usage import limits, timed
from engine.games.fifth.statblocks.words import plain_name

_ACTIONS = ("actions", "bonus actions", "legendary actions")
_LEGENDARY = re.compile(r"legendary action uses: ([1-9])|can take ([1-9]) legendary actions")


def read_creature(block: Block) -> Draft:
    draft = Draft(plain_name(block.name.text), block.name.number)
    read_head(draft, block)
    words = draft.name.split()
    runs = (words[start:end] for end in range(len(words) + 1) for start in range(end))
    draft.nouns = [*map(" ".join, runs), draft.sheet.get("type", "monster"), *_subjects(block)]
    for passage in (*block.fields, *block.entries):
        for offset, text in wrong_averages(passage.text):
            draft.doubt(passage.line_at(offset), text)
    names = [plain_name(each.name) for each in block.entries]
    # What names another entry is read after it.
    for entry in sorted(block.entries, key=_turn):
        if plain_name(entry.name) == "multiattack" and not entry.note:
            read_multiattack(draft, entry, names + draft.missing + _idle(draft))
        elif not _entry(draft, entry):
            draft.miss_entry(entry)
    if any(each.section == "legendary actions" for each in block.entries):
        draft.sheet.setdefault("legendary_uses", 3)
        if any(
            "not me.has_turn" in str(a) or a.get("like") == "legendary"
            for a in draft.abilities.values()
        ):
            draft.add("traits", "legendary actions")
    draft.remarks = sorted(dict.fromkeys(draft.remarks), key=lambda each: each.line)
    return draft


def _idle(draft: Draft) -> list[str]:
    return list(draft.sheet.get("about", {}).get("no_bearing", []))


def _subjects(block: Block) -> list[str]:
    """Whoever makes attacks or casts spells in it must be the creature."""
    verbs = r"(?:makes (?:one|two|three|four)|casts|exhales|moved)"
    found = (re.search(rf"[Tt]he ([a-z-]{{1,20}}) {verbs} ", each.text) for each in block.entries)
    return [each[1] for each in found if each and each[1] not in ("target", "creature")]


def _turn(entry: Passage) -> int:
    name = plain_name(entry.name)
    return (
        2
        if name == "multiattack"
        else 0
        if entry.section == "actions" or "spellcasting" in name
        else 1
    )


def _entry(draft: Draft, entry: Passage) -> bool:
    name, sentences = plain_name(entry.name), draft.sentences(entry)
    if entry.section == "legendary actions" and (
        found := _LEGENDARY.search(f"{entry.name}: {entry.text}".lower())
    ):
        draft.sheet["legendary_uses"] = int(found[1] or found[2])
        return True
    if not name or not sentences or entry.section not in (*_ACTIONS, "traits", "reactions"):
        return False
    if entry.section not in _ACTIONS and read_trait(draft, entry):
        return True
    if name in ("nimble escape", "cunning action", "deathless agility"):
        draft.add("abilities", name)
        return True
    before = len(draft.remarks)
    if _ability(draft, entry, sentences):
        return True
    del draft.remarks[before:]
    if name in no_bearing("traits"):
        draft.no_bearing(name)
        return True
    return False


def _ability(draft: Draft, entry: Passage, sentences: list[Sentence]) -> bool:
    keys = limits(draft, entry, sentences)
    if not sentences:
        return False
    if read_spell_lists(draft, entry, keys):
        return True
    name, traits = draft.free_name(plain_name(entry.name)), dict(draft.traits)
    unread = sentences[1:]
    if not read_casting(draft, entry, sentences[0], keys):
        if entry.section not in _ACTIONS:
            return False
        if read := read_attack(draft, name, sentences) or read_save(draft, name, sentences):
            abilities, unread = {name: read[0]}, read[1]
        else:
            draft.traits, legendary = traits, entry.section == "legendary actions"
            abilities = read_manoeuvre(draft, name, sentences[0].text, legendary=legendary)
        if not abilities:
            return False
        for each, ability in abilities.items():
            draft.abilities[each] = timed(ability | keys, entry.section)
    for sentence in unread:
        draft.miss(f"{name}: rider", sentence.line, sentence.printed)
    return True
