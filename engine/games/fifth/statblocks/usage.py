"""What an entry costs: its section, and the note after its name."""

import re

from engine.games.fifth.statblocks.conditions import all_of
from engine.games.fifth.statblocks.draft import Draft, Sentence
from engine.games.fifth.statblocks.passages import Passage
from engine.games.fifth.statblocks.words import plain_name
from engine.scenario.entries import Table

_ONCE = (
    "(?:failure or success: )?SELF can't take this action again until the start of its next turn"
)


def limits(draft: Draft, entry: Passage, sentences: list[Sentence]) -> Table:
    """Takes out of `sentences` the one that limits it to once a round."""
    keys: Table = {}
    for part in filter(None, re.split(r"[;,] (?!or )", entry.note.lower())):
        if found := re.fullmatch(r"recharge ([2-6])(?: ?[-\u2014] ?6)?", part):
            keys["recharge"] = f"1d6 >= {found[1]}"
        elif found := re.fullmatch(r"([1-9]) ?/ ?day(?:, or [1-9]/day in lair)?", part):
            keys |= {"uses": int(found[1]), "per": "long_rest"}
        elif re.fullmatch(r"1 ?/ ?turn", part):
            keys |= {"uses": 1, "per": "turn"}
        elif found := re.fullmatch(r"recharges? after a (short or )?long rest", part):
            keys |= {"uses": 1, "per": "short_rest" if found[1] else "long_rest"}
        elif found := re.fullmatch(r"(?:costs )?([2-5]) actions", part):
            # The trait "legendary actions" pays for the first.
            keys["spend"] = {"legendary_uses": int(found[1]) - 1}
        elif part != "psionics":
            draft.miss(
                f"{plain_name(entry.name)}: {plain_name(part)}", entry.line, f"({entry.note})"
            )
    if sentences and "uses" not in keys and re.fullmatch(_ONCE, sentences[-1].text):
        sentences.pop()
        keys |= {"uses": 1, "per": "turn"}
    return keys


def is_legendary(ability: Table) -> bool:
    return "legendary" in (ability.get("like"), *ability.get("tags", []))


def timed(ability: Table, section: str) -> Table:
    if section == "bonus actions":
        return ability | {"actions": 0, "spend": ability.get("spend", {}) | {"bonus": 1}}
    if section != "legendary actions":
        return ability
    if not ability.keys() & {"like", "when"}:
        return {"like": "legendary"} | ability
    tags = [*ability.get("tags", []), "legendary"]
    return ability | {"tags": tags, "when": all_of("not me.has_turn", ability.get("when"))}
