"""The barbarian, fighter, monk, paladin, ranger and rogue. Ann is the hero."""

import pytest

from engine.kernel.game import Game
from engine.scenario.library import library_of
from engine.scenario.load import load_text
from events.kinds.combat import Rolled
from tests.engine.games.fifth.arena import ARENA, Played, arena
from tests.support import only

STURDY = "Rex.hp=200", "Tor.hp=200"
# Rex can call for any save against 15, which does 10 damage or half.
BLASTS = [
    f"ability.{score}={{save='{score} >= 15', damage=10, half=true, range=9}}"
    for score in ("strength", "dexterity", "wisdom")
] + ["Rex.abilities=['spear', 'strength', 'dexterity', 'wisdom']"]


def hero(name, *more):
    return [f"Ann.like={name}", *STURDY, *more]


def starting(name, *statuses):
    return f"{name}.start.statuses={list(statuses)}"


def held_by_rex():
    grab = "ability.grab={do={apply='grappled'}}"
    return grab, "Rex.abilities=['grab']", "Rex.skills.escape_dc=16"


def begun(rules):
    """With dice of its own, for what a table log leaves unwritten."""
    return Game(rules, b"test").begin(by_hand=False)


def rested(name, dice, *more):
    day = "stage=[{fight=['Rex']}, {fight=['Tor']}]"
    rows = "GM,fight", "GM,set,Rex,hp=0", "Ann,end", f"Ann,rest,,short,,{dice}"
    return Played(hero(name, day, *more), *rows)["Ann"]


@pytest.mark.parametrize(
    ("name", "first", "fifth", "tenth"),
    [
        ("barbarian", (14, 13), (50, 16), (105, 16)),
        ("fighter", (11, 16), (39, 18), (74, 18)),
        ("monk", (9, 15), (33, 16), (63, 18)),
        ("paladin", (11, 18), (39, 20), (74, 20)),
        ("ranger", (11, 15), (39, 17), (74, 17)),
        ("rogue", (9, 14), (33, 16), (63, 17)),
    ],
)
def test_hp_and_ac_by_level(name, first, fifth, tenth):
    sheets = [library_of("5e").entry("creature", f"{name} {level}") for level in range(1, 11)]
    assert [(each["level"], each["hit_dice"]) for each in sheets] == [(n, n) for n in range(1, 11)]
    assert [(sheets[n]["hp"], sheets[n]["defence"]) for n in (0, 4, 9)] == [first, fifth, tenth]


def test_an_override_of_a_score_gets_through():
    played = Played(hero("fighter 1", "Ann.stats.strength=5"), "Ann,use,Rex,greatsword,,9 / 1 1")
    assert played.lost("Rex") == 7


@pytest.mark.parametrize(("hp", "dice", "healed", "left"), [(68, "", 68, 10), (58, "4 / 4", 68, 8)])
def test_hit_dice_are_spent_while_an_average_one_is_not_wasted(hp, dice, healed, left):
    ann = rested("fighter 10", dice, f"Ann.start.hp={hp}")
    assert (ann.hp, ann.get("hit_dice")) == (healed, left)


def test_all_ten_hit_dice_can_be_spent():
    ann = rested("fighter 10", " / ".join("1" * 10), "Ann.start.hp=1")
    assert (ann.hp, ann.get("hit_dice")) == (21, 0)


@pytest.mark.parametrize(
    ("name", "resource", "back"),
    [("fighter", "second_wind", 1), ("barbarian", "rages", 1), ("monk", "focus", 5)],
)
def test_what_a_short_rest_gives_back(name, resource, back):
    more = "Ann.start.uncanny_metabolism=0" if name == "monk" else "Ann.level=5"
    assert rested(f"{name} 5", "", f"Ann.start.{resource}=0", more).get(resource) == back


@pytest.mark.parametrize(
    ("name", "dice"), [("fighter 3", 2), ("barbarian 6", 1), ("barbarian 7", 2)]
)
def test_advantage_on_initiative(name, dice):
    text = ARENA.replace(", initiative = 20", "")
    game = begun(load_text(text, "arena.toml", [f"character.Ann.like={name}"]))
    assert [len(each.faces) for each in only(Rolled, game.events)] == [dice]


# The fighter


def test_second_wind_and_tactical_shift():
    rows = "Ann,use,,second wind,,4", "Ann,move,,,3 12", "Rex,react,Ann,spear,,19 / 1 !"
    played = Played(hero("fighter 5", "Ann.start.hp=1", "Bo.at=[9, 9]"), *rows)
    assert (played["Ann"].hp, played["Ann"].get("second_wind")) == (10, 2)


def test_action_surge_gives_a_second_attack_action_once():
    miss, surge = "Ann,use,Rex,greatsword,,2", "Ann,use,,action surge"
    played = Played(hero("fighter 5"), miss, miss, surge, miss, miss, f"{miss} !", f"{surge} !")
    assert played.lost("Rex") == 16


@pytest.mark.parametrize(("face", "statuses", "left"), [(9, set(), 1), (8, {"grappled"}, 2)])
def test_tactical_mind_is_paid_for_only_if_it_works(face, statuses, left):
    rows = "Rex,use,Ann,grab", "Ann,use,Rex,escape,,2", f"Ann,react,,tactical mind,,{face}"
    played = Played(hero("fighter 2", *held_by_rex()), *rows)
    assert (played.statuses("Ann"), played["Ann"].get("second_wind")) == (statuses, left)


def test_a_champions_19_is_critical_and_lets_them_move():
    rules = hero("fighter 3", "Rex.defence=30", "Bo.at=[9, 9]")
    assert Played(rules, "Ann,use,Rex,greatsword,,19 / 1 1 1 1", "Ann,move,,,3 12").lost("Rex") == 7


def test_a_remarkable_athlete_has_advantage_on_athletics():
    played = Played(
        hero("fighter 3", *held_by_rex()), "Rex,use,Ann,grab", "Ann,use,Rex,escape,,2 11"
    )
    assert played.statuses("Ann") == set()


def test_indomitable_adds_the_level_to_a_second_roll():
    rows = "Rex,use,Ann,wisdom,,2", "Ann,react,,indomitable,,6"
    played = Played(hero("fighter 9", *BLASTS), *rows)
    assert (played.lost("Ann"), played["Ann"].get("indomitable")) == (5, 0)


def test_indomitable_works_while_incapacitated():
    rules = hero("fighter 9", *BLASTS, starting("Ann", "stunned"))
    assert Played(rules, "Rex,use,Ann,wisdom,,2 / 6").lost("Ann") == 5


@pytest.mark.parametrize(
    ("way", "statuses", "x"),
    [("pushing", set(), 6), ("sapping", {"sapped"}, 4), ("slowing", {"hobbled"}, 4)],
)
def test_tactical_master_replaces_graze(way, statuses, x):
    blow = f"Ann,use,Rex,{way} greatsword,,"
    played = Played(hero("fighter 9"), f"{blow}2", f"{blow}10 / 1 1")
    assert (played.lost("Rex"), played.statuses("Rex"), played["Rex"].at[0]) == (11, statuses, x)


def test_a_heroic_warrior_rolls_again_once_in_a_round():
    miss, again = "Ann,use,Rex,flail,,2", "Ann,react,,heroic warrior,,10 / 1"
    assert Played(hero("fighter 10"), miss, again, miss, f"{again} !").lost("Rex") == 6


# The rogue


@pytest.mark.parametrize(
    ("level", "more", "dice", "lost"),
    [
        (1, [], "15 / 1", 4),
        (1, ["Bo.at=[4, 4]"], "15 / 1 / 6", 10),
        (3, [starting("Rex", "prone")], "2 15 / 1 / 6 6", 16),
        (3, ["Bo.at=[4, 4]"], "20 / 1 1 / 1 1 1 1", 9),
        (3, ["Bo.at=[4, 4]", starting("Ann", "poisoned")], "15 15 / 1", 4),
        (3, ["Bo.at=[4, 4]", starting("Bo", "stunned")], "15 / 1", 4),
        (10, ["Bo.at=[4, 4]"], "15 / 1 / 1 1 1 1 1", 11),
    ],
)
def test_sneak_attack(level, more, dice, lost):
    played = Played(hero(f"rogue {level}", *more), f"Ann,use,Rex,dagger,,{dice}")
    assert played.lost("Rex") == lost


def test_sneak_attack_is_once_in_a_turn_and_a_declined_cunning_strike_is_gone():
    rows = "Ann,use,Rex,shortsword,,15 / 1 / 1 1 1", "Ann,use,Rex,off-hand dagger,,15 / 1"
    played = Played(hero("rogue 5", "Bo.at=[4, 4]"), *rows, "Ann,react,,cunning trip,,2 !")
    assert played.lost("Rex") == 9


@pytest.mark.parametrize(
    ("effect", "save", "statuses", "x"),
    [
        ("trip", "/ 2", {"prone"}, 3),
        ("poison", "/ 2", {"poisoned"}, 3),
        ("withdrawal", "", set(), 0),
    ],
)
def test_a_cunning_strike_costs_a_die(effect, save, statuses, x):
    rules = hero("rogue 5", "Bo.at=[4, 4]", "Ann.adds.traits=['cunning poison']")
    rows = "Ann,use,Rex,dagger,,15", f"Ann,react,,cunning {effect},,1 / 1 1 {save}"
    played = Played(rules, *rows)
    assert (played.lost("Rex"), played.statuses("Rex"), played["Ann"].at[0]) == (7, statuses, x)
    assert played.statuses("Ann") == set()


def test_steady_aim_is_for_one_attack_by_one_who_stands_still():
    aim, step = "Ann,use,,steady aim", "Ann,move,,,3 4"
    rows = aim, "Ann,use,Rex,dagger,,2 15 / 1 / 1 1", "Ann,use,Rex,off-hand dagger,,2", f"{step} !"
    assert Played(hero("rogue 3"), *rows).lost("Rex") == 6
    Played(hero("rogue 3"), step, f"{aim} !")


def test_reliable_talent():
    played = Played(hero("rogue 7", *held_by_rex()), "Rex,use,Ann,grab", "Ann,use,Rex,escape,,1")
    assert played.statuses("Ann") == set()


@pytest.mark.parametrize("name", ["rogue 7", "monk 7"])
def test_evasion(name):
    assert Played(hero(name, *BLASTS), "Rex,use,Ann,dexterity,,15").lost("Ann") == 0


def test_uncanny_dodge():
    rows = "Rex,use,Ann,spear,,15 / 6", "Ann,react,,uncanny dodge"
    assert Played(hero("rogue 5"), *rows).lost("Ann") == 3


# The barbarian

RAGE, RECKLESS = "Ann,use,,rage", "Ann,use,,reckless attack"


@pytest.mark.parametrize(("level", "dealt"), [(1, 6), (9, 9)])
def test_rage_adds_damage_and_halves_a_weapons(level, dealt):
    rows = RAGE, "Ann,use,Rex,greataxe,,15 / 1", "Rex,use,Ann,spear,,15 / 6"
    played = Played(hero(f"barbarian {level}"), *rows)
    assert (played.lost("Rex"), played.lost("Ann")) == (dealt, 3)


def test_rage_ends_for_the_incapacitated():
    stun = "ability.stun={do={apply='stunned'}}", "Rex.abilities=['stun']"
    assert Played(hero("barbarian 1", *stun), RAGE, "Rex,use,Ann,stun").statuses("Ann") == {
        "stunned"
    }


@pytest.mark.parametrize("score", ["strength", "dexterity"])
def test_rage_and_danger_sense_help_saves(score):
    played = Played(hero("barbarian 2", *BLASTS), RAGE, f"Rex,use,Ann,{score},,2 15")
    assert played.lost("Ann") == 5


def test_a_reckless_attack_cuts_both_ways_and_comes_before_the_first_blow():
    rows = RECKLESS, "Ann,use,Rex,greataxe,,2 15 / 1", "Rex,use,Ann,spear,,2 15 / 1"
    played = Played(hero("barbarian 2"), *rows)
    assert (played.lost("Rex"), played.lost("Ann")) == (4, 2)
    Played(hero("barbarian 5"), "Ann,use,Rex,greataxe,,2", f"{RECKLESS} !")


def test_frenzy_is_for_the_first_hit():
    hit = "Ann,use,Rex,greataxe,,2 15 / 1"
    assert Played(hero("barbarian 5"), RAGE, RECKLESS, f"{hit} / 6 6", hit).lost("Rex") == 26


def test_mindless_rage():
    scare = "ability.scare={do={apply='frightened'}}", "Rex.abilities=['scare']"
    rules = hero("barbarian 6", *scare, starting("Ann", "frightened"))
    assert Played(rules, RAGE, "Rex,use,Ann,scare").statuses("Ann") == {"raging"}


def test_instinctive_pounce():
    Played(hero("barbarian 7", "Rex.at=[9, 0]"), RAGE, "Ann,move,,,15 3", "Ann,move,,,16 3 !")


@pytest.mark.parametrize(
    ("blow", "statuses", "xs"), [("forceful", set(), (6, 7)), ("hamstring", {"hamstrung"}, (3, 4))]
)
def test_a_brutal_strike_gives_up_advantage_once_in_a_turn(blow, statuses, xs):
    strike = f"Ann,use,Rex,{blow} blow,,15 / 1 / 10"
    played = Played(hero("barbarian 9"), f"{strike} !", RECKLESS, strike, f"{strike} !")
    assert (played.lost("Rex"), played.statuses("Rex")) == (16, statuses)
    assert (played["Ann"].at[0], played["Rex"].at[0]) == xs


def test_retaliation():
    rows = "Rex,use,Ann,spear,,15 / 1", "Ann,react,Rex,greataxe,,15 / 1"
    assert Played(hero("barbarian 10"), *rows).lost("Rex") == 6


# The monk


@pytest.mark.parametrize(("level", "face", "lost"), [(1, 6, 18), (5, 8, 0), (6, 8, 24)])
def test_the_martial_arts_die_grows_and_then_does_force(level, face, lost):
    rules = hero(f"monk {level}", *["Rex.immune=['bludgeoning']"] * (level > 1))
    rows = (f"Ann,use,Rex,{each},,15 / {face}" for each in ("unarmed strike", "bonus strike"))
    assert Played(rules, *rows).lost("Rex") == lost


def test_a_monk_shoves_by_dexterity():
    assert Played(hero("monk 1"), "Ann,use,Rex,shove,,11").statuses("Rex") == {"prone"}


@pytest.mark.parametrize(("level", "strikes", "lost"), [(2, 2, 8), (10, 3, 18)])
def test_flurry_of_blows(level, strikes, lost):
    dice = " / ".join(["15 / 1"] * strikes)
    played = Played(hero(f"monk {level}"), f"Ann,use,Rex,flurry of blows,,{dice}")
    assert (played.lost("Rex"), played["Ann"].get("focus")) == (lost, level - 1)


@pytest.mark.parametrize(
    ("effect", "second", "save", "statuses", "x"),
    [
        ("addle", "/ 2", "", {"addled"}, 4),
        ("push", "", "2", set(), 7),
        ("topple", "/ 2 2", "2", {"prone"}, 4),
    ],
)
def test_open_hand_technique(effect, second, save, statuses, x):
    rows = f"Ann,use,Rex,flurry of blows,,15 / 1 {second}", f"Ann,react,,open hand {effect},,{save}"
    played = Played(hero("monk 3"), *rows)
    assert (played.statuses("Rex"), played["Rex"].at[0]) == (statuses, x)


def test_the_addled_make_no_opportunity_attack():
    rules = hero("monk 3", starting("Rex", "addled"))
    Played(rules, "Ann,move,,,0 3", "Rex,react,Ann,spear,,15 / 1 !")


def test_patient_defense():
    played = Played(hero("monk 10"), "Ann,use,,patient defense,,3 4")
    assert (played.statuses("Ann"), played["Ann"].temp_hp) == ({"disengaged", "dodging"}, 7)


def test_step_of_the_wind():
    rows = "Ann,use,,step of the wind", "Ann,move,,,19 5", "Rex,react,Ann,spear,,15 / 1 !"
    Played(hero("monk 2"), *rows)


@pytest.mark.parametrize(("focus", "after"), [(2, (5, 0)), (3, (3, 1))])
def test_uncanny_metabolism_waits_until_it_is_needed(focus, after):
    ann = begun(
        arena(*hero("monk 5", f"Ann.start.focus={focus}", "Ann.start.hp=1"))
    ).state.characters["Ann"]
    assert (ann.get("focus"), ann.get("uncanny_metabolism")) == after
    assert (ann.hp > 6) == (focus == 2)


def test_a_blow_that_is_wholly_deflected_can_be_turned_back():
    deflect, back = "Ann,react,,deflect attacks,,1", "Ann,react,,deflecting,,2 / 1 1"
    played = Played(hero("monk 3"), "Rex,use,Ann,spear,,15 / 6", deflect, back)
    assert (played.lost("Ann"), played.lost("Rex"), played["Ann"].get("focus")) == (0, 5, 2)
    played = Played(hero("monk 3"), "Rex,use,Ann,spear,,20 / 6 6", deflect, f"{back} !")
    assert played.lost("Ann") == 6


@pytest.mark.parametrize(
    ("face", "statuses"), [(11, {"stunned"}), (12, {"reeling", "off balance"})]
)
def test_stunning_strike(face, statuses):
    rows = "Ann,use,Rex,spear,,15 / 1", f"Ann,react,,stunning strike,,{face}"
    assert Played(hero("monk 5"), *rows).statuses("Rex") == statuses


def test_one_who_shrugs_off_a_stunning_strike_is_slow_and_open_to_one_attack():
    rows = "Ann,use,Rex,spear,,15 / 1", "Ann,react,,stunning strike,,19", "Ann,use,Rex,spear,,2 3"
    played = Played(hero("monk 5"), *rows, "Rex,move,,,7 3", "Rex,move,,,8 3 !")
    assert played.statuses("Rex") == {"reeling"}


def test_wholeness_of_body():
    assert Played(hero("monk 6", "Ann.start.hp=1"), "Ann,use,,wholeness of body,,8")["Ann"].hp == 11


def test_self_restoration_sheds_one_condition_in_a_turn():
    played = Played(hero("monk 10", starting("Ann", "poisoned", "frightened")), "Ann,end")
    assert played.statuses("Ann") == {"poisoned"}


# The paladin


@pytest.mark.parametrize(("level", "hp", "left"), [(1, 6, 0), (3, 11, 5)])
def test_lay_on_hands_takes_from_the_pool_what_it_heals(level, hp, left):
    rules = hero(f"paladin {level}", "Bo.at=[3, 4]", "Bo.start.hp=1")
    played = Played(rules, "Ann,use,Bo,lay on hands")
    assert (played["Bo"].hp, played["Ann"].get("lay_on_hands")) == (hp, left)


def test_lay_on_hands_cures_poison():
    played = Played(hero("paladin 1", starting("Ann", "poisoned")), "Ann,use,Ann,draw out poison")
    assert (played.statuses("Ann"), played["Ann"].get("lay_on_hands")) == (set(), 0)


def test_one_smite_takes_no_slot():
    rows = "Ann,use,Rex,longsword,,15 / 1", "Ann,react,,paladin's smite,,8 8"
    played = Played(hero("paladin 2"), *rows)
    left = [played["Ann"].get(each) for each in ("slot_1", "free_smite", "bonus")]
    assert (played.lost("Rex"), left) == (20, [2, 0, 0])


def test_a_sacred_weapon_is_surer_and_may_be_radiant():
    blow = "Ann,use,Rex,radiant longsword,,9 / 1"
    rules = hero("paladin 3", "Rex.immune=['slashing']")
    assert Played(rules, f"{blow} !", "Ann,use,,sacred weapon", blow).lost("Rex") == 4


@pytest.mark.parametrize(("at", "lost"), [([3, 5], 5), ([3, 6], 10)])
def test_the_aura_of_protection_reaches_two_squares(at, lost):
    played = Played(hero("paladin 6", *BLASTS, f"Bo.at={at}"), "Rex,use,Bo,wisdom,,13")
    assert played.lost("Bo") == lost


@pytest.mark.parametrize(("face", "lost"), [(9, 5), (8, 10)])
def test_two_auras_are_no_better_than_one(face, lost):
    rules = hero("paladin 6", *BLASTS, "Bo.like=paladin 6", "Bo.at=[3, 4]")
    assert Played(rules, f"Rex,use,Ann,wisdom,,{face}").lost("Ann") == lost


def test_the_aura_helps_a_death_save():
    played = Played(hero("paladin 6", "Bo.at=[3, 4]", "Bo.start.hp=0"), "Bo,roll,,,,8")
    assert played["Bo"].get("death_successes") == 1


@pytest.mark.parametrize(("level", "statuses"), [(7, {"frightened"}), (10, set())])
def test_the_auras_of_devotion_and_courage(level, statuses):
    awe = "ability.awe={range=5, do=[{apply='charmed'}, {apply='frightened'}]}"
    rules = hero(f"paladin {level}", awe, "Rex.abilities=['awe']", "Bo.at=[3, 4]")
    assert Played(rules, "Rex,use,Bo,awe").statuses("Bo") == statuses


def test_the_abjured_move_or_act_until_they_are_hurt():
    rules, abjure = hero("paladin 9", "Bo.at=[4, 4]"), "Ann,use,Rex,abjure foes,,2"
    Played(rules, abjure, "Rex,move,,,5 3", "Rex,use,,dodge !")
    Played(rules, abjure, "Rex,use,,dodge", "Rex,move,,,5 3 !")
    assert Played(rules, abjure, "Bo,use,Rex,spear,,15 / 1").statuses("Rex") == set()


# The ranger


def test_a_favored_enemy_is_marked_for_no_slot():
    rows = "Ann,use,Rex,favored enemy", "Ann,use,Rex,shortsword,,15 / 1 / 6"
    played = Played(hero("ranger 1"), *rows)
    left = [played["Ann"].get(each) for each in ("slot_1", "favored_enemy")]
    assert (played.lost("Rex"), left) == (10, [2, 1])


def test_colossus_slayer_is_for_the_wounded_once_in_a_turn():
    hit = "Ann,use,Rex,shortsword,,15 / 1"
    rows = hit, f"{hit} / 8", "Ann,use,Rex,off-hand scimitar,,15 / 1"
    assert Played(hero("ranger 5"), *rows).lost("Rex") == 19


def test_multiattack_defense():
    rows = "Rex,use,Ann,spear,,15 / 1", "Rex,use,Ann,spear,,15 2"
    assert Played(hero("ranger 7", "Rex.routines=['2 spear']"), *rows).lost("Ann") == 2


def test_tireless():
    assert Played(hero("ranger 10"), "Ann,use,,tireless,,8")["Ann"].temp_hp == 11
