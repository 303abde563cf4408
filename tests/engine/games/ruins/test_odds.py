"""Every way that the dice can fall, through the real rules, against icepool's exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

import icepool
import pytest

from engine.kernel.decide import Refusal, decide
from events.command import Details
from events.kinds.combat import Changed, Recover
from tests.support import Scene, command, only

POOLS = range(2, 8)


def best_double(count):
    return icepool.d6.pool(count).keep_counts(">=", 2).highest(1).sum()


def odds(scene, row, count, outcome):
    """Each set of faces stands for all its orders, and a further d6 is tried in all six ways."""
    scene.turn_of(row.partition(",")[0])
    chances = Counter()

    def resolve(*dice):
        return decide(scene.state, command(row)._replace(details=Details(dice=dice)), None)

    for faces in combinations_with_replacement(range(1, 7), count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        results = [resolve(faces)]
        if isinstance(results[0], Refusal):
            results = [resolve(faces, (face,)) for face in range(1, 7)]
        for events in results:
            chances[outcome(events)] += Fraction(orders, 6**count * len(results))
    return chances


def exactly(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize("count", POOLS)
@pytest.mark.parametrize(
    ("row", "stat", "gains"),
    [
        ("Oru,recover,,fatigue", "Oru.stats.aptitude", [0, 1, 1, 1, 1, 1, icepool.d6]),
        ("Quill,recover,,mp", "Quill.stats.power", [0, 1, 2, 2, 2, 2, icepool.d6]),
        ("Rask,recover,,mp", "Rask.stats.power", [0, 1, 2, 3, 4, 5, 7]),
    ],
)
def test_recovery_gains(count, row, stat, gains):
    scene = Scene("sands", f"{stat}={count}", "Oru.start.hp=2", "Quill.start.mp=0")
    found = odds(scene, row, count, lambda events: only(Recover, events)[0].amount)
    assert found == exactly(best_double(count).map(lambda double: gains[double]))


@pytest.mark.parametrize("count", POOLS)
@pytest.mark.parametrize("cost", range(1, 8))
def test_prayers(count, cost):
    scene = Scene("sands", f"Sefa.stats.power={count}", f"ability.bark.cost={cost}")
    found = odds(scene, "Sefa,cast,Sefa,bark", count, lambda events: bool(only(Changed, events)))
    assert found[True] == best_double(count).probability(">=", cost)
