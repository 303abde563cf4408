"""Drills in which a deed pays only later: aiming, reloading, marking, watching and getting free."""

import pytest

from tests.actors.policies.drills import SPLIT, drill, fighter, turn, turns

BONUS = 'resource.bonus = { start = 1, resets = "turn" }'
# It neither moves nor strikes, so that Ada has all the time that she wants.
POST = fighter("Post", (3, 2), "", hp=200, more="speed = 0")
AIM_AS_A_STATUS = """
ability.aim = { do = [{ apply = "aimed", on = "me" }] }
ability.shot = { range = 10, damage = 4 }
status.aimed.stacks = 9
status.aimed.on = "dealing damage"
status.aimed.do = [{ add = "GAIN * stacks" }]
status.aimed.also = [{ on = "damages", do = [{ remove = "aimed" }] }]
"""
AIM_AS_A_RESOURCE = """
resource.focus = { most = 9 }
ability.aim = { do = [{ restore = { focus = 1 } }] }
ability.shot = { range = 10, damage = "4 + GAIN * focus", do = [{ spend = { focus = 9 } }] }
"""
AMMO = """
resource.ammo = { start = 3 }
ability.gun = { range = 10, damage = 8, spend = { ammo = 1 } }
ability.ready = { do = [{ restore = { ammo = 3 } }] }
"""
USES = """
ability.gun = { range = 10, damage = 8, uses = 3 }
ability.ready = { do = [{ restore = { gun = 3 } }] }
"""
HEAT = """
resource.heat = { most = 9 }
ability.ready = { do = [{ spend = { heat = 9 } }] }
ability.gun = { range = 10, damage = 8, do = [{ restore = { heat = 1 } }]"""
HEAT_THAT_BARS = HEAT + ', when = "heat < 3" }'
HEAT_THAT_HURTS = HEAT + ' }\nrule.hot = { on = "turn start", when = "heat >= 3", do.damage = 4 }'
HEAT_IN_STACKS = """
status.hot = { stacks = 9, when = "stacks >= 3", do = [{ forbid = "gun" }] }
ability.gun = { range = 10, damage = 8, do = [{ apply = "hot", on = "me" }] }
ability.ready = { do = [{ remove = "hot", on = "me" }] }
"""
DODGE = """
status.dodging = { on = "attacked", do = [{ add = -10 }] }
ability.dodge = { do = [{ apply = "dodging", on = "me", until = "start of my next turn" }] }
"""
HELD = 'status.held = { do = [{ set = 0, to = "speed" }] }'


@pytest.mark.parametrize("aim", [AIM_AS_A_STATUS, AIM_AS_A_RESOURCE])
@pytest.mark.parametrize(("gain", "best"), [(3, ["shot", "shot"]), (9, ["aim", "shot"])])
def test_an_aim_is_taken_if_it_adds_more_than_a_shot_and_is_never_hoarded(aim, gain, best):
    game = drill(aim.replace("GAIN", str(gain)), fighter("Ada", (2, 2), "aim shot"), POST)
    assert turns(game, 4) == 2 * best


def test_out_of_reach_one_aim_is_enough():
    aim = AIM_AS_A_STATUS.replace("GAIN", "9")
    game = drill(aim, fighter("Ada", (15, 2), "aim shot"), POST)
    assert turns(game, 3) == ["aim", "move", "shot"]


def test_a_weapon_is_charged_for_as_many_turns_as_it_takes():
    game = drill(
        "resource.charge = {}",
        "ability.wind = { do = [{ restore = { charge = 1 } }] }",
        "ability.beam = { damage = 30, spend = { charge = 2 } }",
        fighter("Ada", (2, 2), "wind beam sword"),
        POST,
    )
    assert turns(game, 3) == ["wind", "wind", "beam"]


def test_a_sure_parry_is_drawn_so_that_the_next_blow_lands():
    game = drill(
        "game.actions = 2",
        'ability.jab = { attack = "1d1 >= 1", damage = 6 }',
        'trait.parry = { on = "about to be hit", reaction = true, do = [{ force = "miss" }] }',
        fighter("Ada", (2, 2), "jab"),
        fighter("Orc", (3, 2), more='traits = ["parry"]'),
    )
    assert turns(game, 1) == ["jab", "jab"]
    assert game.state.characters["Orc"].hp == 14


def test_an_opening_that_one_blow_uses_up_counts_once():
    game = drill(
        'status.open = { on = "taking damage", do = [{ add = 2 }, { remove = "open" }] }',
        'ability.feint = { do = [{ apply = "open" }] }',
        fighter("Ada", (2, 2), "feint sword"),
        POST,
    )
    assert turns(game, 1) == ["sword"]


@pytest.mark.parametrize("gun", [AMMO, USES, HEAT_THAT_BARS, HEAT_THAT_HURTS, HEAT_IN_STACKS])
def test_a_gun_is_made_ready_when_it_has_to_be_and_no_sooner(gun):
    game = drill(gun, fighter("Ada", (2, 2), "gun ready sword", hp=200), POST)
    assert turns(game, 8) == 2 * ["gun", "gun", "gun", "ready"]


def test_heat_that_would_kill_is_vented_before_anything_else():
    game = drill(
        HEAT + " }",
        'rule.hot = { on = "turn end", do = [{ damage = "heat" }] }',
        fighter("Ada", (2, 2), "gun ready", hp=5, more="heat = 6"),
        fighter("Orc", (8, 2), hp=9),
    )
    assert turns(game, 1) == ["ready"]


def test_a_gun_that_is_hardly_better_than_the_sword_stays_empty():
    game = drill(AMMO.replace("= 8", "= 5"), fighter("Ada", (2, 2), "gun ready sword"), POST)
    assert turns(game, 4) == ["gun", "gun", "gun", "sword"]


@pytest.mark.parametrize("until", ["", ', until = "end of this turn"'])
@pytest.mark.parametrize(
    "mark",
    [
        'status.marked = { on = "taking damage", when = "attacker == giver", do = [{ add = 3 }] }',
        """trait.hunter = { on = "dealing damage", when = '"marked" in target.statuses', """
        "do = [{ add = 3 }] }\nstatus.marked = {}",
    ],
)
def test_a_hunter_marks_the_quarry_and_then_shoots_it(mark, until):
    game = drill(
        BONUS,
        mark,
        "ability.mark = { range = 10, actions = 0, spend = { bonus = 1 }, "
        f'do = [{{ apply = "marked"{until} }}] }}',
        fighter("Ada", (2, 2), "bow mark", more='traits = ["hunter"]' * ("hunter" in mark)),
        fighter("Orc", (8, 2), hp=30),
        fighter("Gob", (8, 4), hp=25),
    )
    assert turn(game) == ["mark Gob", "bow Gob"]


@pytest.mark.parametrize(("weapon", "best"), [("maul", "scare Orc"), ("bow", "bow Orc")])
def test_fear_is_for_a_foe_who_has_to_come_close(weapon, best):
    game = drill(
        'status.afraid = { do = [{ forbid = "move", towards = "giver" }] }',
        'ability.scare = { range = 8, do = [{ apply = "afraid", until = "3 rounds" }] }',
        fighter("Ada", (2, 2), "bow scare"),
        fighter("Orc", (7, 2), weapon, hp=30),
    )
    assert turn(game) == [best]


@pytest.mark.parametrize("moment", ['"enters reach", within = 4', '"moved", whose = "enemy"'])
@pytest.mark.parametrize(
    ("x", "weapon", "best"), [(5, "sword", "pistol"), (9, "sword", "watch"), (9, "pistol", "move")]
)
def test_a_watch_is_kept_for_a_foe_who_has_to_walk_into_it(moment, x, weapon, best):
    game = drill(
        f'status.watching = {{ on = {moment}, reaction = true, do = [{{ use = "pistol" }}] }}',
        "ability.pistol = { range = 4, damage = 5 }",
        'ability.watch = { do = [{ apply = "watching", on = "me", until = "2 rounds" }] }',
        fighter("Ada", (2, 2), "pistol watch"),
        fighter("Orc", (x, 2), weapon),
    )
    assert turns(game, 1) == [best]


def test_a_watch_is_better_than_nothing():
    game = drill(
        SPLIT,
        'status.watching = { on = "moved", whose = "enemy", do = [{ use = "bow" }] }',
        'ability.watch = { do = [{ apply = "watching", on = "me", until = "2 rounds" }] }',
        fighter("Ada", (0, 2), "bow watch", more="speed = 1"),
        fighter("Orc", (15, 2), "bow"),
    )
    assert turns(game, 1) == ["move", "watch"]


@pytest.mark.parametrize(("split", "best"), [("", ["move"]), (SPLIT, ["move", "dodge"])])
def test_a_dodge_is_for_an_action_to_spare_on_the_way(split, best):
    game = drill(split, DODGE, fighter("Ada", (0, 2), "sword dodge"), fighter("Orc", (15, 2)))
    assert turns(game, 1) == best


def test_a_foe_on_their_last_legs_is_struck_and_not_dodged():
    game = drill(DODGE, fighter("Ada", (2, 2), "sword dodge"), fighter("Orc", (3, 2), hp=1))
    assert turns(game, 1) == ["sword"]


@pytest.mark.parametrize(("weapon", "best"), [("nip", "grab"), ("sword", "sword")])
def test_one_whose_blows_are_weak_holds_a_brute_back_from_the_archers(weapon, best):
    game = drill(
        HELD,
        'ability.grab = { do = [{ contest = "1d20 vs 1d20", win = [{ apply = "held" }] }] }',
        fighter("Ada", (5, 2), f"{weapon} grab", hp=40),
        fighter("Bo", (0, 2), "bow"),
        fighter("Ogre", (6, 2), "maul", hp=60),
    )
    assert turns(game, 1) == [best]


@pytest.mark.parametrize(("x", "best"), [(3, "sword"), (9, "escape")])
def test_a_hold_is_broken_only_if_it_keeps_one_from_the_fight(x, best):
    game = drill(
        HELD,
        'ability.escape = { targets = "self", '
        'do = [{ roll = "1d20 >= 10", success = [{ remove = "held" }] }] }',
        fighter("Ada", (2, 2), "sword escape", more='start.statuses = ["held"]'),
        fighter("Orc", (x, 2), "bow"),
    )
    assert turns(game, 1) == [best]


@pytest.mark.parametrize(
    ("price", "hindrance", "best"),
    [
        ("actions = 0, do = [UP, { spend = { movement = 3 } }]", -2, ["stand", "sword"]),
        ("do = [UP]", -10, ["stand"]),
        ("do = [UP]", -2, ["sword"]),
    ],
)
def test_the_prone_stand_up_if_it_is_worth_what_it_takes(price, hindrance, best):
    game = drill(
        SPLIT,
        f'status.prone = {{ on = "attack roll", do = [{{ add = {hindrance} }}] }}',
        f"ability.stand = {{ {price} }}".replace("UP", '{ remove = "prone", on = "me" }'),
        fighter("Ada", (2, 2), "sword stand", more='start.statuses = ["prone"]'),
        POST,
    )
    assert turns(game, 1) == best


TAUNT = """
status.goaded = { on = "attack roll", when = "target != giver", do = [{ add = -5 }] }
ability.taunt.range = 3
ability.taunt.actions = 0
ability.taunt.uses = 1
ability.taunt.per = "turn"
ability.taunt.do = [{ apply = "goaded", until = "start of my next turn" }]
"""


@pytest.mark.parametrize(
    ("company", "best"), [(fighter("Bo", (4, 2)), ["taunt", "sword"]), ("", ["sword"])]
)
def test_a_taunt_is_for_when_there_is_a_friend_to_shield(company, best):
    ada = fighter("Ada", (2, 2), "sword taunt", hp=40)
    game = drill(TAUNT, ada, company, fighter("Ogre", (3, 2), "maul", hp=60))
    assert turns(game, 1) == best


def test_stress_that_takes_someone_out_is_as_good_as_a_wound():
    game = drill(
        "resource.stress = { most = 3 }",
        "status.broken = { down = true }",
        'rule.breaking = { on = "turn start", when = "stress >= 3", do = [{ apply = "broken" }] }',
        "ability.jeer = { do = [{ restore = { stress = 1 }, on = 'target' }] }",
        fighter("Ada", (2, 2), "sword jeer"),
        POST,
    )
    assert turn(game) == ["jeer Post"]


def test_a_shield_that_wears_out_is_still_for_blocking():
    game = drill(
        "resource.durability.start = 8",
        'trait.block = { on = "taking damage", when = "durability > 0", reaction = true, do = ['
        '{ at_most = "max(damage - durability, 0)" }, { spend = { durability = "damage" } }] }',
        "ability.club = { damage = 6 }",
        fighter("Ada", (2, 2), hp=30, more='traits = ["block"]'),
        fighter("Orc", (3, 2), "club", hp=60),
    )
    turn(game)
    turn(game)
    assert game.state.characters["Ada"].hp == 30


def test_a_lone_duelist_does_not_disarm_one_who_will_only_pick_it_up():
    game = drill(
        'status.disarmed.do = [{ forbid = "sword" }]',
        'ability.disarm = { targets = "enemy", do = [{ apply = "disarmed" }] }',
        'ability.fetch = { do = [{ remove = "disarmed", on = "me" }] }',
        fighter("Ada", (2, 2), "sword disarm", hp=40),
        fighter("Orc", (3, 2), "sword fetch", hp=40),
    )
    assert turns(game, 1) == ["sword"]


def test_a_routine_is_weighed_whole_and_played_out():
    game = drill(
        fighter("Ada", (2, 2), "sword maul", more='routines = ["3 sword"]'),
        POST,
    )
    assert turns(game, 1) == ["sword"] * 3


def test_nobody_dodges_a_foe_who_is_only_dodging():
    dodging = 'start.statuses = ["dodging"]'
    ada = fighter("Ada", (2, 2), "sword dodge", hp=2)
    game = drill(DODGE, ada, fighter("Ogre", (3, 2), "maul dodge", hp=60, more=dodging))
    assert turns(game, 1) == ["sword"]
