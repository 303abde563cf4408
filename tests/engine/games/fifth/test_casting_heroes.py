"""The ready bards, clerics, druids, sorcerers, warlocks and wizards, and their features."""

import pytest

from tests.engine.games.fifth.arena import Played, arena

CLASSES = "bard", "cleric", "druid", "sorcerer", "warlock", "wizard"
DAY = "stage=[{fight=['Rex', 'Tor']}]"


def hero(name, *changes):
    """Ann, with Bo at her side, and Rex in range but not in reach."""
    return [f"Ann.like={name}", "Bo.at=[3, 4]", "Rex.at=[7, 3]", "Rex.hp=90", *changes]


def rested(name, times=1, **start):
    changes = (f"Ann.start.{key}={value}" for key, value in start.items())
    return Played(hero(name, DAY, *changes), *["Ann,rest,,short"] * times)["Ann"]


def slots(character):
    return [character.get(f"slot_{level}", 0) for level in range(1, 6)]


@pytest.mark.parametrize("name", CLASSES)
def test_each_level_follows_from_the_one_before(name):
    levels = range(1, 11)
    team = (f"C{n}={{team='party', like='{name} {n}', at=[{n}, 0]}}" for n in levels)
    scenario = arena(*team).scenario
    sheets = [scenario.character[f"C{n}"] for n in levels]
    die = 6 if name in ("sorcerer", "wizard") else 8
    for level, sheet in zip(levels, sheets, strict=True):
        proficiency, modifier = 2 + (level - 1) // 4, 3 + level // 4
        scales = name == "sorcerer" and level >= 3
        each_level = die // 2 + 1 + sheet.stats["constitution"] + scales
        assert (sheet.level, sheet.hp) == (level, die // 2 - 1 + level * each_level)
        assert sheet.skills["spell_dc"] == 8 + proficiency + modifier
        assert sheet.skills["spell_attack"] == proficiency + modifier
        assert [n for key, n in sheet.skills.items() if "_save" in key] == [proficiency] * 2


@pytest.mark.parametrize(
    ("name", "using", "dice", "lost"),
    [
        ("cleric 2", "divine spark", "1 / 6", 9),
        ("cleric 2", "divine spark", "20 / 6", 4),
        ("cleric 7", "divine spark", "1 / 6 6", 16),
        ("cleric 6", "sacred flame", "1 / 2 2", 4),
        ("cleric 7", "sacred flame", "1 / 2 2", 8),
        ("druid 7", "fire bolt", "15 / 2 2", 8),
        ("wizard 2", "fire bolt", "2", 0),
        ("wizard 3", "fire bolt", "2 / 7", 3),
        ("wizard 3", "fire bolt", "15 / 7", 7),
        ("wizard 10", "magic missile", "1 / 1 / 1", 11),
        ("sorcerer 6", "fire bolt", "15 / 2 2", 8),
        ("sorcerer 6", "scorching ray", "15 / 1 1 / 15 / 1 1 / 15 / 1 1", 10),
        ("warlock 1", "eldritch blast", "15 / 2", 2),
        ("warlock 5", "eldritch blast", "15 / 2 / 15 / 3", 13),
    ],
)
def test_what_a_feature_does_to_damage(name, using, dice, lost):
    assert Played(hero(name), f"Ann,use,Rex,{using},,{dice}").lost("Rex") == lost


@pytest.mark.parametrize(
    ("name", "resource", "left", "after"),
    [
        ("cleric 6", "channel_divinity", 0, 1),
        ("druid 6", "wild_shape", 0, 1),
        ("bard 4", "bardic_inspiration", 0, 0),
        ("bard 5", "bardic_inspiration", 0, 4),
        ("sorcerer 5", "sorcery_points", 0, 2),
        ("warlock 1", "slot_1", 0, 1),
        ("warlock 9", "slot_5", 1, 2),
    ],
)
def test_what_a_short_rest_gives_back(name, resource, left, after):
    assert rested(name, **{resource: left}).get(resource) == after


# Bard


@pytest.mark.parametrize(("level", "face", "die"), [(1, 7, 6), (5, 5, 8), (10, 3, 10)])
def test_inspiration_turns_a_miss_into_a_hit_once(level, face, die):
    played = Played(
        hero(f"bard {level}", "Rex.at=[4, 5]"),
        *("Ann,use,Bo,bardic inspiration", f"Bo,use,Rex,spear,,{face} / {die} / 1"),
    )
    assert (played.lost("Rex"), played.statuses("Bo")) == (2, set())


def test_inspiration_is_kept_through_a_hit():
    rows = "Ann,use,Bo,bardic inspiration", "Bo,use,Rex,spear,,15 / 1"
    assert Played(hero("bard 1", "Rex.at=[4, 5]"), *rows).statuses("Bo") == {"inspired"}


@pytest.mark.parametrize(("level", "face", "die"), [(3, 18, 6), (5, 19, 8)])
def test_cutting_words_spoil_a_hit(level, face, die):
    rows = f"Rex,use,Bo,spear,,{face}", f"Ann,react,,cutting words,,{die}"
    played = Played(hero(f"bard {level}"), *rows)
    assert played.lost("Bo") == 0
    assert played["Ann"].get("bardic_inspiration") == played["Ann"].stats["charisma"] - 1


def test_cutting_words_lessen_a_blast():
    rules = hero("bard 3", "Rex.like=wizard 1", "Rex.abilities=['burning hands']", "Rex.at=[4, 5]")
    rows = "Rex,use,Bo,burning hands,3 5,1", "Ann,react,,cutting words,,3 3 3 / 4"
    assert Played([*rules, "Bo.at=[3, 5]"], *rows).lost("Bo") == 5


def test_a_slot_buys_back_a_die():
    played = Played(
        hero("bard 5", "Ann.start.bardic_inspiration=0"), "Ann,use,,font of inspiration"
    )
    assert (played["Ann"].get("bardic_inspiration"), slots(played["Ann"])[0]) == (1, 3)


def test_countercharm_gives_an_ally_a_second_save():
    rules = hero("bard 7", "Rex.like=bard 1", "Rex.abilities=['charm person']")
    cast = "Rex,use,Bo,charm person,,2 2"
    assert "charmed" in Played(rules, cast, "Rex,end").statuses("Bo")
    assert not Played(rules, cast, "Ann,react,,countercharm,,19 19").statuses("Bo")


# Cleric


@pytest.mark.parametrize(
    ("level", "using", "dice", "theirs", "own"),
    [
        (2, "healing word", "1 1", 5, 0),
        (3, "healing word", "1 1", 8, 0),
        (6, "cure wounds 3", "1 1 1 1 1 1", 15, 5),
        (6, "healing spark", "1", 5, 0),
    ],
)
def test_a_life_clerics_healing(level, using, dice, theirs, own):
    rules = hero(f"cleric {level}", "Bo.hp=40", "Bo.start.hp=1", "Ann.start.hp=1")
    played = Played(rules, f"Ann,use,Bo,{using},,{dice}")
    assert (played["Bo"].hp, played["Ann"].hp) == (1 + theirs, 1 + own)


def test_preserve_life_is_shared_out_and_stops_at_half():
    rules = hero("cleric 3", "Bo.hp=21", "Bo.start.hp=0", "Ann.start.hp=1")
    played = Played(rules, "Ann,use,Bo+Ann,preserve life")
    assert (played["Bo"].hp, played["Ann"].hp, played["Ann"].get("life_to_share")) == (10, 6, 0)
    Played(hero("cleric 3"), "Ann,use,Bo,preserve life !")


@pytest.mark.parametrize(("level", "dice", "lost"), [(2, "1", 0), (5, "1 / 1 2 3 4", 10)])
def test_the_turned_run_until_they_are_hurt(level, dice, lost):
    rules = hero(f"cleric {level}", "Rex.type=undead", "Tor.at=[3, 8]")
    turn = f"Ann,use,,turn undead,,{dice}"
    played = Played(rules, turn, "Rex,end")
    assert played.statuses("Rex") == {"turned", "frightened", "incapacitated"}
    assert (played.lost("Rex"), played["Rex"].at[0], played.statuses("Tor")) == (lost, 13, set())
    assert not Played(rules, turn, "Bo,use,Rex,spear,,15 / 1").statuses("Rex")


def test_divine_intervention_takes_no_slot_and_comes_once():
    cast = "Ann,use,Rex,divine intervention,8 3,1 / 1 1 1 1 1 / 1 1 1 1 1"
    played = Played(hero("cleric 10"), cast, "Rex,end", f"{cast} !")
    assert (played.lost("Rex"), slots(played["Ann"])[4]) == (10, 2)


# Druid


def test_a_druid_as_a_wolf_bites_with_its_pack_and_casts_nothing():
    rules = hero("druid 2", "Rex.at=[4, 3]")
    played = Played(
        rules,
        *("Ann,use,Rex,wolf's bite,,15 / 1 !", "Ann,use,,wild shape"),
        *("Ann,use,Rex,produce flame,,15 15 / 1 !", "Ann,use,Rex,wolf's bite,,2 15 / 1"),
        "Rex,use,Ann,spear,,9 9 / 4",
    )
    assert (played.lost("Rex"), played.statuses("Rex"), played.lost("Ann")) == (3, {"prone"}, 3)


def test_a_druid_as_a_bear_rends_twice_and_can_change_back():
    rend = "Ann,use,Rex,bear's rend,,15 / 1"
    played = Played(
        hero("druid 4", "Rex.at=[4, 3]"),
        *("Ann,use,,wild shape as a bear", rend, rend, "Rex,end", "Ann,use,,leave wild shape"),
    )
    assert (played.lost("Rex"), played.statuses("Ann")) == (6, set())


def test_lands_aid_harms_foes_and_heals_a_friend():
    rules = hero("druid 3", "Bo.at=[7, 4]", "Bo.start.hp=1")
    played = Played(rules, "Ann,use,,land's aid,7 3,1 / 2 3 / 4 4")
    assert (played.lost("Rex"), played["Bo"].hp, played["Ann"].get("wild_shape")) == (5, 9, 1)


def test_wild_resurgence_goes_both_ways():
    rules = hero("druid 5", "Ann.start.wild_shape=0")
    there, back = "Ann,use,,wild resurgence", "Ann,use,,slot from wild shape"
    for rows, expected in ([there], (1, 3)), ([there, back], (0, 4)):
        ann = Played(rules, *rows)["Ann"]
        assert (ann.get("wild_shape"), ann.get("slot_1")) == expected


def test_natural_recovery():
    assert slots(rested("druid 6", slot_3=0)) == [4, 3, 1, 0, 0]
    played = Played(hero("druid 6"), "Ann,use,Rex,circle fireball,8 1,1 / 1 1 1 1 1 1 1 1")
    assert (played.lost("Rex"), slots(played["Ann"])[2]) == (8, 3)


# Sorcerer


def test_innate_sorcery_gives_advantage_and_a_higher_dc():
    rules, surge = hero("sorcerer 1", "Rex.at=[5, 3]", "Bo.at=[0, 0]"), "Ann,use,,innate sorcery"
    assert Played(rules, surge, "Ann,use,Rex,fire bolt,,2 15 / 4").lost("Rex") == 4
    assert Played(rules, surge, "Ann,use,Rex,burning hands,,12 / 2 2 2").lost("Rex") == 6


def test_sorcery_incarnate_is_for_when_the_uses_are_gone():
    Played(hero("sorcerer 7"), "Ann,use,,sorcery incarnate !")
    played = Played(hero("sorcerer 7", "Ann.start.innate_sorcery=0"), "Ann,use,,sorcery incarnate")
    assert (played.statuses("Ann"), played["Ann"].get("sorcery_points")) == ({"innate sorcery"}, 5)


@pytest.mark.parametrize(("level", "slot", "cost"), [(2, 1, 2), (3, 2, 3), (5, 3, 5)])
def test_font_of_magic_makes_a_slot(level, slot, cost):
    rules = hero(f"sorcerer {level}", f"Ann.start.slot_{slot}=0")
    ann = Played(rules, "Ann,use,,font of magic")["Ann"]
    assert (slots(ann)[slot - 1], ann.get("sorcery_points")) == (1, level - cost)


def test_a_slot_gives_points():
    rules = hero("sorcerer 2", "Ann.start.sorcery_points=0")
    ann = Played(rules, "Ann,use,,points from a slot")["Ann"]
    assert (ann.get("slot_1"), ann.get("sorcery_points")) == (2, 1)


def test_quickening_gives_a_spell_and_a_cantrip():
    rows = "Ann,use,Rex,magic missile,,1 / 1 / 1", "Ann,use,Rex,quickened spell,,15 / 4"
    played = Played(hero("sorcerer 2"), *rows)
    assert (played.lost("Rex"), played["Ann"].get("sorcery_points")) == (10, 0)


@pytest.mark.parametrize(
    ("name", "changes", "lost"),
    [
        ("sorcerer 5", [], 0),
        ("sorcerer 5", ["Ann.start.sorcery_points=0"], 8),
        ("wizard 5", [], 8),
        ("wizard 6", [], 0),
    ],
)
def test_a_careful_or_sculpted_fireball_spares_an_ally(name, changes, lost):
    cast = "Ann,use,Rex+Bo,fireball,8 1,1 / 1 / 1 1 1 1 1 1 1 1"
    played = Played(hero(name, "Bo.at=[7, 4]", *changes), cast)
    assert (played.lost("Rex"), played.lost("Bo")) == (8, lost)
    assert played["Ann"].get("sorcery_points", 0) in (0, 4)


def test_seeking_spell_rolls_a_miss_again():
    rows = "Ann,use,Rex,fire bolt,,2", "Ann,react,,seeking spell,,15 / 1 1"
    played = Played(hero("sorcerer 10"), *rows)
    assert (played.lost("Rex"), played["Ann"].get("sorcery_points")) == (7, 9)


def test_heightened_spell_holds_for_the_later_saves_too():
    rows = "Ann,use,Rex,hold person", "Ann,react,,heightened spell,,20 2", "Rex,end,,,,20 2"
    played = Played(hero("sorcerer 10"), *rows)
    assert "paralyzed" in played.statuses("Rex")
    assert played["Ann"].get("sorcery_points") == 8


def test_sorcerous_restoration_comes_once():
    assert rested("sorcerer 6", times=2, sorcery_points=0).get("sorcery_points") == 3


# Warlock


@pytest.mark.parametrize(("ally", "x"), [("[3, 4]", 9), ("[7, 4]", 7)])
def test_repelling_blast_leaves_an_allys_foe_in_place(ally, x):
    played = Played(hero("warlock 2", f"Bo.at={ally}"), "Ann,use,Rex,eldritch blast,,15 / 1")
    assert played["Rex"].at == (x, 3)


def test_what_a_warlock_does_before_a_fight():
    ann = Played(hero("warlock 5", "Ann.start.slot_3=0"), "Ann,end")["Ann"]
    assert (slots(ann), ann.get("magical_cunning"), ann.temp_hp) == ([0, 0, 1, 0, 0], 0, 12)


@pytest.mark.parametrize(
    ("x", "row", "temporary"),
    [
        (7, "Ann,use,Rex,eldritch blast,,15 / 1", 6),
        (5, "Bo,use,Rex,spear,,15 / 1", 6),
        (7, "Bo,use,Rex,spear,,15 / 1", 0),
    ],
)
def test_dark_ones_blessing(x, row, temporary):
    rules = hero("warlock 3", f"Rex.at=[{x}, 3]", "Rex.start.hp=1")
    assert Played(rules, row)["Ann"].temp_hp == temporary


def test_dark_ones_own_luck_mends_a_save_and_not_an_attack():
    rules, luck = hero("warlock 6", "Rex.like=cleric 1"), "Ann,react,,dark one's own luck,,10"
    played = Played(rules, "Rex,use,Ann,sacred flame,,2", luck)
    assert (played["Ann"].temp_hp, played["Ann"].get("dark_luck")) == (12, 3)
    Played([*rules, "Rex.at=[4, 3]"], "Ann,use,Rex,dagger,,2", f"{luck} !")


# Wizard


@pytest.mark.parametrize(
    ("level", "start", "after"),
    [
        (1, {"slot_1": 0}, [1, 0, 0, 0, 0]),
        (4, {"slot_1": 0}, [2, 3, 0, 0, 0]),
        (5, {"slot_1": 0, "slot_2": 0, "slot_3": 0}, [0, 0, 1, 0, 0]),
        (5, {"slot_1": 0, "slot_2": 0}, [1, 1, 2, 0, 0]),
        (7, {"slot_2": 0}, [3, 2, 3, 1, 0]),
        (10, {"slot_5": 0}, [3, 3, 3, 3, 1]),
    ],
)
def test_arcane_recovery_takes_the_highest_slots_once_a_day(level, start, after):
    assert slots(rested(f"wizard {level}", times=2, **start)) == after


def test_arcane_recovery_is_kept_while_no_slot_is_spent():
    assert rested("wizard 1").get("slot_recovery") == 1


def test_mage_armor_takes_a_slot_each_day():
    assert slots(Played(hero("wizard 2"), "Ann,end")["Ann"])[0] == 2
    next_day = Played(hero("wizard 2", DAY, "Ann.start.slot_1=0"), "Ann,rest,,long", "GM,fight")
    assert slots(next_day["Ann"])[0] == 2


@pytest.mark.parametrize(("using", "dice"), [("ray of frost", "2 / 7"), ("sacred flame", "20 / 7")])
def test_a_potent_cantrip_that_fails_does_half_and_has_no_rider(using, dice):
    played = Played(hero("wizard 3", f"Ann.abilities=['{using}']"), f"Ann,use,Rex,{using},,{dice}")
    assert (played.lost("Rex"), played.statuses("Rex")) == (3, set())
