"""The language's phrases: whom an effect is for, how long it lasts, what a roll needs."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.dice.readings import MOST_SIDES
from events.errors import TurnwrightError, suggestion

PEOPLE = ("me", "target", "attacker", "source", "giver")
# In the place of someone whose turn it is: the round itself, which starts before any turn.
ROUND = "the round"
# Before a status in `while`, for one that its bearer has.
BEARERS = "target's "
_WHO = "|".join(PEOPLE)
_GROUP = re.compile(
    r"(?:all )?(fallen |other )?(allies|enemies|others|everyone|my team)"
    rf"(?: within ([0-9]{{1,6}})(?: of ({_WHO}))?)?"
)
_TURN = re.compile(r"(?:the )?(start|end) of (this|my|target's|attacker's)( next)? turn")
_ROUNDS = re.compile(r"([1-9][0-9]{0,2}) rounds?")
# The last comparison that is no part of a dice term, as it is in "hits>=4", "r<3" or "!>5".
_CHECK = re.compile(r"(.*)(?<!hits)(?<![0-9)]r)(?<!!)([<>]=?+)(.*)", re.DOTALL)
_DICE = re.compile(r"(?<![A-Za-z_])d([0-9]{1,3}| *\()", re.IGNORECASE)

_GROUPS = ("allies within {}", "enemies within {}", "enemies within {} of target", "everyone")
_DURATIONS = (
    *("end of this turn", "start of my next turn", "end of my next turn"),
    *("start of target's next turn", "end of target's next turn", "3 rounds"),
    "end of this round",
)


class PhraseError(TurnwrightError):
    """Whoever loads the phrase adds the file and the key."""


class Group(NamedTuple):
    side: str
    fallen: bool
    # Whether it leaves out the target, and those who were the target before.
    is_new: bool
    within: int | None
    of: str


class Duration(NamedTuple):
    edge: Literal["start", "end"]
    # One of `PEOPLE`, `ROUND`, or None for whoever has the turn.
    whose: str | None
    # Whether the turn in progress does not count.
    is_next: bool
    rounds: int = 0


class Comparison(NamedTuple):
    roll: str
    needs: str | None
    # What `needs` is off by, since `>` and `<` do not take it as enough.
    beyond: int
    # Whether a low roll is the good one.
    under: bool


def plain(text: str) -> str:
    """Capitals, spacing and the shape of an apostrophe mean nothing in a phrase."""
    return " ".join(text.casefold().replace("’", "'").split())


@lru_cache(maxsize=1_000)
def recipients(text: str) -> str | Group:
    if (words := plain(text)) in PEOPLE:
        return words
    if not (found := _GROUP.fullmatch(words)):
        # The hint keeps their own distance.
        reach = "".join(re.findall("[0-9]", words)[:6]) or "2"
        groups = [each.format(reach) for each in _GROUPS]
        raise PhraseError(f"cannot be '{text[:60]}'. {suggestion(text, [*PEOPLE, *groups])}")
    return Group(
        found[2],
        found[1] == "fallen ",
        found[1] == "other ",
        int(found[3]) if found[3] else None,
        found[4] or "me",
    )


@lru_cache(maxsize=1_000)
def duration(text: str) -> Duration:
    if found := _ROUNDS.fullmatch(plain(text)):
        return Duration("start", None, False, int(found[1]))
    if plain(text).removeprefix("the ") in ("end of this round", "end of the round"):
        return Duration("start", ROUND, True, 1)
    if not (found := _TURN.fullmatch(plain(text))):
        raise PhraseError(f"cannot be '{text[:60]}'. {suggestion(text, _DURATIONS)}")
    whose = {"this": None, "my": "me"}.get(found[2], found[2].removesuffix("'s"))
    edge: Literal["start", "end"] = "start" if found[1] == "start" else "end"
    return Duration(edge, whose, bool(found[3]) or edge == "start")


@lru_cache(maxsize=1_000)
def comparison(text: str) -> Comparison:
    if not (found := _CHECK.fullmatch(text)):
        return Comparison(text.strip(), None, 0, False)
    beyond = {">": 1, "<": -1}.get(found[2], 0)
    return Comparison(found[1].strip(), found[3].strip(), beyond, found[2][0] == "<")


def contestants(text: str) -> tuple[str, str]:
    mine, versus, theirs = text.partition(" vs ")
    if not versus:
        raise PhraseError('needs my roll and the target\'s, with vs between: "might vs grace".')
    return mine.strip(), theirs.strip()


@lru_cache(maxsize=1_000)
def alternatives(roll: str) -> tuple[str, ...]:
    """Those of "might or grace", of which the roller takes the best."""
    return tuple(each.strip() for each in roll.split(" or "))


def has_dice(text: str) -> bool:
    return bool(_DICE.search(text))


def largest_die(text: str) -> int:
    """Its sides, or 0 if the text has no dice. One whose sides vary may be of any size."""
    return max((int(e) if e.isdigit() else MOST_SIDES for e in _DICE.findall(text)), default=0)
