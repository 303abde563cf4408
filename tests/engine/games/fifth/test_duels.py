"""Simulated duels against exact arithmetic, which is worked out here apart from the engine."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from statistics import mean, stdev
from typing import NamedTuple

import icepool
import pytest

from engine.scenario.load import load_text
from tests.running import SOAK
from tests.support import play_session

DUELS = 4_000 if SOAK else 250
ROUNDS = 50
DUEL = """
rules = "5e"
board.size = [8, 4]
team = {{ first = {{}}, second = {{}} }}
[character.First]
like = "{0.name}"
team = "first"
at = [1, 1]
initiative = 2
tactics = [{{ action = "use", using = "{0.weapon}" }}]
[character.Second]
like = "{1.name}"
team = "second"
at = [{x}, 1]
initiative = 1
tactics = [{{ action = "use", using = "{1.weapon}" }}]
"""


class Fighter(NamedTuple):
    name: str
    weapon: str
    size: int
    ac: int
    hp: int
    attacks: int
    to_hit: int
    dice: icepool.Die
    bonus: int
    # What it adds to the save of Undead Fortitude, if it has that.
    fortitude: int | None = None


OGRE = Fighter("ogre", "greatclub", 2, 11, 68, 1, 6, 2 @ icepool.d8, 4)
OWLBEAR = Fighter("owlbear", "rend", 2, 13, 59, 2, 7, 2 @ icepool.d8, 5)
GUARD = Fighter("guard", "spear", 1, 16, 11, 1, 3, icepool.d6, 1)
ZOMBIE = Fighter("zombie", "slam", 1, 8, 15, 1, 3, icepool.d8, 1, fortitude=3)


def blows(striker, ac):
    """The chance of each damage, and of whether it is critical."""
    chances = Counter()
    for face in range(1, 21):
        hits = face == 20 or (face > 1 and face + striker.to_hit >= ac)
        damage = ((2 if face == 20 else 1) @ striker.dice + striker.bonus) * hits
        for points in damage.outcomes():
            chances[points, face == 20] += damage.probability(points) / 20
    return chances


def falls_by_round(striker, victim):
    """For each round, the chance that the victim falls in it if the striker is still there."""
    standing, falls, chances = Counter({victim.hp: 1.0}), [], blows(striker, victim.ac)
    for _ in range(ROUNDS):
        before = standing.total()
        for _ in range(striker.attacks):
            after = Counter()
            for hp, so_far in standing.items():
                for (damage, is_critical), chance in chances.items():
                    if damage < hp:
                        after[hp - damage] += so_far * chance
                    elif victim.fortitude is not None and not is_critical:
                        saves = max(21 + victim.fortitude - 5 - damage, 0) / 20
                        after[1] += so_far * chance * saves
            standing = after
        falls.append(before - standing.total())
    return falls


def exactly(first, second):
    """The chance that the first to act wins, and the average of the rounds."""
    my_falls = falls_by_round(second, first)
    pairs = [
        (mine * theirs, wins_in, loses_in)
        for wins_in, mine in enumerate(falls_by_round(first, second), start=1)
        for loses_in, theirs in enumerate(my_falls, start=1)
    ]
    wins = sum(chance for chance, wins_in, loses_in in pairs if wins_in <= loses_in)
    return wins, sum(chance * min(rounds) for chance, *rounds in pairs)


def test_the_arithmetic_gives_the_known_figures_for_two_ogres():
    average = sum(points * chance for (points, _), chance in blows(OGRE, 11).items())
    assert average == Fraction("10.85")
    assert exactly(OGRE, OGRE) == pytest.approx((0.5950, 6.038), abs=0.0005)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("first", "second"),
    [(OGRE, OGRE), (OWLBEAR, OWLBEAR), (GUARD, ZOMBIE)],
    ids=lambda fighter: fighter.name,
)
def test_a_duel_comes_out_within_three_standard_errors(first, second):
    rules = load_text(DUEL.format(first, second, x=1 + first.size), "duel.toml")
    ends = [play_session(rules, 1, index).state for index in range(DUELS)]
    wins, rounds = exactly(first, second)
    won, lengths = mean(end.winner == "first" for end in ends), [end.rounds for end in ends]
    assert won == pytest.approx(wins, abs=3 * sqrt(wins * (1 - wins) / DUELS))
    assert mean(lengths) == pytest.approx(rounds, abs=3 * stdev(lengths) / sqrt(DUELS))
