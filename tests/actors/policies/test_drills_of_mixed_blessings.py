"""Drills in which a blow also does its target good."""

import pytest

from tests.actors.policies.drills import drill, fighter, turn, turns

# Bracing is always worth a little, so it takes the place of a blow that seems worth nothing.
BRACE = """
ability.brace = { targets = "self", do = { apply = "braced", until = "start of my next turn" } }
status.braced = { on = "attacked", do = { disadvantage = true } }
"""
ADAPTING = """
ability.flame = { range = 6, damage = 6, type = "fire" }
ability.frost = { range = 6, damage = 5, type = "cold" }
ability.pin = { range = 6, damage = 1 }
status.fireproof.do = { immune = "fire" }
status.coldproof.do = { immune = "cold" }
[trait.adapting]
on = "damaged"
when = 'damage_type == "fire"'
do = [{ remove = "coldproof", on = "me" }, { apply = "fireproof", on = "me" }]
[[trait.adapting.also]]
on = "damaged"
when = 'damage_type == "cold"'
do = [{ remove = "fireproof", on = "me" }, { apply = "coldproof", on = "me" }]
"""
FROG = """
status.frog = { ends_when = "temp_hp == 0", do = { forbid = "maul" } }
ability.jab = { damage = 4 }
"""
A_FROG = "start = { temp_hp = 3, statuses = ['frog'] }"
BOONS = {
    "the end of a polymorph": (FROG, A_FROG),
    "a rage": (
        """
trait.touchy = { on = "damaged", do = { apply = "raging", on = "me" } }
status.raging = { on = "dealing damage", do = { multiply = 3 } }
""",
        "traits = ['touchy']",
    ),
    "a resource": (
        """
resource.fury = { most = 9 }
trait.touchy = { on = "damaged", do = { restore = { fury = 9 } } }
rule.furious = { on = "dealing damage", do = { add = "fury * 3" } }
""",
        "traits = ['touchy']",
    ),
}
BLOWS = {
    "at will": "{ damage = 4 }",
    "scarce": "{ damage = 4, uses = 3 }",
    "in an area": "{ damage = 4, area = { radius = 1 } }",
}


@pytest.mark.parametrize("policy", ["greedy", "search:200"])
@pytest.mark.parametrize("more", ["", "pin"])
def test_one_who_adapts_is_struck_with_each_type_in_turn(policy, more):
    ada = fighter("Ada", (2, 2), f"flame frost brace {more}", hp=90)
    ooze = fighter("Ooze", (3, 2), "sword", hp=60, more="traits = ['adapting']")
    game, done = drill(BRACE, ada, ooze, ADAPTING), []
    for _ in range(4):
        done += turn(game, policy)
        turn(game)
    assert done == ["flame Ooze", "frost Ooze"] * 2


def test_a_blow_that_will_work_only_once_is_not_saved_for_ever():
    ooze = fighter("Ooze", (3, 2), "sword", hp=60, more="traits = ['adapting']")
    game = drill(BRACE, fighter("Ada", (2, 2), "flame pin", hp=90), ooze, ADAPTING)
    assert turns(game, 2) == ["flame", "pin"]


def test_a_blow_that_would_blunt_every_other_is_left_for_last():
    rules = """
ability.flame = { damage = 6, type = "fire" }
ability.jab = { damage = 5 }
status.baked.do = { immune = "all" }
trait.clay = { on = "damaged", when = 'damage_type == "fire"', do = { apply = "baked", on = "me" } }
"""
    golem = fighter("Golem", (3, 2), "nip", hp=16, more="traits = ['clay']")
    game = drill(rules, fighter("Ada", (2, 2), "flame jab"), golem)
    assert turns(game, 3) == ["jab", "jab", "flame"]


# Search may step back at first, in the hope that the foe comes on.
@pytest.mark.parametrize(("policy", "patience"), [("greedy", 1), ("search:200", 4)])
@pytest.mark.parametrize("blow", BLOWS)
@pytest.mark.parametrize("boon", BOONS)
def test_the_only_foe_is_struck_whatever_good_it_does_them(boon, blow, policy, patience):
    rules, more = BOONS[boon]
    ogre = fighter("Ogre", (3, 2), "maul nip", hp=60, more=more)
    ada = fighter("Ada", (2, 2), "blow brace", hp=60)
    game, done = drill(BRACE, rules, f"ability.blow = {BLOWS[blow]}", ada, ogre), []
    for _ in range(patience):
        done += turn(game, policy)
        turn(game)
    assert any(each.startswith("blow") for each in done)


@pytest.mark.parametrize("boon", BOONS)
def test_another_foe_is_struck_first(boon):
    rules, more = BOONS[boon]
    ogre = fighter("Ogre", (3, 2), "maul nip", hp=60, more=more)
    wolf = fighter("Wolf", (2, 3), "nip", hp=60)
    assert turn(drill(rules, fighter("Ada", (2, 2)), ogre, wolf)) == ["sword Wolf"]


def test_a_sleeper_is_left_alone_while_friends_have_someone_else_to_fight():
    rules = """
status.asleep.do = { forbid = "everything" }
status.asleep.also = [{ on = "damaged", do = { remove = "asleep" } }]
ability.flame = { damage = 4, type = "fire" }
"""
    ogre = fighter("Ogre", (3, 2), "maul", hp=60, more="start.statuses = ['asleep']")
    imp = fighter("Imp", (2, 3), "nip", hp=60, more="immune = ['fire']")
    ada, bo = fighter("Ada", (2, 2), "flame brace"), fighter("Bo", (2, 4))
    assert "flame Ogre" not in turn(drill(BRACE, rules, ada, bo, ogre, imp))


def test_a_polymorph_is_not_thought_to_end_with_any_deed_of_its_bearers():
    ada = fighter("Ada", (2, 2), "maul jab brace", more=A_FROG)
    assert turn(drill(BRACE, FROG, ada, fighter("Post", (9, 2), "nip"))) == ["move"]


def test_nor_with_a_blow_that_leaves_it_some_hp():
    ogre = fighter("Ogre", (3, 2), "maul", hp=9, more=A_FROG.replace("3", "9"))
    wolf = fighter("Wolf", (2, 3), "nip", hp=24)
    assert turn(drill(FROG, fighter("Ada", (2, 2), "jab"), ogre, wolf)) == ["jab Ogre"]
