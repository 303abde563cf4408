"""Stacks and counters that pay only at a threshold, and statuses that end with the turn."""

import pytest

from tests.actors.policies.drills import drill, fighter, turn, turns

BLADES = (
    "ability.blade = { damage = 5 }",
    "ability.rime = { damage = 4 }",
    "ability.club = { damage = 3 }",
    "status.chill.stacks = 3",
    'status.icebound.do = [{ forbid = "everything" }]',
)
FREEZE = """{ apply = "icebound", until = "end of target's next turn" }"""
AT_THREE = """{{ if = 'stacks_of({0}, "chill") >= 3', then = [
    {{ remove = "chill", on = "{0}" }}, {1}] }}"""
COMBO = "resource.combo = { start = 0, most = 3 }"


def duel(on_a_hit, *more, orc_hp=60):
    rule = f"""rule.frost = {{ on = "damages", when = 'ability == "rime"', do = [{on_a_hit}] }}"""
    ada = fighter("Ada", (2, 2), "blade rime", hp=60)
    return drill(*BLADES, rule, *more, ada, fighter("Orc", (3, 2), "club", hp=orc_hp))


@pytest.mark.parametrize(
    "rules",
    [
        ['{ apply = "chill" }, ' + AT_THREE.format("target", FREEZE)],
        ['{ apply = "chill" }, ' + AT_THREE.format("target", "{ damage = 9 }")],
        ['{ apply = "chill", on = "me" }, ' + AT_THREE.format("me", "{ damage = 9 }")],
        [
            '{ apply = "chill" }',
            'status.chill.when = "stacks > 2"',
            'status.chill.do = [{ forbid = "club" }]',
        ],
        [
            '{ restore = { combo = 1 }, on = "me" }, { if = "combo >= 3", then = ['
            '{ spend = { combo = 3 }, on = "me" }, { damage = 9 }] }',
            COMBO,
        ],
    ],
    ids=["a freeze", "a burst", "on oneself", "while it stands", "a counter"],
)
def test_the_weaker_blade_is_used_to_build_up_to_a_threshold(rules):
    assert turns(duel(*rules), 3) == ["rime"] * 3


@pytest.mark.parametrize(
    ("chill", "prize", "orc_hp"),
    [
        ('{ apply = "chill" }', "{ damage = 2 }", 60),
        ('{ apply = "chill" }', "{ heal = 9 }", 60),
        ('{ apply = "chill" }', FREEZE, 8),
        ('{ apply = "chill", until = "end of this turn" }', "{ damage = 9 }", 60),
    ],
    ids=["too little", "a gift", "he falls first", "it melts"],
)
def test_a_threshold_that_would_not_repay_the_steps_is_left(chill, prize, orc_hp):
    game = duel(f"{chill}, {AT_THREE.format('target', prize)}", orc_hp=orc_hp)
    assert turns(game, 1) == ["blade"]


def boxers(trick, *more):
    return drill(
        "game.actions = 2",
        "ability.jab = { damage = 3 }",
        f"ability.trick = {{ {trick} }}",
        *more,
        fighter("Ada", (2, 2), "jab trick", hp=40),
        fighter("Orc", (3, 2), "jab", hp=40),
    )


@pytest.mark.parametrize(("actions", "played"), [(1, ["jab Orc", "trick Orc"]), (2, ["trick Orc"])])
def test_being_bound_for_the_rest_of_a_turn_costs_nothing_once_its_actions_are_spent(
    actions, played
):
    blow = "{ damage = 3 }, " * (actions - 1)
    game = boxers(
        f"""targets = "enemy", actions = {actions}, do = [{blow}
        {{ apply = "clinched", until = "end of target's next turn" }},
        {{ apply = "clinched", on = "me", until = "end of this turn" }}]""",
        'status.clinched.do = [{ forbid = "jab" }]',
    )
    assert turn(game) == played


def test_an_opening_that_ends_with_the_turn_is_not_made_with_the_last_action():
    game = boxers(
        'targets = "enemy", actions = 2, do = [{ apply = "open", until = "end of this turn" }]',
        'status.open = { on = "taking damage", do = [{ add = 9 }] }',
    )
    assert turn(game) == ["jab Orc"] * 2
