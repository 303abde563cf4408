"""Drills in which a friend is better off somewhere else."""

import pytest

from engine.kernel.game import Game
from engine.scenario.load import load_text
from tests.actors.policies.drills import drill, fighter, turn

SHIFTS = {
    "swap": '{ teleport = "swap" }',
    "pull": "{ pull = 3 }",
    "recall": '{ teleport = "beside me", by = "target" }',
}
BOARS = [fighter("Tusk", (6, 1), "maul", hp=40), fighter("Snout", (6, 3), "maul", hp=40)]
HIDDEN = """
rules = "rings"
board.size = [10, 6]
team = { party = { players = true }, foes = {} }
ability.axe = { kind = "attack", roll = ["might"], damage = 2 }
ability.bow = { kind = "attack", roll = ["might"], damage = 2, range = 6 }
ability.shift = { targets = "ally", range = 3, actions = COST, do = [{ teleport = "swap" }] }
creature.hero = { hp = 20, stats.might = 4, abilities = ["axe", "shift"] }
[character]
Ada = { like = "hero", team = "party", at = [1, 2], initiative = 9 }
Bo = { like = "hero", team = "party", at = [4, 2], hp = 8, abilities = ["bow", "shift"] }
Tusk = { team = "foes", at = [5, 1], hp = 30, abilities = ["axe"] }
Snout = { team = "foes", at = [5, 3], hp = 30, abilities = ["axe"] }
"""


def shift(effect, actions=1):
    keys = f'targets = "ally", range = 4, actions = {actions}, do = [{effect}]'
    return f"ability.shift = {{ {keys} }}"


@pytest.mark.parametrize("kind", SHIFTS)
def test_a_frail_archer_is_got_out_of_the_front_line(kind):
    cast = fighter("Ada", (1, 2), "sword shift", hp=60), fighter("Bo", (5, 2), "bow", hp=12)
    assert turn(drill(shift(SHIFTS[kind]), *cast, *BOARS)) == ["shift Bo"]


@pytest.mark.parametrize("kind", SHIFTS)
def test_a_sturdy_friend_is_left_at_work(kind):
    cast = fighter("Ada", (1, 2), "bow shift", hp=12), fighter("Bo", (5, 2), "maul", hp=90)
    assert turn(drill(shift(SHIFTS[kind], 0), *cast, *BOARS))[0].startswith("bow")


def test_a_friend_is_pushed_to_where_they_can_strike():
    cast = fighter("Ada", (1, 2), "nip shift"), fighter("Bo", (2, 2), "maul", more="speed = 1")
    post = fighter("Post", (8, 2), "", hp=40)
    assert turn(drill(shift("{ push = 5 }"), *cast, post)) == ["shift Bo"]


@pytest.mark.parametrize("actions", [0, 1])
def test_nobody_swaps_straight_back_even_where_sheets_are_hidden(actions):
    game = Game(load_text(HIDDEN.replace("COST", str(actions)), "swap.toml"), b"swap").begin()
    first, *rest = [deed for _ in range(6) for deed in turn(game)]
    assert first == "shift Bo"
    assert not [deed for deed in rest if deed.startswith("shift")]


def test_a_ward_goes_to_the_friend_in_front():
    rules = """
status.warded = { on = "taking damage", do = [{ add = -8 }] }
ability.ward = { targets = "ally", range = 12, do = [{ apply = "warded" }] }
"""
    back = fighter("Ada", (0, 9), "nip ward"), fighter("Cy", (0, 8), "bow")
    assert turn(drill(rules, *back, fighter("Bo", (5, 2)), *BOARS)) == ["ward Bo"]
