"""Where the summoned appear, with and without `near`."""

import pytest

from engine.effects.wording import in_words
from engine.mechanics import space
from events.kinds.table import Entered
from tests.engine.effects.support import Yard, complaint
from tests.support import only

FAR_APART = (
    "creature.Husk.hp = 4\nability.bolt = { range = 20, damage = 5 }",
    'Ann = { at = [0, 0], abilities = ["bolt"] }',
    "Bo.at = [0, 5]",
    "Rex = { at = [7, 7], hp = 5 }",
    "Tor.at = [5, 0]",
)


def raising(keys):
    trait = f'trait.raise = {{ on = "down", whose = "enemy", do = {{ summon = "Husk", {keys} }} }}'
    scene = Yard(*FAR_APART, trait, 'Bo.traits = ["raise"]')
    return scene, only(Entered, scene.play("Ann,use,Rex,bolt"))


def calling(keys, more=""):
    call = f'ability.call = {{ range = 20, {more} do = {{ summon = "Husk", {keys} }} }}'
    return Yard(*FAR_APART, call, 'Ann.abilities = ["call"]')


def gap(scene, name, husk="Husk 1"):
    return space.distance(scene.state, scene[name], scene[husk])


def test_the_first_takes_the_spot_of_the_fallen_and_the_next_is_beside_it():
    scene, entered = raising('near = "target", count = 2')
    assert entered[0] == Entered("Husk 1", "party", (7, 7), True, "trait.raise")
    assert len(entered) == 2 and gap(scene, "Husk 1", "Husk 2") == 1


@pytest.mark.parametrize(
    ("keys", "whom"),
    [
        ("count = 1", "Bo"),
        ('near = "me"', "Bo"),
        ('near = "attacker"', "Ann"),
        ('near = "nearest enemy"', "Tor"),
        ('near = "me", by = "attacker"', "Bo"),
    ],
)
def test_they_appear_beside_one_who_stands(keys, whom):
    scene, entered = raising(keys)
    assert len(entered) == 1 and gap(scene, whom) == 1


def test_none_come_if_there_is_no_such_person():
    assert raising('near = "giver"')[1] == []


def test_an_ability_that_summons_near_its_target_takes_one():
    scene = calling('near = "target"')
    scene.play("Ann,use,Rex,call")
    assert gap(scene, "Rex") == 1


def test_near_comes_before_the_aim():
    scene = calling('near = "me"', 'targets = "spot",')
    scene.play("Ann,use,,call,4 4")
    assert gap(scene, "Ann") == 1


def test_it_is_put_in_words():
    script = calling('near = "target"').game.rules.scenario.ability["call"].script
    assert "Summon Husk near target" in in_words(script)


def test_another_word_is_refused():
    said = complaint(*FAR_APART, 'ability.call.do = { summon = "Husk", near = "corpse" }')
    assert "near" in said and "target" in said
