"""What a status does between friends, as a shield wall or a banner does."""

from typing import NamedTuple

from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.stand_ins.figure import Figure, fresh
from actors.policies.forecasting.valuing.sides import Sides
from actors.policies.forecasting.valuing.strength import harm_beside
from engine.kernel.state import Character
from engine.mechanics import space

# Only the nearest are weighed.
_MOST_FRIENDS = 3


class Exchange(NamedTuple):
    """For a round, in thousandths of an HP: more harm done, and more that one foe could do."""

    output: int
    intake: int


def among_friends(
    ahead: Forecaster, sides: Sides, bearer: Character, status: str, stacks: tuple[int, int]
) -> Exchange:
    """As the bearer's `stacks` of one of `Reading.formations` go from the first to the second."""
    state, reach, foe = ahead.state, ahead.reading.formations[status], fresh(sides.mark)
    gaps = {e.name: space.distance(state, bearer, e) for e in sides.friends if e is not bearer}
    near = ahead.view.lots.sorted([n for n in gaps if gaps[n] <= reach], gaps.__getitem__)
    was, now = (fresh(ahead.figures[bearer.name]).having(status, each) for each in stacks)
    output = intake = 0
    for name in near[:_MOST_FRIENDS]:
        held = ahead.figures[name].amount_of(status)
        friend = fresh(ahead.figures[name]).having(status, held)
        gain = _gain(ahead, was, now, friend, foe, gaps[name])
        if not (held or any(gain)) and _can_take(ahead, friend, status):
            # Someone has to be the first, and the other may well follow.
            joined = _gain(ahead, was, now, friend.having(status, 1), foe, gaps[name])
            gain = Exchange(joined.output // 2, joined.intake // 2)
        output, intake = output + gain.output, intake + gain.intake
    return Exchange(output, intake)


def _can_take(ahead: Forecaster, friend: Figure, status: str) -> bool:
    return any(f"applies {status}" in ahead.program.tags_of(n) for n in friend.build.abilities)


def _gain(
    ahead: Forecaster, was: Figure, now: Figure, friend: Figure, foe: Figure, gap: int
) -> Exchange:
    """The friend's, and the bearer's beyond what they would gain beside anyone."""

    def exchange(one: Figure, other: Figure) -> Exchange:
        dealt = harm_beside(ahead, one, foe, other, gap)
        return Exchange(dealt, harm_beside(ahead, foe, one, other, gap))

    plain = fresh(friend)
    more = exchange(friend, now), exchange(now, friend), exchange(was, plain)
    less = exchange(friend, was), exchange(was, friend), exchange(now, plain)
    return Exchange(
        sum(each.output for each in more) - sum(each.output for each in less),
        sum(each.intake for each in more) - sum(each.intake for each in less),
    )
