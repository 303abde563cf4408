import pytest

from events.kinds.combat import Rolled
from tests.engine.effects.support import losses
from tests.engine.games.aubaine.combat.glade import Glade, verdict
from tests.support import covers, only

SHIELD = 'Ada = { traits = "targe", durability = 8, abilities = ["raise-shield", "war-chant"] }'
TOUGH = 'trait.tough = { on = "taking damage", do.add = -1 }'


def test_armour_holds_even_where_bare_dexterity_would_be_better():
    scene = Glade('Ben = { traits = "chain-mail", stats.dexterity = 7 }')
    assert verdict(scene.play("Orc,use,Ben,strike,,2 3"))[2] == 18


@pytest.mark.parametrize(("tag", "more"), [("light cover", 1), ("cover", 2), ("heavy cover", 3)])
def test_cover_is_against_attacks_from_afar(tag, more):
    scene = Glade(f'board.ground.wall = {{ area = [3, 3, 3, 3], tags = "{tag}" }}')
    assert verdict(scene.play("Orc,use,Ada,strike,,2 3"))[2] == 13
    assert verdict(scene.play("Pox,use,Ada,shortbow,,6 7"))[::2] == (False, 13 + more)


@covers("rule.block")
@pytest.mark.parametrize(("dice", "lost", "durability"), [("2 3", 0, 1), ("6 6", 6, 0)])
def test_a_block_stops_what_the_shield_can_take(dice, lost, durability):
    scene = Glade(SHIELD)
    scene.play("Ada,use,,raise-shield", f"Orc,use,Ada,longsword,,9 9 / {dice}", "Ada,react,,block")
    assert (30 - scene["Ada"].hp, scene["Ada"].get("durability")) == (lost, durability)
    assert ("shielded" in scene["Ada"].statuses) == bool(durability)


def test_a_block_comes_after_resistance_and_a_whole_one_is_no_wound():
    scene = Glade(SHIELD, 'Ada.resist = "slashing"')
    scene.play("Ada,use,,raise-shield", "Ada,use,Ben,war-chant", "Orc,use,Ada,longsword,,9 9 / 6 6")
    assert not only(Rolled, scene.play("Ada,react,,block"))
    assert (scene["Ada"].hp, scene["Ada"].get("durability")) == (30, 1)


@covers("status.shielded")
def test_a_block_meets_the_dice_that_a_rule_adds_too():
    scene = Glade(SHIELD, 'rule.keen = { on = "dealing damage", do.add = "2d6" }')
    scene.play("Ada,use,,raise-shield", "Orc,use,Ada,longsword,,9 9 / 1 1 / 6 6")
    assert losses(scene.play("Ada,react,,block")) == [("Ada", 16 - 8)]
    assert scene["Ada"].get("durability") == 0


def test_a_shield_that_is_not_raised_does_nothing():
    scene = Glade(SHIELD)
    assert verdict(scene.play("Orc,use,Ada,strike,,5 5 / 1")) == (True, 13, 13)
    assert scene.asked is None


@pytest.mark.parametrize(("mended", "left"), [("false", 0), ("true", 8)])
def test_a_rest_mends_no_shield_but_by_a_house_rule(mended, left):
    scene = Glade(
        SHIELD,
        "Ada.start.durability = 0",
        'stage = [{ fight = ["Orc", "Pox"] }]',
        f"rule.shields-mended.enabled = {mended}",
    )
    scene.play("Ada,rest,,long")
    assert scene["Ada"].get("durability") == left


@pytest.mark.parametrize(
    ("sheet", "taken"),
    [
        # 11 less 1 is 10, and half of that 5. Halving first would leave 4.
        ('traits = "tough"', 5),
        ("resist.fire = 1", 5),
        ('traits = "tough", resist = "fire"', 2),
        ('traits = "tough", vulnerable = "fire"', 10),
        ('traits = "tough", resist = "fire", vulnerable = "fire"', 5),
        ('traits = ["tough", "cool"], resist = "fire", vulnerable = "all"', 5),
        ('traits = ["tough", "cool"], resist = "fire"', 2),
    ],
)
def test_the_order_of_damage(sheet, taken):
    scene = Glade(TOUGH, 'trait.cool.do.resist = "fire"', f"Pox = {{ {sheet} }}")
    assert losses(scene.play("Ben,use,,flame-burst,8 3,11 11 / 5 6")) == [("Pox", taken)]


@pytest.mark.parametrize(
    ("sheet", "taken"),
    [
        # The blade does 2 and Strength's 3, and the flame 8.
        ("hp = 40", 13),
        ('resist = "fire"', 9),
        ('resist = "slashing"', 10),
        ('resist = "all"', 6),
        ('traits = "tough", vulnerable = "fire"', 19),
        ('traits = "tough", vulnerable = "slashing"', 17),
    ],
)
def test_each_type_in_a_blow_meets_its_own_resistance(sheet, taken):
    scene = Glade(TOUGH, 'ability.longsword.plus.fire = "1d8"', f"Orc = {{ {sheet} }}")
    assert losses(scene.play("Ada,use,Orc,longsword,,9 9 / 1 1 / 8")) == [("Orc", taken)]


@pytest.mark.parametrize("sheet", ['traits = "plated", immune = "slashing"', "resist.all = 7"])
def test_what_the_largest_share_cannot_bear_comes_off_the_next(sheet):
    scene = Glade(
        'trait.plated = { on = "taking damage", do.add = -7 }',
        'ability.longsword.plus.fire = "1d8"',
        f"Orc = {{ {sheet} }}",
    )
    assert losses(scene.play("Ada,use,Orc,longsword,,9 9 / 1 1 / 4")) == [("Orc", 2)]


@pytest.mark.parametrize("name", ["ardour", "zeal"])
def test_the_largest_share_is_found_after_all_that_is_added(name):
    """The blade's 5 and 4 more outweigh the flame's 6, whatever the rule is called."""
    scene = Glade(
        TOUGH,
        f'rule.{name} = {{ on = "dealing damage", do.add = 4 }}',
        'ability.longsword.plus.fire = "1d8"',
        'Orc = { traits = "tough", vulnerable = "fire" }',
    )
    assert losses(scene.play("Ada,use,Orc,longsword,,9 9 / 1 1 / 6")) == [("Orc", 8 + 12)]


def test_temporary_hp_of_two_effects_add_up_and_of_one_do_not():
    scene = Glade("ability.bark = { temp_hp = 5 }", 'Ben.abilities = "bark"')
    rows = "Ada,use,Ada,ward,,2 2", "Ben,use,Ada,bark", "Ada,use,Ada,ward,,1 2", "Ben,use,Ada,bark"
    held = [scene.play(row) and scene["Ada"].temp_hp for row in (*rows, "Ada,use,Ada,ward,,3 3")]
    assert held[:2] + held[4:] == [4, 9, 11]


def test_temporary_hp_go_first_and_what_is_left_ends_in_its_time():
    scene = Glade("ability.bark = { temp_hp = 5 }", 'Ben.abilities = "bark"')
    scene.play("Ada,use,Ada,ward,,4 4", "Ben,use,Ada,bark", "Orc,use,Ada,strike,,9 9 / 1")
    held = [scene.next_turn_of("Ada") and scene["Ada"].temp_hp for _ in range(3)]
    assert (held, scene["Ada"].hp) == ([10, 10, 5], 30)
