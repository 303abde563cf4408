import pytest

from events.kinds.combat import Recover, Rolled
from events.kinds.table import TurnStarted
from tests.engine.games.aubaine.combat.glade import Glade, first_roll, starting, verdict
from tests.support import covers, only

UNROLLED = [f"{name}.initiative = 0" for name in ("Ada", "Ben", "Orc", "Pox")]


@pytest.mark.parametrize("seed", range(12))
def test_initiative_is_a_d4_and_dexterity_and_players_win_ties(seed):
    scene = Glade(*UNROLLED, by_hand=False, seed=bytes([seed]))
    rolls = only(Rolled, scene.game.events)
    totals = {each.actor: each.amount + scene[each.actor].score("dexterity") for each in rolls}
    ranks = [(-totals[name], scene[name].team != "party") for name in scene.state.order]
    assert {(each.sides, len(each.faces)) for each in rolls} == {(4, 1)}
    assert ranks == sorted(ranks)


def test_a_group_can_share_one_roll():
    group = "Pox = { count = 3, at = [8, 0, 9, 9] }"
    scene = Glade(*UNROLLED, group, "game.group_initiative = true", by_hand=False)
    assert len(only(Rolled, scene.game.events)) == 4


@covers("core.initiative", "status.surprised")
def test_the_surprised_go_last_for_one_round():
    scene = Glade('Pox.traits = "ambusher"')
    for _ in range(7):
        scene.play(f"{scene.state.active},end")
    turns = [event.actor for event in only(TurnStarted, scene.game.events)]
    assert turns == ["Orc", "Pox", "Ada", "Ben", "Ada", "Ben", "Orc", "Pox"]


def test_the_surprised_have_no_reaction_until_their_turn_is_over():
    scene = Glade(starting("Orc", "surprised"))
    scene.play("Ben,move,,,4 8", "Orc,end", "Ada,move,,,1 3")
    assert (scene["Ben"].at, scene.asked) == ((4, 8), ("Orc", "longsword", "strike"))


@covers("rule.opportunity-attack")
def test_one_opportunity_attack_in_a_round():
    scene = Glade()
    scene.play("Ada,move,,,1 3", "Orc,react,,longsword,,6 6 / 1 1", "Ben,move,,,4 8")
    assert (scene["Ada"].hp, scene["Ada"].at, scene.asked) == (26, (1, 3), None)


def test_a_spears_reach_is_left_two_squares_off():
    scene = Glade('Orc.abilities = "spear"')
    scene.play("Ada,move,,,2 3")
    assert scene.asked is None
    scene.play("Ada,move,,,1 3")
    assert scene.asked == ("Orc", "spear")


def test_the_blinded_make_no_opportunity_attack():
    scene = Glade(starting("Orc", "blinded"))
    scene.play("Ada,move,,,1 3")
    assert scene.asked is None


def test_a_second_light_weapon_takes_the_bonus_action_and_adds_no_characteristic():
    scene = Glade()
    assert scene.refusal("Ben,use,Orc,off-hand-dagger,,6 6 / 2") == "ability.off-hand-dagger"
    scene.play("Ben,use,Orc,dagger,,1 2", "Ben,use,Orc,off-hand-dagger,,6 6 / 2")
    assert scene["Orc"].hp == 38
    assert scene.refusal("Ben,use,Orc,off-hand-dagger,,6 6 / 2") == "ability.off-hand-dagger"


@pytest.mark.parametrize(
    ("rows", "furthest"),
    [
        ([], 3),
        (["Pox,use,,stand"], 3),
        (["Pox,move,,,8 1", "Pox,use,,stand"], 2),
        (["Pox,use,,dash"], 6),
    ],
)
def test_crawling_costs_double_and_standing_half_the_speed(rows, furthest):
    scene = Glade(starting("Pox", "prone"), "Pox.at = [8, 0]")
    scene.play(*rows, f"Pox,move,,,8 {furthest}")
    assert scene.refusal(f"Pox,move,,,8 {furthest + 1}") == "core.split_movement"


def test_nobody_stands_with_too_little_movement_left_or_no_speed():
    scene = Glade(starting("Pox", "prone"), starting("Ada", "prone", "restrained"))
    assert scene.refusal("Ada,use,,stand") == "ability.stand"
    scene.play("Pox,move,,,8 5")
    assert scene.refusal("Pox,use,,stand") == "ability.stand"


def test_difficult_ground_costs_double():
    scene = Glade("board.ground.mire = { area = [0, 4, 13, 9], cost = 2 }")
    assert scene.refusal("Pox,move,,,8 7")
    scene.play("Pox,move,,,8 6")


@pytest.mark.parametrize(
    ("pick", "at", "prone"), [("push", (5, 3), False), ("knockdown", (4, 3), True)]
)
def test_a_shove_pushes_or_knocks_down(pick, at, prone):
    scene = Glade()
    scene.play("Ada,use,Orc,shove,,9 9 / 2 3", f"Ada,pick,,{pick}")
    assert (scene["Orc"].at, "prone" in scene["Orc"].statuses) == (at, prone)


@pytest.mark.parametrize(
    ("rows", "is_held"),
    [
        (["Ben,end", "Orc,roll,,,,3 4"], True),
        (["Ben,end", "Orc,roll,,,,4 4"], False),
        (["Ada,use,Orc,let-go"], False),
        (["Ada,move,,,1 3", "Orc,decline"], False),
        (["GM,set,Ada,dead=true"], False),
    ],
)
def test_a_hold_lasts_until_it_is_broken_let_go_or_out_of_reach(rows, is_held):
    scene = Glade()
    scene.play("Ada,use,Orc,grapple,,9 9 / 2 3", *rows)
    assert set(scene["Orc"].statuses) == ({"held", "restrained"} if is_held else set())


def test_a_sleeper_does_not_struggle():
    scene = Glade(starting("Orc", "asleep"))
    scene.play("Ada,use,Orc,grapple,,9 9 / 2 3", "Ben,end")
    assert (scene.state.active, scene.asked) == ("Orc", None)
    assert "held" in scene["Orc"].statuses


def test_only_the_holder_lets_go_and_a_shield_leaves_no_hand_free():
    scene = Glade('Ben.traits = "targe"')
    scene.play("Ada,use,Orc,grapple,,9 9 / 2 3")
    assert scene.refusal("Ben,use,Orc,let-go") == "ability.let-go"
    assert scene.refusal("Ben,use,Orc,grapple,,9 9 / 2 3") == "trait.targe"


@pytest.mark.parametrize(("pick", "attack", "save"), [("parry", 3, 2), ("sidestep", 2, 3)])
def test_a_dodge_hampers_attacks_or_helps_saves(pick, attack, save):
    scene = Glade()
    scene.play("Ada,use,,dodge", f"Ada,pick,,{pick}")
    assert len(first_roll(scene.play(f"Orc,use,Ada,strike,,{'2 ' * attack}")).faces) == attack
    assert len(first_roll(scene.play(f"Orc,use,Ada,dread,,{'9 ' * save}")).faces) == save


def test_a_dodge_ends_with_no_speed():
    scene = Glade()
    scene.play("Ada,use,,dodge", "Ada,pick,,parry", "Orc,use,Ada,grapple,,9 9 / 2 3")
    assert "parrying" not in scene["Ada"].statuses


def test_a_readied_shot_comes_as_a_foe_passes_a_doorway():
    scene = Glade("board.walls = [[6, 0, 6, 3], [6, 5, 6, 9]]", "Pox.at = [7, 1]")
    scene.play("Ben,use,,ready", "Pox,move,,,7 7")
    assert scene.asked == ("Ben", "shortbow")
    assert verdict(scene.play("Ben,react,,shortbow,,6 6 / 1"))[0]
    assert (scene["Pox"].at, scene.asked) == ((7, 7), None)
    assert "waiting" not in scene["Ben"].statuses


@covers("status.concentrating")
@pytest.mark.parametrize(("dice", "lasts"), [("6 6", True), ("5 6", False)])
def test_a_wound_tests_concentration_against_15(dice, lasts):
    scene = Glade()
    scene.play("Ada,use,Ben,war-chant", f"Orc,use,Ada,strike,,9 9 / 1 / {dice}")
    assert ("heartened" in scene["Ben"].statuses) == lasts


@pytest.mark.parametrize(
    "row",
    [
        *(f"GM,set,Ada,{what}=true" for what in ("asleep", "stunned", "enraged")),
        *("GM,set,Ada,hp=0", "Ada,use,,stop-concentrating"),
    ],
)
def test_what_else_ends_concentration(row):
    scene = Glade()
    scene.play("Ada,use,Ben,war-chant", row)
    assert not scene["Ben"].statuses


def test_a_second_skill_ends_the_first_even_if_it_is_cancelled():
    scene = Glade("rule.hush = { on = \"action\", when = 'round == 2', do.cancel = true }")
    scene.play("Ada,use,Ben,war-chant", "Pox,end", "Ada,use,Ada,war-chant")
    assert not (scene["Ben"].statuses or scene["Ada"].statuses)


def after_a_first_fight(*rows):
    scene = Glade(
        'stage = [{ fight = ["Orc"] }, { fight = ["Pox"] }]',
        "rule.foes-die-at-once.enabled = true",
        "Orc.hp = 1",
        "Pox = { initiative = 20, at = [2, 3] }",
        'Ada = { known = "second-wind", start.hp = 10 }',
    )
    scene.play("GM,fight", *rows)
    return scene


def test_a_reaction_that_ends_one_fight_is_back_as_the_next_opens():
    scene = after_a_first_fight("Orc,move,,,4 1", "Ben,decline", "Ada,react,,strike,,9 9 / 1")
    scene.play("Orc,end", "GM,fight", "Pox,move,,,0 3")
    assert scene.asked == ("Ada", "longsword", "strike")


def test_between_fights_bonus_actions_are_not_counted():
    scene = after_a_first_fight("Ada,use,Ada,ward,,1 1", "Ada,use,Orc,strike,,9 9 / 1", "Ada,end")
    events = scene.play("Ada,use,Ada,ward,,1 1", "Ada,use,Ada,second-wind,,1 1")
    assert [event.amount for event in only(Recover, events)] == [4]
