"""Plays each recipe of the cookbook, which the builder offers and the manual prints."""

import re
from pathlib import Path

import pytest

from events.errors import TurnwrightError
from events.kinds.combat import Damage, Rolled
from events.kinds.table import FightEnded
from tests.engine.effects.support import Yard, losses
from tests.running import ROOT
from tests.support import covers, only
from turnwright.operations.building.cookbook import SOURCE, recipes

RECIPES = {title: recipe.toml for title, recipe in recipes().items()}
HIT, MISS = "Ann,attack,Rex,sword,,4 2 2", "Ann,attack,Rex,sword,,2 2 2"


def cooked(title, *more):
    return Yard(RECIPES[title], *more)


def test_the_manual_prints_these_recipes(up_to_date):
    page = ROOT / "docs" / "cookbook.md"
    opening = page.read_text(encoding="utf-8").partition("## ")[0]
    up_to_date(page, opening + SOURCE.read_text(encoding="utf-8"))


def test_every_recipe_is_played_here():
    played = set(re.findall(r'cooked\(\s*"([^"]+)"', Path(__file__).read_text(encoding="utf-8")))
    assert played == RECIPES.keys() and len(RECIPES) == 39


def test_bleeding_out():
    kit = 'Ann.abilities = ["bandage", "drag"]', "Bo.hp = 1", "Bo.at = [2, 3]"
    for is_bandaged in (True, False):
        scene = cooked("Bleeding out, and dragging the fallen", *kit)
        scene.play("Rex,attack,Bo,sword,,4 4", "Ann,use,Bo,drag")
        bo = scene.state.characters["Bo"]
        assert bo.down and "bleeding" in bo.statuses and bo.at == (2, 1)
        if is_bandaged:
            scene.play("Ann,use,Bo,bandage")
        for _ in range(3):
            scene.next_turn_of("Ann")
        assert ("dead" in scene.state.characters["Bo"].statuses) != is_bandaged


def test_a_shield_wall():
    shove = (
        'ability.shove = { targets = "enemy", do = [{ push = 1 }] }',
        'Rex.abilities = ["sword", "shove"]',
    )
    braces = 'Ann.abilities = ["brace"]', 'Bo.abilities = ["brace"]', "Bo.at = [2, 3]"
    scene = cooked("A shield wall", *shove, *braces)
    scene.play("Ann,use,,brace", "Bo,use,,brace")
    assert losses(scene.play("Rex,attack,Bo,sword,,4 4")) == []
    scene.play("Rex,use,Ann,shove")
    assert losses(scene.play("Rex,attack,Bo,sword,,4 4")) == [("Bo", 3)]


def test_flanking():
    scene = cooked("Flanking")
    [roll] = only(Rolled, scene.play("Ann,attack,Rex,sword,,1 1 1 1"))
    assert roll.pool == (("might", 2), ("melee", 1), ("flanking", 1))
    scene.play("Ann,move,,,3 3", MISS)


def test_cover():
    scene = cooked("Cover and difficult ground")
    assert losses(scene.play(HIT)) == []
    assert losses(scene.play("Ann,attack,Rex,sword,,4 4 2")) == [("Rex", 2)]
    assert losses(scene.play("Rex,attack,Ann,sword,,4 1")) == [("Ann", 2)]


def test_criticals_and_fumbles():
    scene = cooked("Critical hits and fumbles")
    assert losses(scene.play("Ann,attack,Rex,sword,,6 6 2")) == [("Rex", 6)]
    scene.play("Ann,attack,Rex,sword,,1 1 2")
    assert scene.refusal(HIT) == "rings.three_actions"


def test_resistance():
    scene = cooked("Resistance", 'Ann.abilities = ["torch", "sword"]', 'Rex.traits = "salamander"')
    assert losses(scene.play("Ann,attack,Rex,torch,,4 4")) == [("Rex", 2)]
    assert losses(scene.play(HIT)) == [("Rex", 2)]


def test_poison():
    scene = cooked("Poison that builds up", 'Ann.traits = "venomous"')
    scene.play(HIT, HIT, MISS)
    assert [losses(scene.next_turn_of("Rex")) for _ in "123"] == [[("Rex", 2)], [("Rex", 1)], []]


def beams(scene):
    """The damage of four in a row, and of one more after a turn without."""
    lost = []
    for is_used in (True, True, True, True, False, True):
        lost += losses(scene.play("Ann,use,Rex,beam")) if is_used else []
        scene.next_turn_of("Ann")
    return [amount for _, amount in lost]


def test_a_count_is_kept_up_by_a_second_status_and_not_by_its_own_until():
    cast = 'Ann.abilities = "beam"', "Rex.hp = 30"
    assert beams(cooked("A count that lasts while it is kept up", *cast)) == [1, 2, 3, 4, 1]
    recipe = RECIPES["A count that lasts while it is kept up"]
    timed = recipe.replace('while = "beaming"', 'until = "end of my next turn"')
    assert beams(Yard(timed, *cast)) == [1, 2, 2, 2, 1]


@covers("core.lasting")
def test_a_stun():
    scene = cooked("A stun", 'Ann.abilities = "daze"')
    scene.play("Ann,use,Rex,daze,,4 1 1")
    assert scene.refusal("Rex,move,,,3 3") == "status.stunned"
    scene.next_turn_of("Tor")
    assert not scene["Rex"].statuses


def test_held_until_a_save():
    scene = cooked("Held until a save", 'Ann.abilities = "web"')
    scene.play("Ann,use,Rex,web,,4 1", "Rex,end,,,,1 1")
    assert scene.refusal("Rex,move,,,3 3") == "rings.immobilized"
    scene.play("Rex,end,,,,4 1")
    assert not scene["Rex"].statuses


def test_concentration():
    scene = cooked("A blessing that needs concentration", 'Ann.abilities = "bless"')
    scene.play("Ann,use,Bo,bless", "Bo,attack,Rex,sword,,1 1", "Rex,attack,Ann,sword,,4 1 / 4")
    assert "blessed" in scene["Bo"].statuses
    scene.play("Rex,attack,Ann,sword,,4 1 / 3")
    assert not scene["Bo"].statuses and not scene["Ann"].statuses


@covers("core.use")
def test_a_fireball():
    scene = cooked("A fireball, paid for in mana", 'Ann.abilities = "fireball"')
    events = scene.play("Ann,use,Rex+Bo,fireball,4 2,1 1 / 4 4 / 3 4")
    assert losses(events) == [("Rex", 7), ("Bo", 3)]
    assert scene.refusal("Ann,use,Tor,fireball,,1 1 / 1 1") == "ability.fireball"


@covers("core.recharge")
def test_a_breath():
    scene = cooked("A breath that recharges", 'Ann.abilities = "breath"')
    assert losses(scene.play("Ann,use,,breath,3 2")) == [("Bo", 3), ("Rex", 3)]
    scene.next_turn_of("Ann")
    scene.play("Ann,roll,,,,4")
    assert scene.refusal("Ann,use,,breath,3 2") == "core.recharge"
    scene.next_turn_of("Ann")
    scene.play("Ann,roll,,,,5", "Ann,use,,breath,3 2")


def test_a_shove():
    scene = cooked("A shove", 'Rex.abilities = "shove"')
    scene.play("Rex,use,Bo,shove,,4 1 / 4")
    assert scene["Bo"].at == (4, 2)
    scene.play("Rex,use,Bo,shove,,4 4 / 4")
    assert scene["Bo"].at == (6, 2)


def test_a_charge():
    scene = cooked("A charge", 'Bo.traits = "charger"')
    scene.play("Bo,move,,,7 2")
    assert [losses(scene.play("Bo,attack,Tor,sword,,4")) for _ in "12"] == [
        [("Tor", 4)],
        [("Tor", 2)],
    ]


def test_a_bonus_action():
    scene = cooked("A bonus action", 'Ann.abilities = "second-wind"', "Ann.start.hp = 1")
    scene.play("Ann,use,,second-wind,,3")
    assert (scene["Ann"].hp, scene.state.actions_left) == (5, 3)
    assert scene.refusal("Ann,use,,second-wind,,3") == "ability.second-wind"
    scene.next_turn_of("Ann")
    scene.play("Ann,use,,second-wind,,3")


@covers("core.offer")
def test_opportunity_attacks():
    scene = cooked("Opportunity attacks", 'Bo.abilities = "withdraw"')
    scene.play("Bo,use,,withdraw", "Bo,move,,,4 5")
    assert scene.asked is None
    scene.play("Rex,move,,,5 2")
    assert scene.asked == ("Ann", "bow", "sword")
    assert losses(scene.play("Ann,react,,sword,,4 4 4")) == [("Rex", 4)]
    assert scene["Rex"].at == (5, 2)


def test_a_parry():
    scene = cooked("A parry, after the roll", 'Rex.traits = "parry"')
    scene.play(MISS, HIT)
    assert losses(scene.play("Rex,react,,parry")) == []
    assert losses(scene.play(HIT)) == [("Rex", 2)]


def test_a_counterspell():
    scene = cooked("A counterspell", 'Ann.abilities = "spark"', 'Rex.traits = "counterspell"')
    assert losses(scene.play("Ann,use,Tor,spark", "Rex,react,,counterspell,,4")) == []
    scene.next_turn_of("Ann")
    assert losses(scene.play("Ann,use,Tor,spark", "Rex,react,,counterspell,,3")) == [("Tor", 2)]


def test_life_drain_and_regeneration():
    scene = cooked("Life drain and regeneration", 'Rex.traits = "vampire"', "Rex.start.hp = 5")
    scene.play("Rex,attack,Ann,sword,,4 4")
    assert scene["Rex"].hp == 5 + 1 + 3 // 2


def test_an_aura():
    scene = cooked("A leader's aura", 'Ann.traits = "banner"')
    scene.play(MISS, "Bo,attack,Rex,sword,,1 1", "Bo,move,,,7 2", "Bo,attack,Tor,sword,,1")


def test_a_second_phase():
    scene = cooked("A second phase, with summons that explode", 'Tor.traits = "second-phase"')
    scene.play("Ann,attack,Tor,bow,,4 4")
    assert scene["Wisp 1"].at is None
    scene.play("Ann,attack,Tor,bow,,4 1")
    assert scene.state.order == ("Ann", "Wisp 1", "Wisp 2", "Bo", "Rex", "Tor")
    assert ("Tor", 2) in losses(scene.play("Ann,attack,Wisp 1,bow,,4 1"))


def test_a_fuse():
    scene = cooked("A bomb with a fuse", 'Ann.abilities = "bomb"')
    assert losses(scene.play("Ann,use,,bomb,7 2")) == []
    assert losses(scene.next_turn_of("Ann")) == [("Tor", 4)]


def test_a_blink_strike():
    scene = cooked("A blink-strike, with a cooldown", 'Ann.abilities = "blink"')
    assert losses(scene.play("Ann,use,Tor,blink,,4 1")) == [("Tor", 3)]
    assert scene.refusal("Ann,use,Tor,blink,,4 1") == "core.recharge"


def test_no_blink_strike_on_someone_who_is_boxed_in():
    walls = {"board": {"walls": [[7, 1, 9, 1], [7, 3, 9, 3], [9, 2, 9, 2]]}}
    scene = cooked(
        "A blink-strike, with a cooldown", 'Ann.abilities = "blink"', "Bo.at = [7, 2]", walls
    )
    assert scene.refusal("Ann,use,Tor,blink,,4 1") == "ability.blink"


def test_a_hit_at_a_cost():
    scene = cooked("A hit at a cost", 'Ann.abilities = "hack"', "Rex.start.hp = 4")
    assert losses(scene.play("Ann,use,Rex,hack,,4 4")) == [("Rex", 2)]
    blows = only(Damage, scene.play("Ann,use,Rex,hack,,4 3"))
    assert [(each.actor, each.target) for each in blows] == [("Ann", "Rex"), ("Rex", "Ann")]


def test_a_combination():
    scene, second = cooked("A combination"), "Bo,attack,Rex,sword,,4"
    assert [losses(scene.play(row)) for row in (HIT, HIT, second, second)] == [
        [("Rex", lost)] for lost in (2, 2, 3, 3)
    ]
    scene.turn_of("Ann")
    assert losses(scene.play(HIT)) == [("Rex", 2)]


def test_a_last_stand():
    scene = cooked("A last stand", 'Rex.traits = "last-stand"', "Rex.start.hp = 2")
    assert losses(scene.play(HIT)) == [("Rex", 1)]
    scene.play(HIT)
    assert scene["Rex"].down


def test_a_taunt():
    scene = cooked("A taunt", 'Ann.abilities = "taunt"')
    scene.play("Ann,use,Rex,taunt", "Rex,attack,Ann,sword,,1 1", "Rex,attack,Bo,sword,,1")


def test_holding_the_hill():
    scene = cooked("Holding the hill")
    scene.next_turn_of("Ann")
    assert scene.state.winner is None
    scene.play("Ann,end")
    assert scene.state.winner == "party"


def test_an_order():
    scene = cooked("An order", 'Ann.abilities = "order"')
    assert losses(scene.play("Ann,use,Bo,order,,4")) == [("Rex", 2)]


def test_a_puppet():
    scene = cooked("A puppet", 'Ann.abilities = "puppet"')
    assert losses(scene.play("Ann,use,Tor,puppet,,1 / 4 1")) == [("Rex", 1)]


def test_a_mark_that_passes_on():
    scene = cooked(
        "A mark that passes on",
        *('Ann.abilities = ["mark", "sword"]', 'Ann.traits = "hunter"', "Rex.hp = 3"),
    )
    assert losses(scene.play("Ann,use,Rex,mark", HIT)) == [("Rex", 3)]
    assert "quarry" in scene["Tor"].statuses


def test_a_stolen_spell():
    scene = cooked(
        "A stolen spell",
        'ability.spark = { tags = ["spell"], range = 6, damage = 2 }',
        *('Ann.abilities = "release"', 'Ann.traits = "spell-thief"', 'Rex.abilities = "spark"'),
    )
    assert losses(scene.play("Rex,use,Ann,spark", "Ann,react,,spell-thief")) == []
    assert losses(scene.play("Ann,use,Rex,release")) == [("Rex", 2)]
    assert "holding" not in scene["Ann"].statuses


def test_a_step_die():
    scene = cooked("A step die", 'Ann.abilities = "frenzy"', "Rex.hp = 20")
    events = scene.play("Ann,use,Rex,frenzy,,4") + scene.play("Ann,use,Rex,frenzy,,6")
    assert [roll.sides for roll in only(Rolled, events)] == [4, 6]
    assert losses(events) == [("Rex", 4), ("Rex", 6)]


@pytest.mark.parametrize("cap", [6, 50])
@pytest.mark.parametrize(
    ("blow", "winner"), [(HIT, "party"), ("Rex,attack,Ann,sword,,4 4", "foes"), (MISS, None)]
)
def test_a_win_on_points(blow, winner, cap):
    scene = cooked("A win on points", f"options.core.round_cap = {cap}")
    scene.play(blow)
    scene.turn_of("nobody")
    [end] = only(FightEnded, scene.game.events)
    assert (end, scene.state.turn) == (FightEnded(winner, 6, "core.fight_end"), 24)


@covers("core.shared")
def test_a_spring_that_runs_dry():
    scene = cooked("A spring that runs dry", "Ann.start.hp = 1", "Rex.start.hp = 1")
    for _ in range(3):
        scene.next_turn_of("Ann")
    assert (scene["Ann"].hp, scene["Rex"].hp, scene["Tor"].get("water")) == (7, 4, 0)


def test_blood_magic():
    scene = cooked("Blood magic", 'Ann.abilities = "blood-bolt"', "Ann.hp = 4")
    for left in (4, 2, 0):
        scene.play("Ann,use,Rex,blood-bolt")
        assert (scene["Ann"].get("essence"), scene["Ann"].hp) == (0, left)
    assert scene["Ann"].down


def test_spending_all_that_one_has():
    scene = cooked("Spending all that one has", 'Ann.abilities = "reap"')
    scene.play("Ann,use,Rex,reap")
    assert [each.amount for each in only(Damage, scene.game.events)] == [6]
    assert scene["Ann"].get("souls") == 0 and "reaping" not in scene["Ann"].statuses


def test_a_price_that_varies_is_refused_with_the_way_to_write_it():
    with pytest.raises(TurnwrightError, match=r"a price is a fixed number.*among the effects"):
        cooked("Spending all that one has", 'ability.reap.spend.souls = "souls"')


def test_rolling_on_a_table():
    scene = cooked("Rolling on a table", "Ann.start.hp = 5")
    for face, hp in ((2, 4), (4, 4), (6, 6)):
        scene.play(f"{MISS} / {face}")
        assert scene["Ann"].hp == hp
