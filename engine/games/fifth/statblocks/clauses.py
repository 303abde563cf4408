"""One sentence of what a hit or a failed save does, as a list of effects."""

import re
from collections.abc import Callable

from attrs import Factory, define

from engine.games.fifth.statblocks.dice import AMOUNT, DAMAGE, amount, damage_terms
from engine.games.fifth.statblocks.words import CONDITION, FEET, NUMBER, TARGET, squares
from engine.scenario.entries import Table

_JOIN = re.compile(
    rf"(?:,? and |, |; )?(?:(?:{TARGET}|(?:an?|the) {CONDITION} (?:target|creature)) )?(?:also )?"
)
_CONDITIONS = rf"{CONDITION}(?:(?:,? and |, ){CONDITION}){{0,3}}"
_HAS = (
    rf"(?:(?:has|have) the (?P<has>{_CONDITIONS}) conditions?"
    rf"|(?:is|be|becomes?|falls?) (?:also )?(?:knocked )?(?P<is>{_CONDITIONS})|knocked prone)"
)
_TURN = r"until the (?P<edge>start|end) of (?P<whose>its|the target's|SELF's) next turn"
_LONG = r"for (?:[0-9]{1,2}|one|an) (?:minute|hour|day)s?"
_HELD = r"until (?:the|this) grapple ends"
_LASTING = rf"(?: (?:{_TURN}|{_LONG}|(?P<held>{_HELD})))?"
_SPEED = r"(?:the target's|its) speed"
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
    drains: bool = False


Handler = Callable[[Reading, re.Match[str]], bool | None]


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
    return reading if _each_has_its_end(reading) else None


def _each_has_its_end(reading: Reading) -> bool:
    """In "is blinded and can't take reactions until ...", the end may be meant for both."""
    given = [e for e in reading.effects if e.get("apply") not in (None, "prone", "grappled")]
    return len({"until" in each for each in given}) < 2


def _damage(reading: Reading, found: re.Match[str]) -> bool:
    effect = blow(found[0])
    reading.effects += [effect] if effect else []
    return bool(effect)


def _grapple(reading: Reading, found: re.Match[str]) -> None:
    reading.effects.append({"apply": "grappled"})
    reading.escape_dc, reading.limbs = int(found["dc"]), bool(found["limbs"])


def _lasting(found: re.Match[str]) -> Table:
    if found["edge"]:
        whose = "my" if found["whose"] == "SELF's" else "target's"
        return {"until": f"{found['edge']} of {whose} next turn"}
    return {"while": "target's grappled"} if found["held"] else {}


def _status(name: str) -> Handler:
    def handle(reading: Reading, found: re.Match[str]) -> None:
        feet = found.groupdict().get("feet")
        status = f"{name} {max(squares(feet), 1)}" if feet else name
        reading.effects.append({"apply": status, **_lasting(found)})

    return handle


def _conditions(reading: Reading, found: re.Match[str]) -> bool:
    lasting = _lasting(found)
    names = re.findall(CONDITION, found["has"] or found["is"] or "prone")
    reading.effects += [{"apply": name, **lasting} for name in names]
    # With no escape DC, nobody could get free.
    return "grappled" not in names


def _drain(reading: Reading, _: re.Match[str]) -> None:
    reading.drains = True


def _repeats(reading: Reading, _: re.Match[str]) -> None:
    reading.repeats = True


def _effect(make: Callable[[str], Table]) -> Handler:
    return lambda reading, found: reading.effects.append(make(found[1]))


def _forced(verb: str, way: str) -> str:
    return (
        rf"(?:(?:is |be )?{verb}ed|SELF {verb}e?s the target) (?:up to )?({NUMBER}) {FEET}"
        rf"(?: (?:straight )?{way}(?: SELF| itself)?)?"
    )


_PATTERNS: dict[str, Handler] = {
    rf"(?:takes? )?{BLOW}": _damage,
    r"(?:has the grappled condition|(?:is |be )grappled) \(escape dc (?P<dc>[0-9]{1,2})\)"
    r"(?P<limbs> from one of (?:two|three|four|six|eight|ten) [a-z]{1,12}"
    r"| from (?:both|all [a-z]{3,5})(?: of SELF's front)? [a-z]{1,12})?": _grapple,
    _HAS + _LASTING: _conditions,
    rf"{_SPEED} is halved{_LASTING}": _status("speed halved"),
    rf"{_SPEED} (?:is|becomes|is reduced to) 0{_LASTING}": _status("no speed"),
    rf"{_SPEED} (?:decreases|is reduced) by (?P<feet>{NUMBER}) {FEET}{_LASTING}": _status(
        "speed cut"
    ),
    rf"can't take reactions{_LASTING}": _status("no reactions"),
    rf"can't regain hit points{_LASTING}": _status("no healing"),
    r"(?:the target's|its) hit point maximum (?:decreases|is reduced) "
    r"by an amount equal to the damage taken": _drain,
    REPEATS: _repeats,
    _forced("push", "away(?: from)?"): _effect(lambda feet: {"push": squares(feet)}),
    _forced("pull", "towards?"): _effect(lambda feet: {"pull": squares(feet)}),
    r"gains? (1|one) (?:exhaustion level|level of exhaustion)": _effect(
        lambda _: {"apply": "exhaustion"}
    ),
    rf"SELF regains ({AMOUNT}) hit points": _effect(lambda hp: {"heal": amount(hp), "on": "me"}),
}
_CLAUSES = [(re.compile(pattern), handle) for pattern, handle in _PATTERNS.items()]
