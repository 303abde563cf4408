from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d, d4, d6, d8, d10, d12, d20

from engine.dice import DOUBLE, Reading, UnknownOddsError, hits, parse_dice

SCORES = {"might": 3, "melee": 2, "curse": -4}


def chances(odds):
    return {result: odds.exactly(result) for result in odds.ways}


def of_icepool(die):
    return {result: Fraction(ways, die.denominator()) for result, ways in die.items() if ways}


def best_double(pool):
    return pool.keep_counts(">=", 2).expand().map(lambda faces: max(faces, default=0), star=False)


def exploding_hits(depth):
    """A d10 that hits on 8 and is thrown again on 10."""
    return icepool.Die([0] * 7 + [1, 1, 1 + exploding_hits(depth - 1) if depth else 1])


CASES = {
    "2d6 + might": lambda: 2 @ d6 + 3,
    "1d20 + 5": lambda: d20 + 5,
    "d20 - curse - 1": lambda: d20 + 3,
    "7": lambda: icepool.Die([7]),
    "2d20kh1": lambda: d20.highest(2),
    "2d20kl1": lambda: d20.lowest(2),
    "3d12kh2": lambda: d12.highest(3, 2),
    "7d8kl3": lambda: d8.lowest(7, 3),
    "(melee)d6kh3": lambda: 2 @ d6,
    "(might + melee - 1)d6": lambda: 4 @ d6,
    "(might + curse)d6kh1 + 2": lambda: icepool.Die([2]),
    "1d8 + 2d6 - 1d4 - 2": lambda: d8 + 2 @ d6 - d4 - 2,
    "-2d4kh1": lambda: -d4.highest(2),
    "40d6": lambda: 40 @ d6,
    "100d6 hits 5": lambda: 100 @ icepool.Die([0, 0, 0, 0, 1, 1]),
    "3d6 hits 1": lambda: icepool.Die([3]),
    "4d20 hits<=12": lambda: 4 @ icepool.Die({0: 8, 1: 12}),
    "5d6kh2 hits 6": lambda: icepool.Die({0: 5, 1: 1}).highest(5, 2),
    "2d20kl1 hits<=12": lambda: d20.lowest(2).map(lambda face: int(face <= 12)),
    "4d6kh2 hits=3": lambda: d6.pool(4).highest(2).keep_outcomes([3]).size(),
    "(melee)d6kl3 hits<3": lambda: 2 @ icepool.Die({0: 2, 1: 1}),
    "3d10!kh1 hits 8": lambda: exploding_hits(9).highest(3),
    "5d6 double": lambda: best_double(d6.pool(5)),
    "4d8r<3 double": lambda: best_double(d8.reroll([1, 2], depth=1).pool(4)),
    "2d6r<=2": lambda: 2 @ d6.reroll([1, 2], depth=1),
    "4d6r1kh3": lambda: d6.reroll([1], depth=1).highest(4, 3),
    "3d6!": lambda: 3 @ d6.explode(depth=9),
    "1d6!5": lambda: d6.explode([5, 6], depth=9),
    "4d10!kh2": lambda: d10.explode(depth=9).highest(4, 2),
    "5d10! hits 8": lambda: 5 @ exploding_hits(9),
    "1d4r1!": lambda: d4.reroll([1], depth=1).map({4: 4 + d4.explode(depth=8)}),
    "1d100": lambda: d(100),
}


@pytest.mark.parametrize("text", CASES)
def test_the_odds_are_those_of_icepool(text):
    assert chances(parse_dice(text).odds(SCORES)) == of_icepool(CASES[text]())


def test_what_can_be_asked_of_the_odds():
    odds = parse_dice("2d6").odds()
    assert (odds.at_least(10), odds.at_most(2)) == (Fraction(1, 6), Fraction(1, 36))
    assert (odds.mean, odds.variance) == (7, Fraction(35, 6))
    assert (odds - odds).at_least(1) == (2 @ d6 > 2 @ d6).probability(True)


@pytest.mark.parametrize("reading", [DOUBLE, hits(4), parse_dice("4d6kl2").dice[0].reading])
@pytest.mark.parametrize("count", range(6))
def test_a_formula_counts_what_its_reading_reads(reading, count):
    thrown = Counter(map(reading.read, product(range(1, 7), repeat=count)))
    assert reading.odds(count).ways == thrown


def test_a_bare_function_is_tried_on_every_throw():
    highest = Reading("highest", lambda faces: max(faces, default=0))
    assert chances(highest.odds(2, 20)) == of_icepool(d20.highest(2))
    assert chances(highest.odds(10, 6)) == of_icepool(d6.highest(10))


def test_a_function_may_care_for_the_order_of_the_dice():
    first_less_last = Reading("swing", lambda faces: faces[0] - faces[-1])
    assert chances(first_less_last.odds(5, 6)) == of_icepool(d6 - d6)
    with pytest.raises(UnknownOddsError):
        first_less_last.odds(7, 6)


@pytest.mark.parametrize("text", ["100d255!", "100d100kh50", "60d100 + 60d100"])
def test_odds_past_the_limit_are_refused(text):
    with pytest.raises(UnknownOddsError):
        parse_dice(text).odds()


def test_the_largest_pools_of_the_bundled_games_have_odds():
    assert DOUBLE.odds(1000).throws == hits(4).odds(1000).throws == 6**1000


def test_no_die_counts_less_than_its_floor():
    odds = parse_dice("2d6min3").odds()
    assert (odds.at_least(6), odds.at_least(7)) == (1, Fraction(3, 4))
