"""Reads one block: its head, and then each entry by whichever reader knows its form."""

import re

from engine.games.fifth.statblocks.attacks import read_attack
from engine.games.fifth.statblocks.blocks import Block
from engine.games.fifth.statblocks.dice import wrong_averages
from engine.games.fifth.statblocks.draft import Draft, Sentence
from engine.games.fifth.statblocks.head import read_head
from engine.games.fifth.statblocks.idle import read_idle, sounds_like_a_rule
from engine.games.fifth.statblocks.manoeuvres import read_manoeuvre
from engine.games.fifth.statblocks.multiattack import read_multiattack
from engine.games.fifth.statblocks.own_traits import read_own_trait
from engine.games.fifth.statblocks.passages import OTHER_TEXT, Passage
from engine.games.fifth.statblocks.saves import read_save
from engine.games.fifth.statblocks.spells import read_casting, read_spell_lists
from engine.games.fifth.statblocks.traits import read_trait
from engine.games.fifth.statblocks.usage import is_legendary, limits, timed
from engine.games.fifth.statblocks.words import plain_name
from engine.scenario.contents import Contents

_ACTIONS = ("actions", "bonus actions", "legendary actions")
_LEGENDARY_USES = re.compile(r"legendary action uses: ([1-9])|can take ([1-9]) legendary actions")
_ABOUT_THEM = re.compile(r"legendary action|expend|^[1-9](?: \([1-9] in lair\))?$")
_SUBJECT = re.compile(
    r"[Tt]he ([a-z-]{1,20}) (?:makes (?:one|two|three|four)|casts|exhales|moved) "
)


def read_creature(block: Block, name: str, library: Contents) -> Draft:
    draft = Draft(name, block.name.number, library)
    read_head(draft, block)
    draft.nouns = [*_nouns(block, name), draft.sheet.get("type", "monster")]
    for line in block.skipped:
        draft.doubt(line.number, f"Skipped, as a page's header, footer or number: {line.text}")
    for passage in (*block.fields, *block.entries):
        for offset, text in wrong_averages(passage.text):
            draft.doubt(passage.line_at(offset), text)
    for entry in sorted(block.entries, key=_turn):
        if entry.section == OTHER_TEXT and not sounds_like_a_rule(entry.text):
            draft.doubt(entry.line, f"Passed over, as no part of it: {entry.text}")
        elif plain_name(entry.name) == "multiattack" and entry.text:
            read_multiattack(draft, entry, [plain_name(each.name) for each in block.entries])
        elif not _entry(draft, entry):
            draft.miss_entry(entry)
    if any(map(is_legendary, draft.abilities.values())):
        draft.sheet.setdefault("legendary_uses", 3)
        draft.add("traits", "legendary actions")
    draft.remarks = sorted(dict.fromkeys(draft.remarks), key=lambda each: each.line)
    return draft


def _nouns(block: Block, name: str) -> list[str]:
    """Any part of its name, and whoever makes its attacks or casts its spells."""
    words = plain_name(name).split()
    runs = (" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    doers = (found[1] for each in block.entries if (found := _SUBJECT.search(each.text)))
    others = ("target", "creature", "the", "of", "a", "end", "start", "attack", "save", "grapple")
    return [each for each in dict.fromkeys([*runs, *doers]) if each not in others]


def _turn(entry: Passage) -> int:
    """What names another entry, or borrows its numbers, is read after it."""
    name = plain_name(entry.name)
    if "spellcasting" in name:
        return 1
    if name == "multiattack":
        return 4
    return {"actions": 0, "legendary actions": 3}.get(entry.section, 2)


def _entry(draft: Draft, entry: Passage) -> bool:
    if entry.section == "legendary actions" and _legendary_uses(draft, entry):
        return True
    if not plain_name(entry.name) or entry.section not in (*_ACTIONS, "traits", "reactions"):
        return False
    if read_trait(draft, entry):
        return True
    remarks, traits = len(draft.remarks), dict(draft.traits)
    if _ability(draft, entry, draft.sentences(entry)):
        return True
    draft.remarks, draft.traits = draft.remarks[:remarks], traits
    return read_idle(draft, entry)


def _legendary_uses(draft: Draft, entry: Passage) -> bool:
    if not (found := _LEGENDARY_USES.search(f"{entry.name}: {entry.text}".lower())):
        return False
    draft.sheet["legendary_uses"] = int(found[1] or found[2])
    for sentence in draft.sentences(entry):
        if not _ABOUT_THEM.search(sentence.text):
            draft.miss("text among its legendary actions", sentence.line, sentence.printed)
    return True


def _ability(draft: Draft, entry: Passage, sentences: list[Sentence]) -> bool:
    keys = limits(draft, entry, sentences)
    if not sentences:
        return False
    if read_spell_lists(draft, entry, keys) or read_casting(draft, entry, sentences, keys):
        return True
    legendary, name = entry.section == "legendary actions", plain_name(entry.name)
    name = draft.free_name(name, f"legendary {name}" if legendary else name)
    if entry.section not in _ACTIONS:
        is_trait = entry.section == "traits"
        unread = read_own_trait(draft, name, sentences, keys) if is_trait else None
    else:
        if read := read_attack(draft, name, sentences) or read_save(draft, name, sentences):
            abilities, unread = {name: read[0]}, read[1]
        else:
            abilities = read_manoeuvre(draft, name, sentences[0].text, legendary=legendary)
            unread = sentences[1:] if abilities else None
        for each, ability in abilities.items():
            draft.abilities[draft.free_name(each) if each != name else name] = timed(
                ability | keys, entry.section
            )
    for sentence in unread or ():
        draft.miss(f"{name}: rider", sentence.line, sentence.printed)
    return unread is not None
