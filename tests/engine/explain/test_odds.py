import sys
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from engine.dice.readings import best_double
from engine.explain import luck, odds
from tests.tables import audited, replay_of


@pytest.mark.parametrize("dice", range(6))
def test_doubles_are_counted_as_throwing_every_way_counts_them(dice):
    thrown = Counter(map(best_double, product(range(1, 7), repeat=dice)))
    assert odds.double_ways(dice, 6) == tuple(thrown[face] for face in range(7))


def test_large_pools_agree_with_icepool():
    assert odds.at_least(odds.sum_ways(40, 6), 150) == (40 @ icepool.d6).probability(">=", 150)
    hits = 200 @ icepool.Die([0, 0, 0, 0, 1, 1])
    assert odds.exactly(odds.hit_ways(200, 6, 4), 70) == hits.probability(70)
    assert sum(odds.double_ways(200, 6)) == 6**200


def test_a_chance_is_never_rounded_to_certainty():
    chances = (0, Fraction(1, 10**6), Fraction(4, 9), 1 - Fraction(1, 10**30), 1)
    assert [*map(odds.percent, chances)] == ["0%", "under 0.1%", "44.4%", "over 99.9%", "100%"]


def test_luck_weighs_the_rolls_that_count():
    rows = ["Ila,attack,Boar,axe,,6 6 6"] * 3 + ["Jon,attack,Boar,axe,,1", "GM,undo"]
    rows += ["Boar,attack,Ila,axe,,1 1 4"]
    replay = replay_of(audited(*rows, overrides=["Boar.hp=50"]).game)
    ila, boar = luck(replay)
    assert (ila["total"], ila["expected"], ila["verdict"]) == (9, 4.5, "very lucky")
    assert ila["chance_as_high"] == pytest.approx(1 / 512)
    assert (boar["name"], boar["chance_as_low"], boar["verdict"]) == ("Boar", 0.5, "ordinary")
    assert [each["name"] for each in luck(replay, "Crow")] == ["Boar"]


def test_the_curve_for_long_sessions_agrees_with_the_exact_chances(monkeypatch):
    rows = ["Ila,attack,Boar,axe,,6 5 1", "Ila,attack,Boar,axe,,4 1 1", "Ila,end"] * 40
    played = replay_of(audited(*rows, "Ila,attack,Boar,axe,,6 6 6", overrides=["Boar.hp=999"]).game)
    [exact] = luck(played)
    monkeypatch.setattr(sys.modules[luck.__module__], "_MOST_ADDED_EXACTLY", 0)
    [curve] = luck(played)
    assert curve != exact
    assert curve == pytest.approx(exact, abs=0.001)
