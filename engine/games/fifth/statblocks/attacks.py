"""An entry that opens with an attack roll."""

import re

from engine.games.fifth.statblocks.conditions import condition, size_at_most
from engine.games.fifth.statblocks.draft import Draft, Sentence, Table
from engine.games.fifth.statblocks.riders import Riders, finished
from engine.games.fifth.statblocks.words import FEET, NUMBER, SIZE, squares

_OPENING = re.compile(
    r"(?P<way>melee or ranged|melee|ranged)(?: (?P<means>weapon|spell))? attack(?: roll)?:? "
    r"(?P<bonus>[-+] ?[0-9]{1,2})(?: to hit)?(?: \((?P<aside>[^()]{1,120})\))?[,;]? "
    rf"(?:reach (?P<reach>{NUMBER}) ?{FEET})?(?:,? (?:or|and) )?"
    rf"(?:ranged? (?P<near>{NUMBER})(?: ?{FEET})?(?: ?/ ?(?P<far>{NUMBER}))? ?{FEET})?"
    r"[.,]{0,2}(?: (?P<whom>[^:]{1,120}?))?[.,]? hit: (?P<hit>.*)"
)
# The second figure is for a weapon in two hands, which a creature is not taken to use.
_VERSATILE = re.compile(
    r",? or [0-9 ()d+-]{1,30} \w+ damage (?:if|when) (?:used|wielded) with two hands"
    r"(?: to make a melee attack)?,?"
)


def read_attack(
    draft: Draft, name: str, sentences: list[Sentence]
) -> tuple[Table, list[Sentence]] | None:
    """The ability, and the sentences that it does not play."""
    first, *rest = sentences
    if rest and rest[0].text.startswith("hit:"):
        second = rest.pop(0)
        printed = f"{first.printed} {second.printed}"
        first = Sentence(first.line, printed, f"{first.text}. {second.text}")
    found = _OPENING.fullmatch(first.text)
    if not found or not (found["reach"] or found["near"]):
        return None
    ability = _roll(found)
    riders = Riders(draft, name, ability, ability["hit"])
    if found["aside"]:
        edge = re.fullmatch(r"with advantage if (.+)", found["aside"])
        if when := edge and condition(edge[1]):
            riders.part(
                "advantage", {"on": "attack roll", "when": when, "do": [{"advantage": True}]}
            )
        else:
            riders.unread.append(first)
    if (when := _whom(found["whom"] or "one target")) is None:
        riders.unread.append(first)
    elif when:
        ability["when"] = when
    hit, versatile = _VERSATILE.subn("", found["hit"])
    if versatile:
        draft.miss(f"{name}: two hands", first.line, first.printed)
    riders.read(first, hit)
    for sentence in rest:
        riders.read(sentence)
    ability = finished(ability, "hit")
    return (ability, riders.unread) if ability.keys() & {"damage", "hit"} else None


def _roll(found: re.Match[str]) -> Table:
    bonus = found["bonus"].replace(" ", "")
    ability: Table = {
        "like": "melee" if found["reach"] else "ranged",
        "attack": f"1d20 {bonus[0]} {int(bonus[1:])}" if int(bonus) else "1d20",
    }
    if found["means"] == "spell":
        ability["tags"] = ["magical"]
    if found["reach"] and found["near"]:
        ability["reach"] = max(squares(found["reach"]), 1)
    if found["far"] and squares(found["near"]) < squares(found["far"]):
        ability["long_range"] = max(squares(found["near"]), 1)
    if (furthest := squares(found["far"] or found["near"] or found["reach"])) > 1:
        ability["range"] = furthest
    return ability | {"hit": []}


def _whom(text: str) -> str | None:
    if re.fullmatch(r"(?:one|1) (?:target|creature)(?: in SELF's space)?", text):
        return ""
    if found := re.fullmatch(rf"one ({SIZE}) or smaller (?:target|creature)", text):
        return size_at_most(found[1])
    if re.fullmatch(r"one prone (?:target|creature)", text):
        return '"prone" in target.statuses'
    return None
