"""Traits and reactions that the library has. Both the name and the words must fit."""

import re

from attrs import frozen

from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.passages import Passage
from engine.games.fifth.statblocks.words import plain_name


@frozen
class Usual:
    # For each of its sentences, words that must be there. A group holds the trait's number.
    sentences: tuple[str, ...]
    # The numbers that it may have besides.
    numbers: tuple[str, ...] = ()
    entry: str = ""
    key: str = "traits"


_REGAINS = r"regains ([1-9][0-9]{0,2}) hit points at the start of (?:each of )?its turns?"
_UNTIL_BURNT = (
    _REGAINS + "$",
    r"takes (?:acid or fire|fire or acid) damage, this trait doesn't function",
    r"dies only if it starts its turn with 0 hit points and doesn't regenerate$",
)
_PARRIES = r"adds ([1-9]) to its ac against (?:one melee attack that would hit it$|that attack)"
_NO_OPPORTUNITY = r"doesn't provoke (?:an )?opportunity attacks? when it (?:flies|moves) out of"
_EVADES = r"dexterity saving throw.{0,80}takes no damage if it succeeds"
_BLOODIED = r"^while bloodied, SELF has advantage on "
_USUAL = {
    "magic resistance": [Usual((r"advantage on saving throws against spells[a-z ]{0,30}$",))],
    "pack tactics": [Usual((r"advantage on .{0,20}attack.{0,80}all(?:y|ies).{0,20} 5 f",), ("5",))],
    "legendary resistance": [Usual((r"fails a saving throw, it can choose to succeed instead$",))],
    "flyby": [Usual((_NO_OPPORTUNITY,))],
    "agile": [Usual((_NO_OPPORTUNITY,))],
    "swarm": [Usual(("can occupy another creature's space", "can't regain hit points"))],
    "undead fortitude": [
        Usual((r"constitution saving throw.{0,70}radiant.{0,30}critical", "to 1 hit"), tuple("015"))
    ],
    "regeneration": [
        Usual((_REGAINS + r"(?: if it has at least 1 hit point)?$",), ("1",)),
        Usual(_UNTIL_BURNT, ("0",), "troll regeneration"),
    ],
    "parry": [
        Usual((_PARRIES,)),
        Usual((_PARRIES, r"^to do so, SELF must see the attacker")),
        Usual((r"^trigger: SELF is hit by a melee attack", _PARRIES)),
    ],
    "evasion": [Usual((_EVADES,)), Usual((_EVADES, r"incapacitated"))],
    "uncanny dodge": [
        Usual((r"halves the damage.{0,30} from an attack",)),
        Usual((r"halves the damage.{0,30} from an attack", r"see the attacker$")),
    ],
    "blood frenzy": [Usual((r"advantage on .{0,60}doesn't have all its hit points$",))],
    "bloodied fury": [Usual((_BLOODIED + "attack rolls$",))],
    "bloodied frenzy": [Usual((_BLOODIED + "attack rolls and saving throws$",))],
    "web walker": [Usual((r"ignores movement restrictions caused by web",))],
    **{
        f"{kind} absorption": [
            Usual((rf"subjected to {kind} damage, it.{{0,40}}regains a number",))
        ]
        for kind in ("acid", "fire", "lightning")
    },
    "nimble escape": [Usual((r"the disengage or hide action",), key="abilities")],
    "cunning action": [Usual((r"the dash, disengage,? or hide action",), key="abilities")],
    "aggressive": [
        Usual(
            (r"up to its speed towards? (?:a hostile|an enemy)",), entry="charge", key="abilities"
        )
    ],
}


def read_trait(draft: Draft, entry: Passage) -> bool:
    name, sentences = plain_name(entry.name), [each.text for each in draft.sentences(entry)]
    daily = re.fullmatch(r"([1-9])/day(?:, or [1-9]/day in lair)?", entry.note.lower())
    if bool(entry.note) != (name == "legendary resistance") or (entry.note and not daily):
        return False
    for usual in _USUAL.get(name, []):
        if (numbers := _fits(usual, sentences)) is not None:
            numbers += [daily[1]] if daily else []
            numbers += [str(draft.sheet.get("speed", 6))] if name == "aggressive" else []
            draft.add(usual.key, " ".join([usual.entry or name, *numbers]))
            if usual.sentences == _UNTIL_BURNT:
                draft.add("tags", "deathless")
            return True
    return False


def _fits(usual: Usual, sentences: list[str]) -> list[str] | None:
    """Its number, if it has one."""
    found = [re.search(each, text) for each, text in zip(usual.sentences, sentences, strict=False)]
    if len(sentences) != len(usual.sentences) or not all(found):
        return None
    numbers = [number for each in found if each for number in each.groups()]
    strange = set(re.findall(r"[0-9]+", " ".join(sentences))) - {*numbers, *usual.numbers}
    return None if strange else numbers
