"""The vocabulary of stat blocks, mostly as parts of regular expressions over lower-case text."""

import re

STATS = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing"),
    *("poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
    *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned"),
    "unconscious",
)
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend"),
    *("giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
SIZES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
COUNTS = {
    **dict.fromkeys(("a", "an", "one", "once"), 1),
    "twice": 2,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    **{str(number): number for number in range(1, 9)},
}

STAT, DAMAGE_TYPE, CONDITION, CREATURE_TYPE, SIZE, COUNT = (
    f"(?:{'|'.join(words)})"
    for words in (STATS, DAMAGE_TYPES, CONDITIONS, CREATURE_TYPES, SIZES, COUNTS)
)
NUMBER = r"[0-9]{1,3}"
FEET = r"(?:feet|foot|ft\.?)"
# In a sentence that is ready for reading, the creature itself is written SELF.
TARGET = r"(?:the target|the creature|that target|that creature|a creature|a target|it)"
LIST_BREAK = r"(?:,? and |,? or |, )"


def squares(feet: str | int) -> int:
    return int(feet) // 5


def listed(text: str) -> list[str]:
    return [each for each in re.split(LIST_BREAK, text) if each]


def plain_name(text: str) -> str:
    """In lower case, and without the signs that mean something in a rule or a table log."""
    kept = re.sub(r"[^\w' -]", " ", text.lower().replace(".", ""))
    return " ".join(kept.split())
