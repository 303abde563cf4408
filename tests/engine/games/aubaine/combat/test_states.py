import pytest

from engine.dice.advantage import net_advantage
from engine.scenario.bundled_games import load_game
from tests.engine.games.aubaine.combat.glade import Glade, first_roll, starting, verdict
from tests.support import command


def advantage(scene, row):
    """The net Advantage of the first roll, on the session's own dice."""
    scene.turn_of(row.partition(",")[0])
    first = len(scene.game.events)
    assert scene.game.submit(command(row)._replace(details=None)) is None
    return net_advantage(first_roll(scene.game.events[first:]))


@pytest.mark.parametrize(
    ("state", "own", "near", "far"),
    [
        ("prone", -1, 1, -1),
        ("dazed", -1, 0, 0),
        ("blinded", -1, 1, 1),
        ("restrained", -1, 1, 1),
        ("frozen", 0, 1, 1),
        ("enraged", 1, 0, 0),
        ("stunned", None, 1, 1),
        ("asleep", None, 1, -1),
    ],
)
def test_what_a_state_does_to_attacks(state, own, near, far):
    def scene():
        made = Glade("Ada.hp = 99")
        made.play(f"GM,set,Ada,{state}=true")
        return made

    if own is None:
        assert scene().refusal("Ada,use,Orc,strike") == f"status.{state}"
    else:
        assert advantage(scene(), "Ada,use,Orc,strike") == own
    assert advantage(scene(), "Orc,use,Ada,strike") == near
    assert advantage(scene(), "Pox,use,Ada,shortbow") == far


@pytest.mark.parametrize("state", ["dazed", "stunned", "asleep"])
def test_those_with_no_reaction(state):
    scene = Glade(starting("Orc", state))
    scene.play("Ada,move,,,1 3")
    assert scene.asked is None


@pytest.mark.parametrize("state", ["frozen", "stunned", "restrained", "asleep"])
def test_those_who_cannot_move(state):
    assert Glade(starting("Pox", state)).refusal("Pox,move,,,9 3")


def test_the_frozen_fail_dexterity_rolls_alone():
    scene = Glade(starting("Ada", "frozen"), starting("Ben", "frozen"))
    assert verdict(scene.play("Ada,use,Orc,strike,,9 9 / 1"))[0]
    assert not verdict(scene.play("Ben,use,Pox,shortbow,,12 12"))[0]


@pytest.mark.parametrize("row", ["Ada,use,Orc,strike,,9 9 9 / 1", "Ada,use,Orc,wake"])
def test_a_sleeper_is_woken_by_damage_or_an_action_and_stays_prone(row):
    scene = Glade()
    scene.play("GM,set,Orc,asleep=true", row)
    assert set(scene["Orc"].statuses) == {"prone"}


def test_one_who_starts_asleep_lies_prone():
    assert advantage(Glade(starting("Orc", "asleep")), "Ada,use,Orc,strike") == 1


def test_the_undead_do_not_sleep():
    scene = Glade(
        'ability.lull.do.apply = "asleep"', 'Ada.abilities = "lull"', 'Orc.tags = "undead"'
    )
    scene.play("Ada,use,Orc,lull")
    assert not scene["Orc"].statuses


def test_the_frightened_keep_away_roll_worse_and_may_shake_it_off():
    scene = Glade("Ada.at = [1, 3]", "Ada.abilities = 'shortbow'")
    scene.play("Orc,use,Ada,dread,,1 2")
    assert scene.refusal("Ada,move,,,2 3") == "status.frightened"
    assert advantage(scene, "Ada,use,Pox,shortbow") == -1
    scene.play("Ada,end,,,,12 5 6")
    assert not scene["Ada"].statuses


@pytest.mark.parametrize(("ability", "net"), [("coax", 1), ("jeer", 0), ("strike", 0)])
def test_a_charmer_has_advantage_on_harmless_charisma_rolls(ability, net):
    scene = Glade(
        'ability.charm = { actions = 0, do.apply = "charmed" }',
        'ability.coax.do.roll = "charisma >= 9"',
        'ability.jeer = { attack = "charisma", damage = 1 }',
        'Ada.abilities = ["charm", "coax", "jeer"]',
    )
    scene.play("Ada,use,Orc,charm")
    assert advantage(scene, f"Ada,use,Orc,{ability}") == net


def test_every_rule_says_what_it_does_in_its_own_words():
    scenario = load_game("aubaine").scenario
    scripts = [ability.script for ability in scenario.ability.values()]
    tables = scenario.rule, scenario.trait, scenario.status, scenario.resource
    assert all(each.says for each in (*scripts, *(e for table in tables for e in table.values())))
