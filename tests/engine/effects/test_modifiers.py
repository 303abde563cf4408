"""What modifiers do to rolls, to damage and to the numbers that always hold."""

import pytest

from events.kinds.combat import Attempted, Damage, Rolled
from tests.engine.effects.support import D20, Yard, losses
from tests.support import covers, only

HIT = "Ann,attack,Rex,sword,,4 4 4"


def rules(trigger, *effects):
    return "\n".join(
        f'rule.r{n} = {{ on = "{trigger}", do = {{ {effect} }} }}'
        for n, effect in enumerate(effects)
    )


@pytest.mark.parametrize(
    ("effects", "lost"),
    [
        (["add = 1", "multiply = 2"], 10),
        (["add = 1", "set = 7", "set = 2"], 8),
        (["multiply = 0.5", "add = 1"], 2),
        (["at_most = 3", "multiply = 5"], 3),
        (["at_least = 2", "add = -9"], 2),
        (['resist = "all"', 'resist = "all"'], 2),
        (['resist = "all"', 'resist = "all", by = 1', 'vulnerable = "all"'], 2),
    ],
)
def test_phases_are_fixed_whatever_the_order_of_the_file(effects, lost):
    for order in (effects, effects[::-1]):
        assert losses(Yard(rules("taking damage", *order)).play(HIT)) == [("Rex", lost)]


def test_each_modifier_is_a_term_of_the_damage():
    [blow] = only(Damage, Yard(rules("dealing damage", 'add = "1d4"')).play(f"{HIT} / 3"))
    assert blow.terms == (("sword", 2), ("hits", 3), ("defence", -1), ("r0", 3))


@covers("core.damage_types")
def test_a_sheet_resists_by_half_or_by_an_amount_and_shrugs_off_statuses():
    fire = 'ability.sword = { type = "fire", inflicts = "slow" }'
    for sheet, lost in (('resist = "fire"', 2), ("resist.fire = 3", 1), ('vulnerable = "fire"', 8)):
        assert losses(Yard(fire, f"Rex.{sheet}").play(HIT)) == [("Rex", lost)]
    scene = Yard(fire, 'Rex.immune = ["fire", "slow"]')
    assert losses(scene.play(HIT)) == [] and not scene["Rex"].statuses


def test_burning_and_hazards_can_be_resisted_too():
    scene = Yard("board.hazard.coals = { area = [2, 3, 2, 3], damage = 4 }", 'Ann.resist = "coals"')
    assert losses(scene.play("Ann,move,,,2 3")) == [("Ann", 2)]


def test_a_luck_roll_keeps_its_pool_and_can_be_a_critical():
    scene = Yard(
        rules("roll", "add = 1"),
        'rule.crit = { on = "dealing damage", when = "dice_showing(6) >= 3", do.multiply = 2 }',
    )
    events = scene.play("Ann,attack,Rex,sword,,1 1 1 1", "Ann,luck,,,,6 6 6 1")
    assert losses(events) == [("Rex", 8)]


def test_luck_and_layers_work_for_a_scripted_attack():
    scene = Yard(
        'ability.jab = { attack = "might", damage = "3 + margin", hit.apply = "slow" }',
        'Ann.abilities = "jab"',
        "Rex.layers = 1",
    )
    assert losses(scene.play("Ann,use,Rex,jab,,1 1", "Ann,luck,,,,4 4")) == [("Rex", 3)]
    assert "slow" in scene["Rex"].statuses


def test_a_games_own_roll_has_a_trigger():
    scene = Yard(rules("resolve roll", "add = -3"), "Rex.start.hp = 1")
    scene.play("Ann,surrender,Rex,might+melee,,4 1 1 / 1")
    assert "surrendered" in scene["Rex"].statuses


@pytest.mark.parametrize(
    ("way", "effects", "faces", "total"),
    [
        ("cancels", ["advantage = true"], "3 15", 18),
        ("cancels", ["advantage = 2"], "3 15", 18),
        ("cancels", ["disadvantage = true"], "3 15", 6),
        ("cancels", ["advantage = 2", "disadvantage = true"], "3", 6),
        ("stacks", ["advantage = 3", "disadvantage = true"], "3 15 4", 18),
        ("cancels", ['add = "1d4"', "add = 1"], "3 / 2", 9),
    ],
)
def test_a_total_is_modified(way, effects, faces, total):
    scene = Yard(D20, f'game = {{ advantage = "{way}", defence = 30 }}', rules("roll", *effects))
    assert only(Attempted, scene.play(f"Ann,use,Rex,sword,,{faces}"))[0].amount == total


def test_a_natural_twenty_can_hit_anything_and_double_the_dice():
    scene = Yard(
        D20,
        "game.defence = 30",
        'rule.a = { on = "after attack roll", when = "natural == 20", do.force = "hit" }',
        'rule.b = { on = "damage roll", when = "natural == 20", do.multiply = 2 }',
    )
    assert losses(scene.play("Ann,use,Rex,sword,,20 / 3 4")) == [("Rex", 7)]


@pytest.mark.parametrize(
    ("game", "row", "lost"),
    [
        ("rules = 'rings'", "attack,Rex,sword,,1 1 1 / 4 4 1", 3),
        (D20, "use,Rex,sword,,1 / 19 / 5", 5),
    ],
)
def test_a_roll_is_made_again_once(game, row, lost):
    scene = Yard(game, 'rule.a = { on = "after roll", when = "not success", do.reroll = true }')
    events = scene.play(f"Ann,{row}")
    assert losses(events) == [("Rex", lost)] and len(only(Attempted, events)) == 1


def test_a_roll_can_be_under_a_number():
    scene = Yard(D20, 'ability.sword.attack = "1d100 <= 20 * might"')
    assert losses(scene.play("Ann,use,Rex,sword,,41")) == []
    assert losses(scene.play("Ann,use,Rex,sword,,40 / 2")) == [("Rex", 2)]


def test_rules_that_always_hold_change_speed_actions_and_scores():
    scene = Yard(
        """trait.quick.do = [
            { multiply = 2, to = "speed" }, { add = 1, to = "actions" }, { set = 4, to = "might" }
        ]""",
        'Ann.traits = "quick"',
    )
    assert scene.state.actions_left == 4
    [roll] = only(Rolled, scene.play("Ann,attack,Rex,sword,,1 1 1 1 1"))
    assert roll.pool[0] == ("might", 4) and scene["Ann"].stats["might"] == 2
    scene.play("Ann,move,,,8 4")


def test_a_ban_can_be_about_the_target():
    scene = Yard(
        'ability.taunt = { targets = "enemy", do.apply = "taunted" }',
        'status.taunted.do = { forbid = "attack", when = "target != giver" }',
        'Ann.abilities = "taunt"',
    )
    scene.play("Ann,use,Rex,taunt", "Rex,attack,Ann,sword,,1 1")
    assert scene.refusal("Rex,attack,Bo,sword,,1 1") == "status.taunted"


def test_a_rule_that_is_switched_off_does_nothing():
    scene = Yard(rules("dealing damage", "add = 5"), "rule.r0.enabled = false")
    assert losses(scene.play(HIT)) == [("Rex", 4)]


def test_the_frightened_come_no_nearer():
    scene = Yard(
        'ability.scare = { range = 9, do.apply = "afraid" }',
        'status.afraid.do = { forbid = "move", towards = "giver" }',
        'Ann.abilities = "scare"',
    )
    scene.play("Ann,use,Tor,scare", "Tor,move,,,8 4")
    assert scene.refusal("Tor,move,,,7 4") == "status.afraid"


@pytest.mark.parametrize(("trigger", "lost"), [("targeted", 3), ("taking damage", 4)])
def test_a_bodyguard_takes_the_blow(trigger, lost):
    scene = Yard(
        f'trait.guard = {{ on = "{trigger}", whose = "ally", do.redirect = "me" }}',
        'Tor = { traits = "guard", layers = 1 }',
    )
    assert losses(scene.play(HIT)) == [("Tor", lost)]


def test_patches_of_ground_share_a_tag():
    scene = Yard(
        'board.ground.crate = { area = [3, 2, 3, 2], tags = "cover" }',
        """rule.c = { when = '"cover" in me.grounds', do = { add = 2, to = "defence" } }""",
    )
    assert losses(scene.play(HIT)) == [("Rex", 2)]


@pytest.mark.parametrize(
    ("test", "face", "lost", "is_marked"),
    [
        ('attack = "1d20 >= 10", hit', 10, 7, True),
        ('attack = "1d20 >= 10", hit', 9, 3, False),
        ('save = "1d20 >= 10", fail', 9, 7, True),
        ('save = "1d20 >= 10", fail', 10, 3, False),
        ('save = "1d20 >= 10", half = true, fail', 10, 3, False),
    ],
)
def test_a_glancing_roll_does_half_the_damage_and_nothing_else(test, face, lost, is_marked):
    yard = Yard(
        rules("after roll", "glancing = true"),
        f'ability.zap = {{ damage = 7, {test} = {{ apply = "marked" }} }}\nstatus.marked = {{}}',
        'Ann.abilities = ["zap"]',
    )
    assert losses(yard.play(f"Ann,use,Rex,zap,,{face}")) == [("Rex", lost)]
    assert ("marked" in yard.state.characters["Rex"].statuses) == is_marked


def test_a_rules_own_roll_is_modified_however_often_it_is_made_in_a_turn():
    yard = Yard(
        'rule.nick = { on = "hits", do = { roll = "1d6 >= 4", success = [{ damage = 1 }] } }',
        'rule.knack = { on = "roll", do = { add = 1 } }',
    )
    for _ in range(2):
        assert losses(yard.play(f"{HIT} 1 / 3")) == [("Rex", 4), ("Rex", 1)]


@pytest.mark.parametrize(
    ("game", "sheet", "speed"),
    [({}, "Ann.skills.move = 1", 9), (D20, "Ann.speed = 4", 9), (D20, "Ann.speed = 0", 1)],
)
def test_a_rule_that_always_holds_sees_the_speed_that_the_game_gives(game, sheet, speed):
    scene = Yard(game, sheet, 'rule.fleet.do = { add = "speed + 1", to = "speed" }')
    assert scene.state.rules.actions["move"].speed(scene.state, scene["Ann"]) == speed
