"""An override means the same for a file and for the run that was made of it."""

from functools import cache

import pytest

from engine.scenario.load import load, load_data, load_text
from events.errors import TurnwrightError

DEN = """
rules = "5e"
board.size = [8, 4]
team = { a = {}, b = {} }
character.Owl = { team = "b", like = "owlbear", at = [3, 0] }
[character.Rex]
team = "a"
like = "guard"
at = [0, 0]
adds.abilities = ["fireball", "fireball 4"]
ability.kick = { like = "club" }
"""


@cache
def run():
    return load_text(DEN, "den.toml").resolved


def on_the_file(*overrides):
    return load_text(DEN, "den.toml", overrides)


def on_the_run(*overrides):
    return load_data(run(), "den.toml", overrides)


@pytest.mark.parametrize(
    ("override", "ability", "damage"),
    [
        ("creature.owlbear.ability.rend.damage=3", "rend (owlbear)", 3),
        ("character.Owl.ability.rend.damage.1=4", "rend (Owl)", "4d8 + 5"),
        ("creature.guard.ability.spear.damage=9", "spear (Rex)", 9),
        ("ability.rend (owlbear).damage.1=4", "rend (owlbear)", "4d8 + 5"),
        ("ability.fireball 4.damage.1=2", "fireball 4", "2d6"),
        ("ability.fireball.damage.1=2", "fireball", "2d6"),
        ('character.Owl.adds.abilities=["fireball 5"]', "fireball 5", "10d6"),
        ('character.Owl.abilities=["rend", "greatclub"]', "rend (owlbear)", "2d8 + 5"),
    ],
)
def test_a_file_and_its_run_change_alike(override, ability, damage):
    rules = on_the_run(override)
    assert rules.abilities[ability].script.damage == damage
    assert rules.resolved == on_the_file(override).resolved


def test_a_run_can_be_given_another_creature_of_the_library():
    overrides = "character.Owl.like=troll", "creature.troll.ability.rend.damage=1"
    rules = on_the_run(*overrides)
    assert rules.sheets["Owl"] == on_the_file(*overrides).sheets["Owl"]
    assert rules.abilities["rend (troll)"].script.damage == 1
    assert load_data(rules.resolved, "log").resolved == rules.resolved


@pytest.mark.parametrize("changed", [on_the_file, on_the_run])
@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("creature.owlbear.ability.rnd.damage=3", "no own ability 'rnd'. Did you mean 'rend'?"),
        ("ability.rend.damage=3", "Name it as 'rend (owlbear)'."),
        ("ability.fireball 7.range=3", "there is no ability 'fireball 7'"),
        ("ability.rend (owlbear).rnage=3", "with --set: ability.rend (owlbear).rnage: unknown"),
    ],
)
def test_a_slip_is_refused(changed, override, words):
    with pytest.raises(TurnwrightError) as error:
        changed(override)
    assert words in str(error.value)


@pytest.mark.parametrize(
    "override", ["ability.fireball.with.slot=5", "creature.owlbear.ability.rend={ damage = 1 }"]
)
def test_a_run_refuses_what_would_do_nothing(override):
    with pytest.raises(TurnwrightError, match=r"[Aa] run has"):
        on_the_run(override)


def test_names_that_only_look_made_are_plain_names():
    names = "axe", "axe 2", "axe (Asha)"
    built = [f"ability.{name}.{key}" for name in names for key in ("kind=spell", "heal=1")]
    rules = load("caravan", [*built, 'character.Asha.abilities=["axe"]'])
    assert rules.sheets["Asha"].abilities == ("axe",) and set(names) <= rules.abilities.keys()
