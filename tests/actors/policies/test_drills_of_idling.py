"""Drills in which passing is the worst play."""

import pytest

from tests.actors.policies.drills import SPLIT, drill, fighter, turn, turns

SHIPS = """
resource.heat = { most = 6 }
resource.torpedoes = { start = 2 }
resource.shields = { start = 0, most = 9 }
ability.laser = { range = 6, when = "heat <= 4", damage = 3, do = [{ restore = { heat = 2 } }] }
ability.torpedo = { range = 9, when = "heat <= 5", spend = { torpedoes = 1 }, damage = 9 }
ability.vent = { targets = "self", do = [{ spend = { heat = "heat" } }] }
rule.soak.on = "taking damage"
rule.soak.do = [{ add = "-min(shields, damage)" }, { spend = { shields = "min(shields, damage)" } }]
"""
THORNS = 'trait.thorny = { on = "damaged", do = [{ damage = "BACK", on = "attacker" }] }'
THORNY = "traits = ['thorny'], speed = 0"


def ship(more):
    return fighter("Ada", (2, 2), "laser torpedo vent", more=f"torpedoes = 0, {more}")


@pytest.mark.parametrize("shields", [0, 2, 9])
def test_a_gun_is_unlocked_though_a_greater_one_has_run_out(shields):
    hulk = fighter("Hulk", (6, 2), "nip", hp=60, more=f"shields = {shields}, speed = 0")
    assert turns(drill(SHIPS, ship("heat = 5"), hulk), 2) == ["vent", "laser"]


@pytest.mark.parametrize("shields", [3, 4, 9])
def test_shields_are_worn_down_even_if_that_takes_a_walk(shields):
    hulk = fighter("Hulk", (11, 2), "nip", hp=60, more=f"shields = {shields}, speed = 0")
    assert turn(drill(SPLIT, SHIPS, ship("heat = 0"), hulk))[:2] == ["move", "laser Hulk"]


@pytest.mark.parametrize("budget", [SPLIT, "game.actions = 2", "game.actions = 3"])
def test_a_poor_blow_is_still_worth_a_walk(budget):
    bush = fighter("Bush", (6, 2), "", hp=60, more=THORNY)
    game = drill(budget, THORNS.replace("BACK", "5"), fighter("Ada", (2, 2)), bush)
    assert turn(game)[:2] == ["move", "sword Bush"]


@pytest.mark.parametrize(
    ("friends", "weapon", "done"),
    [(0, "", ["sword Bush"]), (1, "maul", ["sword Bush"]), (1, "", [])],
)
def test_a_grave_risk_is_run_unless_a_friend_can_do_the_work_in_peace(friends, weapon, done):
    bush = fighter("Bush", (3, 2), weapon, hp=200, more=THORNY)
    cast = [fighter("Ada", (2, 2)), bush, *[fighter("Bo", (9, 9), "bow")] * friends]
    assert turn(drill(THORNS.replace("BACK", "20"), *cast)) == done


GUARD = """
ability.guard = { targets = "self", do = [{ apply = "guarded", until = "start of my next turn" }] }
status.guarded = { on = "taking damage", do = [{ multiply = 0.5 }] }
resource.charges = { start = 9 }
ability.wand = { range = 9, damage = 3, spend = { charges = 1 } }
"""


@pytest.mark.parametrize("blow", ["sword", "wand"])
@pytest.mark.parametrize("back", ["4", "12"])
def test_a_poor_blow_is_better_than_guarding_for_ever(blow, back):
    bush = fighter("Bush", (3, 2), "maul", hp=200, more=THORNY)
    ada = fighter("Ada", (2, 2), f"{blow} guard")
    assert turn(drill(THORNS.replace("BACK", back), GUARD, ada, bush)) == [f"{blow} Bush"]


def test_a_guard_is_better_than_a_sure_fall():
    bush = fighter("Bush", (3, 2), "maul", hp=200, more=THORNY)
    ada = fighter("Ada", (2, 2), "wand guard")
    assert turn(drill(THORNS.replace("BACK", "20"), GUARD, ada, bush)) == ["guard Ada"]


def test_a_blow_that_is_sure_to_fell_only_its_giver_is_not_struck():
    jab, bush = "ability.jab = { damage = 1 }", fighter("Bush", (3, 2), "", more=THORNY)
    assert turn(drill(THORNS.replace("BACK", "20"), jab, fighter("Ada", (2, 2), "jab"), bush)) == []


LOCKED = {
    "by a status": """
status.set = {}
ability.ready = { targets = "self", do = [{ apply = "set" }] }
ability.cannon = { range = 9, damage = 22, uses = 1, when = '"set" in me.statuses' }
""",
    "by a resource": """
resource.power = { most = 3 }
ability.ready = { targets = "self", do = [{ restore = { power = 1 } }] }
ability.cannon = { range = 9, damage = 22, uses = 1, spend = { power = 1 } }
""",
}


@pytest.mark.parametrize("lock", LOCKED)
def test_a_scarce_weapon_is_unlocked_while_it_has_a_use_left(lock):
    post = fighter("Post", (3, 2), "", hp=200)
    game = drill(LOCKED[lock], fighter("Ada", (2, 2), "sword ready cannon"), post)
    assert turns(game, 4) == ["ready", "cannon", "sword", "sword"]


def test_a_foe_is_drained_of_what_their_great_weapon_needs():
    rules = """
resource.mana = { most = 9 }
ability.blast = { range = 8, damage = 14, spend = { mana = 3 } }
ability.drain = { targets = "enemy", range = 8, do = [{ spend = { mana = 9 }, on = "target" }] }
"""
    witch = fighter("Witch", (3, 2), "nip blast", hp=60, more="mana = 9")
    assert turn(drill(rules, fighter("Ada", (2, 2), "nip drain"), witch)) == ["drain Witch"]


@pytest.mark.parametrize(("soaked", "dry"), [("Fir", "Oak"), ("Oak", "Fir")])
@pytest.mark.parametrize("status", ["soaked", "drowned"])
def test_a_tag_that_a_status_lends_is_not_overlooked(soaked, dry, status):
    rules = """
    status.soaked.tags = ["wet"]
    status.drowned.includes = ["soaked"]
    ability.spark = { range = 6, do = [{ damage = 20, when = "'wet' in target.tags" }] }
    """
    foes = [
        fighter(soaked, (4, 1), "nip", hp=60, more=f"start.statuses = ['{status}']"),
        fighter(dry, (4, 3), "nip", hp=60),
    ]
    assert turn(drill(rules, fighter("Ada", (2, 2), "spark"), *foes))[0] == f"spark {soaked}"
