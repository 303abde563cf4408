"""A die whose sides are not a plain number is refused, with what to write instead."""

import pytest

from engine.dice import DiceError, parse_dice
from tests.engine.effects.support import complaint, rules_with


def status(effect):
    return f'status.odd = {{ on = "hit", stacks = 3, do = {{ {effect} }} }}'


@pytest.mark.parametrize(
    "die", ["1d(stacks + 1)", "d(stacks)", "1dstacks", "(stacks)d(hp)", "1d6 + 2D(hp)", "1d'hp'"]
)
@pytest.mark.parametrize("effect", ['roll = "{} >= 2"', 'damage = "{}"'])
def test_sides_that_vary(die, effect):
    words = complaint(status(effect.format(die)))
    assert "sides must be a plain number" in words and '"1d100 <= 100 / N"' in words


def test_a_condition_rolls_no_such_die_either():
    assert "a condition rolls no dice" in complaint(status('heal = 1, when = "1d(hp) > 1"'))


def test_dice_outside_a_rule_say_so_too():
    with pytest.raises(DiceError, match=r"column 3: .*sides must be a plain number"):
        parse_dice("1d(level)")


def test_the_advice_loads_and_a_quoted_name_is_no_die():
    advised = status("""roll = "1d100 <= 100 / (stacks + 1)", when = '"3d" in me.statuses'""")
    assert "odd" in rules_with(advised, "status.3d = {}").scenario.status
