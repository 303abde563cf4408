"""Makes rolls of a character sheet's card, whether it was read from the data or the markup."""

import re
from typing import Literal, NamedTuple

from attrs import define, evolve, field

from engine.records.roll20.throws import Throw
from events.kinds.records import Purpose, RollSeen

# The templates of Roll20's own sheet for fifth edition. Only in these is the title known to be
# filled in by the sheet; in others, it may be talk.
_ATTACKS = frozenset({"atk", "atkdmg", "npcatk", "npcaction", "npcfullatk"})
_CHECKS = frozenset({"simple", "simple3d", "skill", "npc"})
DAMAGES = frozenset({"dmg", "npcdmg"})
KNOWN = _ATTACKS | _CHECKS | DAMAGES

_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_TRANSLATION = re.compile(r"\^\{([\w-]+?)(?::?-u)?\}")
_BONUS = re.compile(r"\((?:[-+0-9. ]|D[0-9]|\$\[\[[0-9]+\]\])*\)$")
_LONGEST_TITLE = 500


class Harm(NamedTuple):
    throw: Throw
    # Such as "Piercing" or "Healing".
    kind: str


@define
class Card:
    template: str
    title: str = ""
    # What an NPC's card says it is, such as "Save".
    kind: str = ""
    # The roll, and the second one for advantage. `counted` is the place of the one that counted.
    tries: list[Throw] = field(factory=list)
    counted: int | None = None
    harms: list[Harm] = field(factory=list)
    is_critical: bool = False
    others: list[Throw] = field(factory=list)

    def choose(self, way: Literal["normal", "advantage", "disadvantage"]) -> None:
        totals = [throw.total for throw in self.tries if throw.total is not None]
        if way == "normal":
            self.counted = 0
        elif len(totals) == len(self.tries) > 0:
            self.counted = totals.index(max(totals) if way == "advantage" else min(totals))

    def rolls(self, actor: str) -> list[RollSeen]:
        label = _label(self.title, self.template)
        rolls = [self._tried(actor, label)] if self.tries else []
        for throw, kind in self.harms:
            if throw.dice or throw.total:
                purpose: Purpose = "healing" if "heal" in kind.lower() else "damage"
                # Temporary hit points are rolled where damage is.
                purpose = "other" if "temp" in kind.lower() else purpose
                is_critical = self.is_critical and purpose == "damage"
                rolls.append(evolve(throw.seen(actor, purpose, label), critical=is_critical))
        return rolls + [throw.seen(actor) for throw in self.others if throw.dice]

    def _tried(self, actor: str, label: str | None) -> RollSeen:
        counted = 0 if len(self.tries) == 1 else self.counted
        throw = self.tries[counted or 0]
        roll = throw.seen(actor, self._purpose(label or ""), label)
        if counted is None:
            dice = [evolve(die, kept=die.kept and None) for each in self.tries for die in each.dice]
            return evolve(roll, dice=tuple(dice), amount=None)
        dice = [
            die if place == counted else evolve(die, kept=False)
            for place, each in enumerate(self.tries)
            for die in each.dice
        ]
        is_critical = roll.purpose == "attack" and throw.is_critical
        return evolve(roll, dice=tuple(dice), critical=is_critical)

    def _purpose(self, label: str) -> Purpose:
        if self.template in _ATTACKS:
            return "attack"
        words = f"{label} {self.kind}".lower()
        if "hit di" in words:
            return "healing"
        if re.search(r"\bsav(?:e|ing)\b", words):
            return "death save" if "death" in words else "save"
        if re.search(r"\binit(?:iative)?\b", words):
            return "initiative"
        return "check" if self.tries[0].has_d20 else "other"


def _label(title: str, template: str) -> str | None:
    """The same for the data's "^{wisdom-save-u}" as for the markup's "WISDOM SAVE (2)"."""
    if template not in KNOWN or len(title) > _LONGEST_TITLE:
        return None
    text = _LINK.sub(r"\1", title)
    text = _TRANSLATION.sub(lambda key: re.sub("[-_]", " ", key[1]).upper(), text)
    text = _BONUS.sub("", " ".join(text.split())).strip()
    if text.isupper() and template in _CHECKS:
        text = text.title()
    return "Initiative" if text == "Init" else text or None
