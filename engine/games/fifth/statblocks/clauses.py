"""One sentence of what a hit or a failed save does, as a list of effects."""

import re
from collections.abc import Callable

from attrs import Factory, define

from engine.games.fifth.statblocks.dice import AMOUNT, DAMAGE, amount, damage_terms
from engine.games.fifth.statblocks.draft import Table
from engine.games.fifth.statblocks.words import CONDITION, FEET, NUMBER, TARGET, squares

_JOIN = re.compile(rf"(?:,? and |, |; )?(?:{TARGET} )?(?:also )?")
_CONDITIONS = rf"{CONDITION}(?:(?:,? and |, ){CONDITION}){{0,3}}"
_HAS = (
    rf"(?:(?:has|have) the (?P<has>{_CONDITIONS}) conditions?"
    rf"|(?:is|be|becomes?|falls?) (?:also )?(?:knocked )?(?P<is>{_CONDITIONS})|knocked prone)"
)
_TURN = r"until the (?P<edge>start|end) of (?P<whose>its|the target's|SELF's) next turn"
_LONG = r"for (?:[0-9]{1,2}|one|an) (?:minute|hour|day)s?"
_HELD = r"until (?:the|this) grapple ends"
REPEATS = (
    r"(?:can )?repeats? the (?:save|saving throw) at the end of each of its turns, "
    r"ending the (?:effect|condition|poison|paralysis)(?: on itself)? on a success"
)
BLOW = rf"{DAMAGE}(?:,? (?:plus|and) {DAMAGE}){{0,4}}"


@define
class Reading:
    effects: list[Table] = Factory(list)
    escape_dc: int | None = None
    # Whether it says with how many limbs it can hold.
    limbs: bool = False
    repeats: bool = False


def blow(text: str) -> Table | None:
    """None if two of the terms after the first have one type, which `plus` cannot say."""
    (first, kind), *others = damage_terms(text)
    plus = {each: dice for dice, each in others}
    effect = {"damage": first, "type": kind} | ({"plus": plus} if plus else {})
    return effect if len(plus) == len(others) else None


def read_clauses(text: str) -> Reading | None:
    """None unless every word of it is read."""
    reading, place = Reading(), 0
    while place < len(text):
        join = _JOIN.match(text, place)
        for pattern, handle in _CLAUSES:
            if found := pattern.match(text, join.end() if join else place):
                if handle(reading, found) is False:
                    return None
                place = found.end()
                break
        else:
            return None
    return reading


def _damage(reading: Reading, found: re.Match[str]) -> bool:
    effect = blow(found[0])
    reading.effects += [effect] if effect else []
    return bool(effect)


def _grapple(reading: Reading, found: re.Match[str]) -> None:
    reading.effects.append({"apply": "grappled"})
    reading.escape_dc, reading.limbs = int(found["dc"]), bool(found["limbs"])


def _conditions(reading: Reading, found: re.Match[str]) -> bool:
    lasting: Table = {}
    if found["edge"]:
        whose = "my" if found["whose"] == "SELF's" else "target's"
        lasting = {"until": f"{found['edge']} of {whose} next turn"}
    elif found["held"]:
        lasting = {"while": "target's grappled"}
    names = re.findall(CONDITION, found["has"] or found["is"] or "prone")
    reading.effects += [{"apply": name, **lasting} for name in names]
    # With no escape DC, nobody could get free.
    return "grappled" not in names


def _repeats(reading: Reading, _: re.Match[str]) -> None:
    reading.repeats = True


def _effect(make: Callable[[str], Table]) -> Callable[[Reading, re.Match[str]], None]:
    return lambda reading, found: reading.effects.append(make(found[1]))


def _forced(verb: str, way: str) -> str:
    return (
        rf"(?:(?:is |be )?{verb}ed|SELF {verb}e?s the target) (?:up to )?({NUMBER}) {FEET}"
        rf"(?: (?:straight )?{way}(?: SELF| itself)?)?"
    )


_PATTERNS: dict[str, Callable[[Reading, re.Match[str]], bool | None]] = {
    rf"(?:takes? )?{BLOW}": _damage,
    rf"(?:has the grappled condition|(?:is |be )grappled) \(escape dc (?P<dc>{NUMBER})\)"
    r"(?P<limbs> from one of (?:two|three|four|six|eight|ten) [a-z]{1,12}"
    r"| from (?:both|all [a-z]{3,5})(?: of SELF's front)? [a-z]{1,12})?": _grapple,
    rf"{_HAS}(?: (?:{_TURN}|{_LONG}|(?P<held>{_HELD})))?": _conditions,
    REPEATS: _repeats,
    _forced("push", "away(?: from)?"): _effect(lambda feet: {"push": squares(feet)}),
    _forced("pull", "towards?"): _effect(lambda feet: {"pull": squares(feet)}),
    r"gains? (1|one) (?:exhaustion level|level of exhaustion)": _effect(
        lambda _: {"apply": "exhaustion"}
    ),
    rf"SELF regains ({AMOUNT}) hit points": _effect(lambda hp: {"heal": amount(hp), "on": "me"}),
}
_CLAUSES = [(re.compile(pattern), handle) for pattern, handle in _PATTERNS.items()]
