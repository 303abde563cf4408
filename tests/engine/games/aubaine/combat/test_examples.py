"""Every worked example on Aubaine's pages on rolls, combat and damage."""

import pytest

from engine.effects.resolving.values import stacks_of
from tests.engine.effects.support import losses
from tests.engine.games.aubaine.combat.glade import Glade, first_roll, starting, verdict


def test_any_characteristic_goes_with_any_aptitude():
    scene = Glade(
        'ability.stare = { do = { roll = "strength + intimidation >= 15" } }',
        'ability.haggle = { do = { roll = "charisma + persuasion >= 15" } }',
        'Ada.abilities = "stare"',
        'Ben = { abilities = "haggle", stats.charisma = 2, skills.persuasion = 1 }',
    )
    assert verdict(scene.play("Ada,use,Orc,stare,,6 6")) == (True, 15, 15)
    assert verdict(scene.play("Ben,use,Orc,haggle,,5 6")) == (False, 14, 15)


def test_three_advantages_throw_five_dice():
    scene = Glade('rule.edge = { on = "attack roll", do.advantage = 3 }')
    assert first_roll(scene.play("Ada,use,Orc,strike,,1 9 3 7 2 / 1")).amount == 16


def test_help_and_a_blinded_target_less_lying_prone_leave_one_advantage():
    scene = Glade(starting("Ben", "prone"), starting("Orc", "blinded"))
    roll = first_roll(scene.play("Ada,use,Ben,help", "Ben,use,Orc,dagger,,2 11 6 / 1"))
    assert (len(roll.faces), roll.amount) == (3, 17)


def test_the_hardest_dc_is_the_most_that_can_be_rolled_without_a_critical():
    scene = Glade(
        'ability.feat = { do = { roll = "strength + athletics >= 35" } }',
        'Ada = { abilities = "feat", stats.strength = 6, skills.athletics = 6 }',
    )
    assert verdict(scene.play("Ada,use,Orc,feat,,12 11")) == (True, 35, 35)


def test_a_skills_dc_is_ten_and_its_users_pair():
    scene = Glade("Orc.skills.intimidation = 1")
    assert verdict(scene.play("Orc,use,Ada,dread,,5 6")) == (False, 12, 13)
    assert "frightened" in scene["Ada"].statuses


def test_an_archer_backs_off_shoots_and_slips_away_and_the_wolf_may_bite():
    scene = Glade('Orc.abilities = "bite"')
    scene.play("Ben,move,,,4 8")
    assert scene.asked == ("Orc", "bite", "strike")
    scene.play("Orc,decline", "Ben,use,Pox,shortbow,,1 2", "Ben,move,,,2 8")
    assert scene.refusal("Ben,move,,,1 8") == "core.split_movement"
    assert scene.refusal("Ben,use,Pox,shortbow,,1 2") == "game.actions"
    assert (scene["Ben"].get("bonus"), scene["Ben"].get("reactions")) == (1, 1)


def test_had_she_disengaged_there_would_be_no_bite_and_no_shot():
    scene = Glade()
    scene.play("Ben,use,,disengage", "Ben,move,,,4 8")
    assert (scene.asked, scene["Ben"].at) == (None, (4, 8))
    assert scene.refusal("Ben,use,Pox,shortbow,,1 2") == "game.actions"


@pytest.mark.parametrize(
    ("traits", "raises", "armour_class"),
    [([], False, 15), (["brigandine"], False, 17), (["brigandine", "targe"], True, 18)],
)
def test_armour_replaces_the_formula_and_a_raised_shield_adds(traits, raises, armour_class):
    scene = Glade(f'Ben = {{ traits = {traits}, durability = 8, abilities = "raise-shield" }}')
    scene.play("Ben,use,,raise-shield" if raises else "Ben,end")
    assert verdict(scene.play("Orc,use,Ben,strike,,2 3"))[2] == armour_class


@pytest.mark.parametrize(("how", "taken"), [("resist", 4), ("vulnerable", 18)])
def test_one_less_comes_off_ten_before_it_is_halved_or_doubled(how, taken):
    scene = Glade(
        'ability.maul = { damage = 10, type = "bludgeoning" }',
        'trait.tough = { on = "taking damage", do.add = -1 }',
        'Ada.abilities = "maul"',
        f'Orc = {{ traits = "tough", {how} = "bludgeoning" }}',
    )
    assert losses(scene.play("Ada,use,Orc,maul")) == [("Orc", taken)]


def test_expertise_that_is_given_twice_counts_once():
    scene = Glade('Ben.traits = ["aim-expertise", "aim-expertise"]')
    assert first_roll(scene.play("Ben,use,Pox,shortbow,,1 2 3")).faces == (1, 2, 3)


def test_a_state_that_is_given_again_keeps_its_higher_intensity():
    scene = Glade(
        "status.fiery = { stacks = 9, adds_up = false }",
        'ability.kindle.do = [{ apply = "fiery", stacks = 3 }, { apply = "fiery", stacks = 2 }]',
        'Ada.abilities = "kindle"',
    )
    scene.play("Ada,use,Orc,kindle")
    assert stacks_of(scene["Orc"], "fiery") == 3
