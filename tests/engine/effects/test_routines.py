"""Several uses for one action, prices that another resource pays, and statuses within statuses."""

import pytest

from tests.engine.effects.support import Yard, complaint, losses

BEAST = (
    "ability = { claw.damage = 1, bite.damage = 2, sting.damage = 3, roar.damage = 4 }",
    'Ann = { actions = 1, abilities = ["claw", "bite", "sting", "roar"] }',
)


@pytest.mark.parametrize(
    ("routines", "used", "refused"),
    [
        (["2 claw + bite"], "claw bite claw", "claw"),
        (["2 claw + bite"], "bite", "bite"),
        (["2 claw + bite"], "roar", "claw"),
        (["claw or bite + claw"], "claw bite", "claw"),
        (["3 claw", "bite + sting"], "sting", "claw"),
        (["2 damage"], "roar sting", "claw"),
    ],
)
def test_a_routine_gives_its_uses_in_any_order_and_no_others(routines, used, refused):
    scene = Yard(*BEAST, f"Ann.routines = {routines}")
    scene.play(*(f"Ann,use,Rex,{name}" for name in used.split()))
    assert scene.refusal(f"Ann,use,Rex,{refused}") == "rings.three_actions"


def test_each_action_buys_a_routine():
    scene = Yard(*BEAST, 'Ann = { actions = 2, routines = "2 claw" }')
    scene.play(*["Ann,use,Rex,claw"] * 4)
    assert (scene["Rex"].hp, scene.state.actions_left) == (16, 0)


@pytest.mark.parametrize(
    ("routine", "words"),
    [("2 clwa", "Did you mean 'claw'?"), ("claw +", "with + between"), ("13 claw", "limit is 12")],
)
def test_faults_in_a_routine(routine, words):
    assert words in complaint(*BEAST, f'Ann.routines = "{routine}"')


def test_a_price_is_paid_from_the_next_resource_that_has_enough():
    scene = Yard(
        'resource = { low = { start = 1, else = "mid" }, mid.else = "high", high.start = 1 }',
        "ability.zap = { damage = 1, spend.low = 1 }",
        'Ann.abilities = "zap"',
    )
    scene.play("Ann,use,Rex,zap")
    assert (scene["Ann"].get("low"), scene["Ann"].get("high")) == (0, 1)
    scene.play("Ann,use,Rex,zap")
    assert scene.refusal("Ann,use,Rex,zap") == "ability.zap"


def test_a_status_brings_the_rules_of_those_that_it_includes():
    scene = Yard(
        'status = { soft.do.vulnerable = "all", limp.includes = "soft", asleep.includes = "limp" }',
        """ability.poke = { damage = 1, when = '"soft" in target.statuses' }""",
        'Ann.abilities = "poke"',
        'Rex.start.statuses = "asleep"',
    )
    assert losses(scene.play("Ann,use,Rex,poke")) == [("Rex", 2)]


def test_a_status_can_last_while_its_bearer_has_another():
    scene = Yard(
        "status = { held = {}, pinned = {} }",
        """ability.grab.do = [{ apply = "held" }, { apply = "pinned", while = "target's held" }]""",
        'ability.release.do.remove = "held"',
        'Ann.abilities = ["grab", "release"]',
    )
    scene.play("Ann,use,Rex,grab")
    assert set(scene["Rex"].statuses) == {"held", "pinned"}
    scene.play("Ann,use,Rex,release")
    assert not scene["Rex"].statuses


def test_a_lower_maximum_takes_hp_with_it():
    scene = Yard('ability.sap.do = { spend.max_hp = 6, on = "target" }', 'Ann.abilities = "sap"')
    scene.play("Ann,use,Rex,sap")
    assert (scene["Rex"].hp, scene["Rex"].max_hp) == (14, 14)


def test_a_critical_doubles_the_dice_that_rules_add_but_not_those_of_a_save_that_follows():
    scene = Yard(
        'rule.six = { on = "after attack roll", when = "natural == 6", do.critical = true }',
        'rule.twice = { on = "damage roll", when = "critical", do.multiply = 2 }',
        'rule.fiery = { on = "dealing damage", when = "critical", do.add = "1d4" }',
        'ability.fang = { attack = "1d6 >= 2", damage = "1d4" }',
        'ability.fang.hit = { save = "1d6 >= 7", fail.damage = "1d4" }',
        'Ann.abilities = "fang"',
    )
    assert losses(scene.play("Ann,use,Rex,fang,,6 / 1 1 / 2 2 / 6 / 3")) == [("Rex", 6), ("Rex", 3)]
