"""An entry that opens with an attack roll."""

import re

from engine.games.fifth.statblocks.conditions import condition, size_at_most
from engine.games.fifth.statblocks.dice import AMOUNT, DAMAGE
from engine.games.fifth.statblocks.draft import Draft, Sentence
from engine.games.fifth.statblocks.riders import Riders, finished
from engine.games.fifth.statblocks.words import DAMAGE_TYPE, FEET, NUMBER, SIZE, squares
from engine.scenario.entries import Table

_OPENING = re.compile(
    r"(?P<way>melee or ranged|melee|ranged)(?: (?P<means>weapon|spell))? attack(?: roll)?:? "
    r"(?P<bonus>[-+] ?[0-9]{1,2})(?: to hit)?(?: \((?P<aside>[^()]{1,120})\))?[,;]? "
    rf"(?:reach (?P<reach>{NUMBER}) ?{FEET})?(?:,? (?:or|and) )?"
    rf"(?:ranged? (?P<near>{NUMBER})(?: ?{FEET})?(?: ?/ ?(?P<far>{NUMBER}))? ?{FEET})?"
    r"[.,]{0,2}(?: (?P<whom>[^:]{1,120}?))?[.,]? hit: (?P<hit>.*)"
)
_VERSATILE = re.compile(
    rf"(?P<one>{AMOUNT}) (?P<type>{DAMAGE_TYPE} damage)(?P<more>(?: plus {DAMAGE}){{0,3}}),? "
    rf"or (?P<two>{AMOUNT})(?: (?P=type)| damage)?(?P=more)? (?:if|when) (?:used|wielded) "
    r"(?:with|in) (?:two|both) hands(?: to make a melee attack| in melee)?"
    rf"(?P<plus>(?:,? plus {DAMAGE}(?! if)){{0,3}})(?P<rest>.*)"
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
    for part in _in_its_hands(draft, name, first.line, found):
        riders.read(first, part)
    for sentence in rest:
        riders.read(sentence)
    ability = finished(ability, "hit")
    return (ability, riders.unread) if ability.keys() & {"damage", "hit"} else None


def _in_its_hands(draft: Draft, name: str, line: int, attack: re.Match[str]) -> list[str]:
    """What a hit does, with two hands on a versatile weapon unless a shield takes one."""
    if not (found := _VERSATILE.fullmatch(attack["hit"])):
        return [attack["hit"]]
    one, two = (
        f"{found[hands]} {found['type']}{found['more']}{found['plus']}" for hands in ("one", "two")
    )
    if draft.has_shield:
        draft.doubt(line, f"It has a shield, so its {name} is played in one hand.")
        return [one + found["rest"]]
    draft.doubt(line, f"It has no shield, so its {name} is played in two hands.")
    if not attack["near"]:
        return [two + found["rest"]]
    rest = re.sub(r"^,? and ", "", found["rest"])
    return [f"{two} or {one} if it is thrown", *filter(None, [rest])]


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
