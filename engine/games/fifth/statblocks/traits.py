"""Traits and reactions, which are known by their names."""

import re

from engine.games.fifth.statblocks.blocks import Passage
from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.known import known
from engine.games.fifth.statblocks.words import plain_name


def read_trait(draft: Draft, entry: Passage) -> bool:
    name = plain_name(entry.name)
    if name == "regeneration" and "Acid or Fire" in entry.text and "dies only" in entry.text:
        draft.add("tags", "deathless")
        draft.add("traits", "troll regeneration " + re.findall("[0-9]+", entry.text)[0])
        return True
    source = known("trait", name)
    if source is None:
        return False
    if name in ("regeneration", "parry", "legendary resistance"):
        number = re.search(r"[0-9]{1,3}", f"{entry.note} {entry.text}")
        if (
            not number
            or "numbered" not in source
            or len(draft.sentences(entry)) > 1 + (name == "parry")
        ):
            return False
        name += f" {number[0]}"
    elif source["pattern"] or "with" in source or re.search(r"[0-9]d[0-9]|DC [0-9]", entry.text):
        return False
    draft.add("traits", name)
    return True
