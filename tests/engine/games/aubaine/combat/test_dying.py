import pytest

from engine.effects.resolving.values import stacks_of
from events.kinds.combat import Fell
from tests.engine.games.aubaine.combat.glade import Glade, first_roll
from tests.support import covers, only

FELLED = "Orc,use,Ada,strike,,9 9 / 4"


def dying(*texts):
    scene = Glade("Ada.start.hp = 2", *texts)
    scene.play(FELLED)
    return scene


def count(scene, name="Ada"):
    return "dead" if "dead" in scene[name].statuses else stacks_of(scene[name], "agonie")


@covers("rule.agonie", "status.agonie")
def test_three_turns_of_ones_own_and_then_death():
    scene = dying()
    counts = [count(scene), *(scene.play("Ada,end") and count(scene) for _ in range(3))]
    assert counts == [3, 2, 1, "dead"]
    assert [event.actor for event in only(Fell, scene.game.events)] == ["Orc"]


def test_the_turn_in_which_it_is_gained_does_not_count():
    scene = Glade("Ada.start.hp = 2")
    scene.play("Ada,move,,,0 3", "Orc,react,,strike,,9 9 / 4", "Ada,end")
    assert (count(scene), scene["Ada"].at) == (3, (3, 3))


def test_the_dying_fight_on_from_the_ground_but_pay_nothing():
    scene = dying('ability.pact = { do = [{ spend.hp = "1d4" }] }', 'Ada.known = "pact"')
    for row in ("Ada,use,,stand", "Ada,use,Orc,heavy-blow", "Ada,use,,pact"):
        assert scene.refusal(row) == "status.agonie"
    assert first_roll(scene.play("Ada,use,Orc,longsword,,12 2 3")).amount == 5


def test_a_price_in_hp_is_no_damage_but_brings_agonie_and_the_skill_goes_on():
    scene = Glade(
        'ability.pact = { do = [{ spend.hp = "1d4" }, { damage = 6 }] }',
        'Ada = { abilities = "pact", resist = "all", start = { hp = 3, temp_hp = 9 } }',
    )
    scene.play("Ada,use,Orc,pact,,3")
    assert (count(scene), scene["Ada"].temp_hp, scene["Orc"].hp) == (3, 9, 34)


def test_an_enemys_action_costs_one_however_many_its_blows():
    scene = dying(
        "ability.volley = { range = 9, do = [{ damage = 1 }, { damage = 1 }] }",
        'Pox.abilities = "volley"',
    )
    scene.play("Pox,use,Ada,volley")
    assert count(scene) == 2


def test_damage_that_comes_to_nothing_costs_nothing():
    scene = dying('Ada.resist = "piercing"')
    scene.play("Pox,use,Ada,shortbow,,12 11 11 / 1")
    assert count(scene) == 3


@pytest.mark.parametrize(("french", "left"), [("false", 2), ("true", 1)])
def test_an_allys_blow_counts_only_in_the_french_text(french, left):
    scene = dying(f"rule.any-action-wounds.enabled = {french}")
    scene.play("Ben,use,Ada,dagger,,9 9 9 / 1")
    assert count(scene) == left


@pytest.mark.parametrize(
    ("row", "hp"),
    [
        ("Ben,use,Ada,cauterise,,1 2", 3),
        ("Ben,use,Ada,first-aid,,8 8", 1),
        ("Ben,use,Ada,first-aid,,8 7", 0),
    ],
)
def test_any_healing_ends_it_and_leaves_them_prone(row, hp):
    scene = dying()
    scene.play(row)
    assert (scene["Ada"].hp, count(scene)) == (hp, 0 if hp else 2)
    assert "prone" in scene["Ada"].statuses


def test_a_second_fall_starts_the_count_anew():
    scene = dying()
    scene.play("Ben,use,Ada,first-aid,,8 8", "Orc,use,Ada,strike,,9 9 9 / 4")
    assert count(scene) == 3


def test_the_dead_are_past_healing():
    scene = dying()
    scene.play("Ada,end", "Ada,end", "Ada,end")
    assert scene.refusal("Ben,use,Ada,cauterise,,1 2") == "core.down"


def test_one_who_starts_with_no_hp_is_in_agonie():
    assert count(Glade("Ada.start.hp = 0")) == 3


@pytest.mark.parametrize(("at_once", "fate"), [("false", 3), ("true", "dead")])
def test_foes_have_it_too_but_by_a_house_rule(at_once, fate):
    scene = dying(f"rule.foes-die-at-once.enabled = {at_once}", "Orc.start.hp = 1")
    scene.play("Ben,use,Orc,dagger,,9 9 / 1")
    assert (count(scene, "Orc"), count(scene)) == (fate, 2)


@pytest.mark.parametrize(("tended", "hp", "fate"), [("true", 1, 0), ("false", 0, "dead")])
def test_as_the_fight_is_won(tended, hp, fate):
    scene = dying(f"rule.tended.enabled = {tended}")
    scene.play("GM,set,Orc,dead=true", "Ada,end", "GM,set,Pox,dead=true", "Ben,end")
    assert (scene.state.winner, scene["Ada"].hp, count(scene)) == ("party", hp, fate)


@covers("rule.dying-give-no-aid")
def test_the_dying_may_give_themselves_first_aid_unless_that_is_switched_off():
    row, scene = "Ada,use,Ada,first-aid,,10 10", dying()
    scene.play(row)
    assert scene["Ada"].hp == 1
    assert dying("rule.dying-give-no-aid.enabled = true").refusal(row) == "rule.dying-give-no-aid"
