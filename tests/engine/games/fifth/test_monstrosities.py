"""The traits and riders of monstrosities, aberrations, constructs, elementals, oozes and plants."""

import pytest

from tests.engine.games.fifth.arena import Played

HELD = {"grappled", "restrained"}
ENGULFED = {*HELD, "engulfed"}
SWALLOWED = {"swallowed", "blinded", "restrained"}
STAB = "Ann,use,Rex,spear,,"
WEARER = 'Tor.tags=["amulet wearer"]', "Tor.at=[3, 4]"


def facing(creature, *rows, changes=()):
    """Rex is the creature, and Ann will last."""
    return Played([f"Rex.like={creature}", "Ann.hp=200", *changes], *rows)


def rex(ability, dice=""):
    return f"Rex,use,Ann,{ability},,{dice}"


def aimed(ability, dice=""):
    return f"Rex,use,Ann,{ability},3 3,{dice}"


def ones(count):
    return " ".join("1" * count)


def zap(amount, kind):
    """Ann's free "zap" cannot miss."""
    return [
        f'ability.zap={{targets="enemy", actions=0, damage={amount}, type="{kind}"}}',
        'Ann.abilities=["zap", "spear (guard)"]',
    ]


def summoned(played):
    return [each.hp for each in played.state.on_board if "summoned" in each.statuses]


ZAP = "Ann,use,Rex,zap"
GRIP = rex("smothering grip", "15")
WHELM = rex("whelm", "2 / 1 1 1 1")
ENGULF = aimed("engulf", "2 / 1 1 1")
WORM = rex("bite", "15 / 1 1 1"), rex("swallow", "2")
REMORHAZ = rex("bite", "15 / 1 1 / 1 1 1 1"), rex("swallow", "2")
TENTACLE = rex("tentacle", "15 / 1 1 1 1")
SONG = "Rex,use,Ann+Bo+Tor,luring song,,2 / 20 / 20"
STONE = "Ann,end,,,,2"

# The creature, the rows, and then Ann's lost HP and statuses.
DONE_TO_ANN = [
    (
        "ankheg",
        [rex("bite", "15 / 1 1 / 1"), "Ann,end", rex("bite", "2 15 / 1 1 / 1")],
        12,
        {"grappled"},
    ),
    ("basilisk", [aimed("petrifying gaze", "2"), STONE], 0, {"petrified"}),
    ("medusa", [aimed("petrifying gaze", "2"), "Ann,end,,,,12"], 0, set()),
    ("gorgon", [aimed("petrifying breath", "13")], 0, {"restrained"}),
    ("cockatrice", [rex("petrifying bite", "15 / 1 / 2"), STONE], 2, {"petrified"}),
    ("behir", [rex("constrict", f"2 / {ones(5)}"), rex("swallow", "2 2")], 11, SWALLOWED),
    ("purple worm", [*WORM, "Ann,end", f"Rex,roll,,,,{ones(5)}"], 17, SWALLOWED),
    ("remorhaz", [*REMORHAZ, "Ann,end", "Rex,roll,,,,1 1 1 / 2 2 2"], 22, SWALLOWED),
    ("remorhaz", ["Rex,end,,,,1 2 3"], 6, set()),
    (
        "kraken",
        [TENTACLE, rex("swallow", "2 2 / 1 1 1"), f"Ann,roll,,,,{ones(7)}"],
        34,
        {"swallowed", "restrained"},
    ),
    ("kraken", [TENTACLE, rex("fling", "2 2 / 1 1 1 1")], 18, {"prone"}),
    ("tarrasque", [rex("bite", "15 / 1 1 1 1"), rex("swallow", "2")], 14, SWALLOWED),
    ("tarrasque", ["Ann,end", "Rex,react,Ann,world-shaking movement"], 0, {"prone"}),
    ("tarrasque", ["Ann,end", "Rex,react,Ann,onslaught,,15 / 1 1 1 1"], 14, set()),
    ("bulette", [aimed("deadly leap", "2 / 1 1 1")], 3, {"prone"}),
    (
        "chimera",
        [
            rex("ram", "15 / 1"),
            rex("bite", "15 2 / 1 1 1 1"),
            aimed("fire breath", f"2 / {ones(7)}"),
        ],
        20,
        {"prone"},
    ),
    ("death dog", [rex("bite", "15 / 1 / 10")], 3, {"poisoned"}),
    ("doppelganger", [rex("slam", "2 15 / 1 1"), "Ann,end", rex("slam", "2")], 6, set()),
    ("ettercap", [rex("web strand", "2")], 0, {"enmeshed", "restrained"}),
    ("harpy", [SONG], 0, {"charmed", "incapacitated", "lured by song"}),
    ("harpy", [SONG, "Ann,end,,,,11"], 0, set()),
    (
        "mimic",
        [rex("pseudopod", "15 / 1 / 1"), "Ann,use,Rex,escape,,18 2"],
        5,
        {"grappled", "glued"},
    ),
    ("roc", [rex("talons", "15 / 1 1 1 1"), rex("swoop", ones(6))], 19, {"prone"}),
    (
        "stirge",
        [rex("proboscis", "15 / 1"), "Ann,end", "Rex,roll,,,,2 2", "Rex,use,,detach"],
        8,
        set(),
    ),
    ("werewolf", [rex("bite", "15 / 1 1 / 10")], 5, {"cursed to turn"}),
    ("wereboar", [rex("gore", "15 / 1 1 / 11")], 5, {"inured"}),
    ("aboleth", [rex("dominate mind", "2")], 0, {"charmed", "under domination"}),
    (
        "aboleth",
        [rex("tentacle", "15 / 1 1"), "Tor,end", "Rex,react,Ann,psychic drain,,2 / 1 1 1 / 5"],
        10,
        {"grappled"},
    ),
    ("cloaker", [rex("attach", "15 / 1 1 1"), f"{STAB}15 15 / 5"], 9, {"beset", "blinded"}),
    ("darkmantle", [rex("crush", "15 / 1")], 4, {"beset"}),
    (
        "darkmantle",
        [rex("crush", "15 / 1"), "Ann,end", rex("crush", "2 15 / 1")],
        8,
        {"beset", "blinded"},
    ),
    (
        "otyugh",
        [rex("tentacle", "15 / 1 1"), "Ann,end", rex("tentacle slam", "2 / 1 1 1")],
        11,
        {"grappled", "stunned"},
    ),
    (
        "animated rug of smothering",
        [GRIP, "Ann,roll,,,,1 1", f"{STAB}15 15 / 3"],
        7,
        {*ENGULFED, "blinded"},
    ),
    ("homunculus", [rex("bite", "15 / 7")], 1, {"poisoned"}),
    ("homunculus", [rex("bite", "15 / 6")], 1, {"poisoned", "drugged", "unconscious", "prone"}),
    ("azer sentinel", ["Rex,end,,,,7"], 7, set()),
    ("salamander", ["Rex,end,,,,3 4"], 7, set()),
    ("fire elemental", ["Rex,end,,,,7"], 7, {"on fire"}),
    ("fire elemental", [rex("fire form", "7"), rex("fire form", "7 !")], 7, {"flowed over"}),
    ("magmin", [rex("touch", "15 / 1 1")], 4, {"on fire"}),
    ("steam mephit", [aimed("steam breath", "2 / 1 1")], 2, {"speed cut 2"}),
    ("merfolk skirmisher", [rex("ocean spear", "15 / 1 / 1")], 2, {"speed cut 2"}),
    (
        "djinni",
        ["Rex,use,,create whirlwind,2 3,2", f"Ann,roll,,,,{ones(6)}"],
        6,
        {"in a whirlwind", "whirled about", "restrained"},
    ),
    (
        "invisible stalker",
        [rex("vortex", "2 / 1"), "Ann,end", "Rex,roll,,,,1 1"],
        6,
        {"grappled", "stifled"},
    ),
    ("water elemental", [WHELM, "Ann,end", "Rex,roll,,,,1 / 1 1"], 10, {*ENGULFED, "submerged"}),
    ("black pudding", [f"{STAB}15 / 1 / 6"], 6, set()),
    (
        "gelatinous cube",
        [ENGULF, "Ann,end", "Rex,roll,,,,1 1 1"],
        6,
        {*ENGULFED, "set in jelly", "enclosed"},
    ),
    ("gelatinous cube", [ENGULF, "Ann,use,Rex,escape,,11"], 3, set()),
    ("shambling mound", [rex("engulf", "2"), "Ann,roll,,,,1 1 1"], 3, {*ENGULFED, "blinded"}),
]


@pytest.mark.parametrize(("creature", "rows", "lost", "statuses"), DONE_TO_ANN)
def test_what_it_does_to_its_foe(creature, rows, lost, statuses):
    played = facing(creature, *rows)
    assert (played.lost("Ann"), played.statuses("Ann")) == (lost, statuses)


@pytest.mark.parametrize(
    ("creature", "kind", "lost", "statuses"),
    [
        ("clay golem", "acid", 10, set()),
        ("iron golem", "fire", 10, set()),
        ("shambling mound", "lightning", 10, set()),
        ("flesh golem", "fire", 20, {"cowed by fire"}),
        ("water elemental", "cold", 20, {"speed cut 4"}),
        ("invisible stalker", "cold", 20, {"invisible"}),
    ],
)
def test_what_damage_does_to_it(creature, kind, lost, statuses):
    played = facing(creature, ZAP, changes=[*zap(5, kind), "Rex.hp=100", "Rex.start.hp=85"])
    assert (played.lost("Rex"), played.statuses("Rex")) == (lost, statuses)


@pytest.mark.parametrize(
    "creature", ["dust mephit", "ice mephit", "magma mephit", "steam mephit", "magmin"]
)
def test_it_bursts_as_it_dies(creature):
    assert facing(creature, f"{ZAP},,2 / 3 4", changes=zap(30, "force")).lost("Ann") == 7


def test_a_steam_mephit_is_hard_to_hit():
    assert facing("steam mephit", f"{STAB}18 2").lost("Rex") == 0


@pytest.mark.parametrize(
    ("kind", "rows", "heads", "lost"),
    [
        ("cold", [ZAP, "Bo,end"], 5, 13),
        ("cold", [ZAP] * 4, 4, 52),
        ("cold", [ZAP, ZAP, "Rex,end"], 6, 6),
        ("fire", [ZAP, ZAP, "Rex,end"], 4, 26),
        ("cold", [ZAP, "Bo,end", ZAP], 5, 26),
    ],
)
def test_a_hydra_loses_and_grows_heads(kind, rows, heads, lost):
    played = facing("hydra", *rows, changes=zap(13, kind))
    assert (played["Rex"].get("heads"), played.lost("Rex")) == (heads, lost)


def test_a_hydra_dies_with_its_last_head():
    assert "dead" in facing("hydra", ZAP, changes=[*zap(25, "cold"), "Rex.heads=1"]).statuses("Rex")


@pytest.mark.parametrize("heads", [5, 13])
def test_a_hydra_bites_once_for_each_head(heads):
    rows = [*[rex("bite", "15 / 1")] * heads, rex("bite", "15 / 1 !")]
    assert facing("hydra", *rows, changes=[f"Rex.heads={heads}"]).lost("Ann") >= 6 * heads


def test_a_hydra_reacts_with_several_heads():
    rows = (
        "Ann,move,,,0 3",
        "Rex,react,Ann,bite,,15 / 1",
        "Bo,move,,,0 4",
        "Rex,react,Bo,bite,,15 / 1",
    )
    played = facing("hydra", *rows, changes=["Bo.at=[3, 4]"])
    assert (played.lost("Ann"), played.lost("Bo")) == (6, 6)


@pytest.mark.parametrize(("die", "left"), [(1, 0), (4, 0), (5, 1), (6, 1)])
def test_a_driders_spells_share_a_recharge(die, left):
    played = facing("drider", "Rex,use,,web,12 3", "Ann,end", f"Rex,roll,,,,{die}")
    assert played["Rex"].get("spider_magic") == left


@pytest.mark.parametrize(
    ("creature", "rows"),
    [
        ("ettercap", [rex("web strand", "2"), rex("reel")]),
        ("roper", [rex("tentacle", "15"), "Rex,use,Ann,reel"]),
        ("harpy", [SONG, "Ann,end,,,,2"]),
        ("gelatinous cube", ["Rex,use,Ann,engulf,1 3,2 / 1 1 1"]),
    ],
)
def test_it_draws_its_prey_near(creature, rows):
    played = facing(creature, *rows, changes=["Ann.at=[1, 3]"])
    assert tuple(played["Ann"].at) == (3, 3)


def test_the_engulfed_are_carried_along():
    played = facing("shambling mound", rex("engulf", "2"), "Rex,move,,,9 3")
    assert (played["Ann"].at[0], "engulfed" in played.statuses("Ann")) == (8, True)


@pytest.mark.parametrize(
    ("creature", "row", "dice", "lost"),
    [("water elemental", WHELM, "13", 0), ("gelatinous cube", ENGULF, "11 / 1 1 1", 3)],
)
def test_a_friend_pulls_them_free(creature, row, dice, lost):
    played = facing(creature, row, f"Bo,use,Rex,pull free,,{dice}", changes=["Bo.at=[4, 5]"])
    assert (played.statuses("Ann"), played.lost("Bo")) == (set(), lost)


@pytest.mark.parametrize(
    ("creature", "dice", "statuses"),
    [
        ("phase spider", "15 / 1 / 1 1", {"stable", "poisoned", "paralyzed"}),
        ("gibbering mouther", "15 / 1 1", {"dead"}),
    ],
)
def test_what_its_bite_does_to_the_fallen(creature, dice, statuses):
    assert statuses <= facing(creature, rex("bite", dice), changes=["Ann.start.hp=1"]).statuses(
        "Ann"
    )


def test_a_mouther_maddens_and_mires():
    assert facing("gibbering mouther", "Ann,roll,,,,2 / 3", f"{STAB}15 / 1 !").went_off(
        "status.maddened"
    )
    rows = "Ann,roll,,,,15", "Ann,move,,,3 8 !"
    facing("gibbering mouther", *rows)
    assert facing("gibbering mouther", rows[0], "Ann,move,,,3 6")["Ann"].at[1] == 6


def test_a_mimic_sticks_to_a_beast():
    played = facing("mimic", "Ann,use,Rex,bite,,15 / 1", changes=["Ann.like=wolf"])
    assert played.statuses("Ann") == {"grappled", "glued"}


def test_a_carapace_stops_missiles():
    changes = ['Ann.abilities=["magic missile"]', "Ann.slot_1=1"]
    assert facing("tarrasque", "Ann,use,Rex,magic missile", changes=changes).lost("Rex") == 0


def test_the_cursed_join_the_pack():
    rows = rex("bite", "15 / 1 1 / 2"), rex("scratch", "15 / 1 1")
    assert summoned(facing("werewolf", *rows, changes=["Ann.start.hp=8"])) == [10]


@pytest.mark.parametrize(
    ("creature", "row", "lost"),
    [
        ("wereboar", rex("tusk", "15 / 1 1 / 1 1"), 7),
        ("minotaur of baphomet", rex("gore", "15 / 1 1 1 1 / 1 1 1"), 11),
    ],
)
def test_a_charge_hurts_more(creature, row, lost):
    played = facing(creature, "Rex,move,,,4 3", row, changes=["Rex.at=[8, 3]"])
    assert (played.lost("Ann"), played.statuses("Ann")) == (lost, {"prone"})


def test_a_clay_golem_drains_and_has_a_third_slam_only_when_hastened():
    slam = rex("slam", "15 / 1 / 4")
    assert facing("clay golem", "Rex,use,,hasten", slam, slam, slam)["Ann"].max_hp == 188
    facing("clay golem", slam, slam, f"{slam} !")


def test_a_guardian_shares_its_wearers_wounds():
    played = facing("shield guardian", "Ann,use,Tor,spear,,15 / 4", changes=WEARER)
    assert (played.lost("Tor"), played.lost("Rex")) == (2, 3)


@pytest.mark.parametrize(("dice", "lost"), [("17", 0), ("18 / 3", 2)])
def test_a_guardian_protects_its_wearer(dice, lost):
    played = facing(
        "shield guardian", f"Ann,use,Tor,spear,,{dice}", "Rex,react,,protection", changes=WEARER
    )
    assert (played.lost("Tor"), played.statuses("Tor")) == (lost, {"guarded"})


@pytest.mark.parametrize(
    ("creature", "each"),
    [
        ("ochre jelly", 26),
        ("medium ochre jelly", 26),
        ("black pudding", 34),
        ("medium black pudding", 34),
    ],
)
def test_an_ooze_splits(creature, each):
    assert (
        summoned(facing(creature, ZAP, "Rex,react,,split", changes=zap(5, "slashing")))
        == [each] * 2
    )


@pytest.mark.parametrize("creature", ["small ochre jelly", "small black pudding"])
def test_a_small_ooze_does_not(creature):
    assert summoned(facing(creature, ZAP, "Rex,react,,split !", changes=zap(5, "slashing"))) == []


def test_a_treants_trees_stop_as_it_dies():
    rows = ["Rex,use,,animate trees"]
    assert summoned(facing("treant", *rows)) == [138, 138]
    assert summoned(facing("treant", *rows, ZAP, changes=zap(200, "force"))) == []
