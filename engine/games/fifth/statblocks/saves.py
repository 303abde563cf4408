"""An entry that calls for a saving throw: whom it reaches, and what happens to them."""

import re

from engine.games.fifth.statblocks.conditions import all_of, size_at_most
from engine.games.fifth.statblocks.draft import Draft, Sentence
from engine.games.fifth.statblocks.riders import Riders, finished
from engine.games.fifth.statblocks.words import (
    CONDITION,
    CREATURE_TYPE,
    FEET,
    NUMBER,
    SIZE,
    STAT,
    squares,
)
from engine.scenario.entries import Table

_OPENING = re.compile(rf"({STAT}) saving throw: dc ({NUMBER}), (.+)")
_OLDER = re.compile(
    rf"(.+?) must (?:succeed on|make) an? dc ({NUMBER}) ({STAT}) saving throw"
    r"(?: against this magic)?(?:,? or (.+)|, taking (.+))?"
)
# The older phrasing gives the area in a sentence of its own.
_BREATH = re.compile(
    r"SELF (?!can |must )[a-z]+s (?:[a-z' ,-]{1,60} in |in )?"
    r"(an? (?:[0-9]|line ).+?)(?: of [a-z ]{1,30})?"
)
_FLOURISH = re.compile(
    r"SELF (?:beats|flaps|stamps|stomps|slams|roars|howls|screams|shrieks|wails|emits|releases|"
    r"unleashes|lets out)(?: (?!and\b|damage\b)[a-z'-]{1,20}){0,6}"
)
_CHOICE = re.compile(r"SELF (?:magically )?targets (one .+)")
_SIGHT = re.compile(r" (?:that )?(?:SELF|it) can see")
_FOOT = rf"({NUMBER})[- ]{FEET}"
_WIDE = rf"{NUMBER}[- ]{FEET}[- ]wide"
_AREAS = {
    rf"in an? {_FOOT} cone": "cone",
    rf"in an? {_FOOT}(?:[- ]long, {_WIDE})? line(?: that is {_WIDE})?": "line",
    rf"in a line that is {_FOOT} long and {_WIDE}": "line",
    rf"in an? {_FOOT} emanation(?: originating from SELF)?": "radius",
    rf"within {_FOOT}(?: of (?:SELF|it))?(?: and aware of it)?": "radius",
    rf"in an? {_FOOT}[- ]radius(?: sphere|, {NUMBER}-foot-(?:high|tall) cylinder)? "
    rf"(?:centered on|originating from) a point within {_FOOT}(?: of (?:SELF|it))?": "radius",
}
_EACH = re.compile(
    r"(?:each|every|all) (creature|enemy|creature of (?:SELF's|its) choice)s?"
    rf"(?: that isn't an? ({CREATURE_TYPE}))?(?: that is)? ((?:in|within) .+)"
)
_ONE = re.compile(
    rf"one (?:(?P<size>{SIZE}) or smaller )?(?:(?P<status>{CONDITION}) )?"
    rf"(?:creature|target|(?P<type>{CREATURE_TYPE}))"
    rf"(?: within (?P<feet>{NUMBER}) {FEET}(?: of (?:SELF|it))?)?"
    rf"(?: that has the (?P<has>{CONDITION}) condition"
    rf"|(?: that is)? (?P<given>{CONDITION}(?: or {CONDITION})?) by SELF)?"
)


def read_save(
    draft: Draft, name: str, sentences: list[Sentence]
) -> tuple[Table, list[Sentence]] | None:
    """The ability, and the sentences that it does not play."""
    first, *rest = sentences
    lead = _BREATH.fullmatch(first.text) or _CHOICE.fullmatch(first.text)
    if rest and (lead or _FLOURISH.fullmatch(first.text)):
        first, *rest = rest
    if found := _OPENING.fullmatch(first.text):
        stat, dc, whom, outcome = found[1], found[2], found[3], ""
    elif found := _OLDER.fullmatch(first.text):
        stat, dc, whom, outcome = found[3], found[2], found[1], found[4] or found[5] or ""
    else:
        return None
    if lead:
        whom, count = re.subn(r"(?<=in )th(?:at|e) (?:area|line|cone)$|^the target$", "@", whom)
        whom = whom.replace("@", lead[1]) if count else ""
    if (ability := _aim(_SIGHT.sub("", whom))) is None:
        return None
    saves: list[Table] = []
    riders = Riders(draft, name, ability, saves)
    if not riders.must_save(stat, dc, outcome):
        riders.lost, riders.unread = True, [first]
    for sentence in rest:
        riders.read(sentence)
    ability = finished(ability | saves[0], "fail")
    return (ability, riders.unread) if ability.keys() & {"damage", "fail"} else None


def _aim(whom: str) -> Table | None:
    # Nobody shares a square, so one in its space is one beside it.
    whom = re.sub(r"^(one .+) in SELF's space$", r"\1 within 5 feet", whom)
    whom = whom.replace(" and each object that isn't being worn or carried", "")
    whom = re.sub(r" (?:that|and) can see (?:SELF|it)$", "", whom)
    if found := _EACH.fullmatch(whom):
        aim: Table = {} if found[1] == "creature" else {"targets": "enemy"}
        aim |= {"when": f'"{found[2]}" not in target.tags'} if found[2] else {}
        for pattern, shape in _AREAS.items():
            if area := re.fullmatch(pattern, found[3]):
                size, *thrown = (max(squares(each), 1) for each in area.groups())
                return aim | ({"range": thrown[0]} if thrown else {}) | {"area": {shape: size}}
    if not (found := _ONE.fullmatch(whom)) or not (found["feet"] or found["given"]):
        return None
    given = re.findall(CONDITION, found["given"] or "")
    when = all_of(
        found["size"] and size_at_most(found["size"]),
        found["type"] and f'"{found["type"]}" in target.tags',
        *(f'"{each}" in target.statuses' for each in (found["status"], found["has"]) if each),
        " or ".join(f'gave(me, target, "{each}")' for each in given),
    )
    # Whoever it holds is within its reach, however long that is.
    reach = squares(found["feet"] or 60)
    aim = {"targets": "enemy"} | ({"range": reach} if reach > 1 else {})
    return aim | ({"when": when} if when else {})
