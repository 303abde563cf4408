"""Ties fall evenly, and a fight that is written another way is won as often."""

from collections import Counter
from math import sqrt

import pytest

from engine.kernel.game import Game
from engine.scenario.load import load_text
from tests.actors.fairness.lopsided import lopsided, mirrored, renamed, reordered, rules_of
from tests.actors.policies.seats import next_choice
from tests.running import SOAK
from tests.support import play_session

POLICIES = ("greedy", "tactics", "random", "search:100")
# Ward acts first, and faces twins across a pillar that stands squarely in the way.
TWINS = """
board = { size = [41, 21], walls = [[19, 9, 25, 11]] }
team.lone.tactics = [{ action = "attack" }, { action = "move", towards = "nearest" }]
team.twins = {}
ability.bow = { kind = "attack", roll = ["aim"], damage = 1, range = 30 }
options.core.disabled = ["threaten", "examine", "flee", "yield", "recover"]

[character]
Ward = { team = "lone", at = [17, 10], hp = 9, initiative = 1, stats.aim = 4, abilities = ["bow"] }
Upper = { team = "twins", at = [13, 6], hp = 9, stats.aim = 3, abilities = ["bow"] }
Lower = { team = "twins", at = [13, 14], hp = 9, stats.aim = 3, abilities = ["bow"] }
"""
BEHIND_THE_PILLAR = ("character.Upper.at=[28, 10]", "character.Lower.at=[30, 10]")


def first_choices(rules, policy, *overrides):
    book = load_text(f'rules = "{rules}"\n{TWINS}', "twins", overrides)
    tries = 400 if policy == "random" else 100
    return [next_choice(Game(book, b"%d" % seed).begin(), policy) for seed in range(tries)]


def assert_even(one, other):
    assert one + other >= 30
    assert abs(one - other) <= 3.5 * sqrt(one + other)


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("rules", ["rings", "ruins"])
def test_each_twin_is_attacked_first_as_often(rules, policy):
    targets = Counter(choice.targets for choice in first_choices(rules, policy))
    assert_even(targets["Upper",], targets["Lower",])


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("rules", ["rings", "ruins"])
def test_each_way_round_a_pillar_is_taken_as_often(rules, policy):
    rows = [
        choice.to[1] for choice in first_choices(rules, policy, *BEHIND_THE_PILLAR) if choice.to
    ]
    assert_even(sum(row < 10 for row in rows), sum(row > 10 for row in rows))


@pytest.mark.soak
@pytest.mark.parametrize("policy", POLICIES if SOAK else POLICIES[:2])
@pytest.mark.parametrize("scenario", ["squares", "centimetres"])
def test_the_wins_do_not_move(scenario, policy):
    sessions = (2_000 if SOAK else 80) // (10 if "search" in policy else 1)

    def wins(data):
        rules = rules_of(data)
        winners = (play_session(rules, 2, index).state.winner for index in range(sessions))
        return Counter(winners)

    data = lopsided(scenario, policy)
    plain, other = wins(data), wins(reordered(renamed(mirrored(mirrored(data, "x"), "y"))))
    for result in ("keep", "horde", None):
        share = (plain[result] + other[result]) / (2 * sessions)
        assert abs(plain[result] - other[result]) <= 3.5 * sqrt(2 * sessions * share * (1 - share))
