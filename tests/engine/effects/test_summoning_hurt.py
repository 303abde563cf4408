"""The HP that the summoned come with."""

import pytest

from engine.effects.wording import in_words
from events.kinds.combat import Rolled
from tests.engine.effects.support import Yard, complaint, losses
from tests.support import only

HUSK = (
    'creature.Husk = { hp = 10, count = 1, traits = ["brittle"] }',
    'trait.brittle = { on = "damaged", do = { kill = true, on = "me" } }',
)


def calling(hp):
    call = f'ability.call.do = {{ summon = "Husk", hp = "{hp}" }}'
    return *HUSK, call, 'Ann = { hp = 14, abilities = ["call"] }'


@pytest.mark.parametrize(("formula", "hp"), [("hp / 2", 7), ("0", 1), ("99", 10)])
def test_they_come_with_so_many_and_take_no_damage(formula, hp):
    scene = Yard(*calling(formula))
    scene.play("Ann,use,,call")
    [husk] = (each for name, each in scene.state.characters.items() if "Husk" in name)
    assert (husk.hp, husk.max_hp, husk.down) == (hp, 10, False)


def test_it_is_put_in_words():
    script = Yard(*calling("3")).game.rules.scenario.ability["call"].script
    assert "hp 3" in in_words(script).lower()


def test_a_misspelt_formula_is_refused():
    assert "hpp" in complaint(*calling("hpp / 2"))


def husks(scene):
    return [each.hp for name, each in scene.state.characters.items() if "Husk" in name]


@pytest.mark.parametrize(
    ("formula", "dice", "hp"), [("1d6 + 1", "4", 5), ("1d4 - 3", "1", 1), ("2d6", "6 6", 10)]
)
def test_their_hp_can_be_rolled(formula, dice, hp):
    scene = Yard(*calling(formula))
    events = scene.play(f"Ann,use,,call,,{dice}")
    assert [roll.actor for roll in only(Rolled, events)] == ["Ann"]
    assert husks(scene) == [hp] and losses(events) == []


def test_each_who_comes_has_a_roll_of_their_own():
    scene = Yard(*calling("1d6"), "creature.Husk.count = 2", "ability.call.do.count = 2")
    assert len(only(Rolled, scene.play("Ann,use,,call,,4 / 2"))) == 2
    assert husks(scene) == [4, 2]
