"""Finds the fights of an evening. No log says where one ends, so it is read from what is rolled."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from attrs import define, field

from events.kinds.records import (
    DamageSeen,
    Observation,
    OutcomeSeen,
    RollSeen,
    RoundSeen,
    TurnSeen,
)

# A fight is over once so long has passed, or so many checks were rolled, with no sign of it.
LULL = timedelta(minutes=30)
LULL_CHECKS = 8
# With no initiative, turn or round, fewer attacks than this are no fight.
FEWEST_ATTACKS = 3


@define
class _Stretch:
    """Signs of fighting that belong together, and the places of its first and last."""

    first: int
    last: int = 0
    time: str | None = None
    round: int = 0
    attacks: int = 0
    signs_of_order: int = 0
    has_begun: bool = False
    in_initiative: set[str] = field(factory=set)
    attackers: set[str] = field(factory=set)

    def add(self, place: int, seen: Observation) -> None:
        self.last, self.time = place, seen.time
        match seen:
            case RollSeen(purpose="initiative"):
                self.in_initiative.add(seen.actor)
            case RollSeen(purpose="attack"):
                self.attacks += 1
                self.attackers.add(seen.actor)
            case RoundSeen():
                self.round = seen.round
        self.signs_of_order += _is_initiative(seen) or isinstance(seen, RoundSeen | TurnSeen)
        self.has_begun |= not _is_initiative(seen) and not isinstance(seen, RoundSeen)

    @property
    def is_fight(self) -> bool:
        if self.signs_of_order:
            return self.signs_of_order + self.attacks > 1
        return self.attacks >= FEWEST_ATTACKS

    def is_rolled_anew(self, rollers: set[str]) -> bool:
        """A latecomer rolls initiative too, so it takes those who were fighting already."""
        again = rollers & (self.in_initiative | self.attackers)
        return self.has_begun and len(again) >= min(2, len(self.in_initiative) or 2)


def fights_in(evening: Sequence[Observation]) -> Iterator[range]:
    """The places in `evening` of each fight, from its first sign to its last."""
    stretches: list[_Stretch] = []
    signs = [place for place, seen in enumerate(evening) if _is_sign(seen)]
    for number, place in enumerate(signs):
        seen = evening[place]
        rollers: set[str] = set()
        if _is_initiative(seen) and not (number and _is_initiative(evening[signs[number - 1]])):
            following = (evening[signs[later]] for later in range(number, len(signs)))
            rolls = takewhile(_is_initiative, following)
            rollers = {roll.actor for roll in rolls if isinstance(roll, RollSeen)}
        if not stretches or _is_over(stretches[-1], evening, place, rollers):
            stretches.append(_Stretch(place))
        stretches[-1].add(place, seen)
    return (range(each.first, each.last + 1) for each in stretches if each.is_fight)


def _is_over(
    fight: _Stretch, evening: Sequence[Observation], place: int, rollers: set[str]
) -> bool:
    seen = evening[place]
    if isinstance(seen, RoundSeen) and fight.round:
        # The count of rounds outlasts a break for dinner.
        if seen.round != fight.round or seen.round > 1:
            return seen.round not in (fight.round, fight.round + 1, fight.round + 2)
    between = evening[fight.last + 1 : place]
    checks = sum(isinstance(each, RollSeen) and each.purpose == "check" for each in between)
    return fight.is_rolled_anew(rollers) or checks >= LULL_CHECKS or _is_lull(fight.time, seen.time)


def _is_lull(earlier: str | None, later: str | None) -> bool:
    if not earlier or not later:
        return False
    return datetime.fromisoformat(later) - datetime.fromisoformat(earlier) > LULL


def _is_initiative(seen: Observation) -> bool:
    return isinstance(seen, RollSeen) and seen.purpose == "initiative"


def _is_sign(seen: Observation) -> bool:
    if isinstance(seen, RollSeen | OutcomeSeen):
        return seen.purpose in ("initiative", "attack", "damage", "death save")
    return isinstance(seen, DamageSeen | RoundSeen | TurnSeen)
