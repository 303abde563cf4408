"""What is particular to the dragons, the beasts and the celestials. Rex is the creature."""

import pytest

from tests.engine.games.fifth.arena import Played


def play(creature, *steps):
    """Ann, with 200 HP, is beside Rex. A step with "=" before any comma is an override."""
    changes = [each for each in steps if "=" in each.partition(",")[0]]
    rules = [f"Rex.like={creature}", "Ann.hp=200", "Bo.at=[3, 12]", *changes]
    return Played(rules, *(each for each in steps if each not in changes))


def ones(count):
    return " ".join("1" * count)


def legendary(name, dice="", target="Ann"):
    return "Ann,end", f"Rex,react,{target},{name},,{dice}"


def run(attack, dice, squares=4):
    return f"Rex.at=[{4 + squares}, 3]", "Rex,move,,,4 3", f"Rex,use,Ann,{attack},,{dice}"


def use(name, dice=""):
    return f"Rex,use,Ann,{name},,{dice}"


# The creature, what happens, and then the HP that Ann has lost and her statuses.
DRAGONS = [
    ("adult white dragon", legendary("freezing burst", "2 / 1 1"), 2, {"no speed"}),
    ("adult white dragon", legendary("freezing burst", "19"), 0, set()),
    ("adult white dragon", legendary("frightful presence", "2"), 0, {"fear", "frightened"}),
    ("adult white dragon", ["Rex.at=[13, 3]", *legendary("pounce", "15 / 1 1 / 1")], 9, set()),
    ("adult black dragon", legendary("cloud of insects", f"2 / {ones(4)}"), 4, {"pestered"}),
    ("adult blue dragon", legendary("sonic boom", "2 / 1 1 1"), 3, set()),
    ("adult brass dragon", legendary("scorching sands", f"2 / {ones(6)}"), 6, {"speed halved"}),
    ("adult bronze dragon", legendary("thunderclap", "2 / 1 1 1"), 3, {"deafened"}),
    ("ancient copper dragon", legendary("giggling magic", f"2 / {ones(9)}"), 9, {"giddy 8"}),
    ("adult green dragon", legendary("noxious miasma", "2 / 1 1"), 2, {"armour cut"}),
    ("adult green dragon", legendary("mind invasion", f"2 / {ones(4)}"), 4, set()),
    ("brass dragon wyrmling", [use("sleep breath", "2")], 0, {"incapacitated"}),
    ("copper dragon wyrmling", [use("slowing breath", "2")], 0, {"sluggish", "speed halved"}),
    ("gold dragon wyrmling", [use("weakening breath", "2")], 0, {"strength sapped 4"}),
    ("silver dragon wyrmling", [use("paralyzing breath", "2")], 0, {"incapacitated"}),
    ("bronze dragon wyrmling", [use("repulsion breath", "2")], 0, {"prone"}),
    (
        "young brass dragon",
        [use("rend", "15 / 1 1"), use("sleep breath", "19"), use("rend", "15 / 1 1 !")],
        6,
        set(),
    ),
    ("half-dragon", ['Ann.immune=["fire"]', use("claw", "15 / 1 / 6 6")], 5, set()),
    ("pseudodragon", [use("sting", "7 / 1 1")], 2, {"poisoned"}),
    (
        "pseudodragon",
        [use("sting", "6 / 1 1")],
        2,
        {"poisoned", "slumbering", "unconscious", "prone"},
    ),
]
HELD = {"grappled", "restrained"}
INSIDE = {"swallowed", "blinded", "restrained"}
FROG = ['Ann.tags=["small"]', use("bite", "15 / 1"), "Rex,end", use("swallow"), "Rex,end"]
TOAD = [use("bite", "15 / 1 / 1 1"), "Rex,end", use("swallow"), "Rex,end,,,,1 1 1"]
BEASTS = [
    ("wolf", [use("bite", "15 / 1")], 3, {"prone"}),
    ("allosaurus", run("claws", "15 / 1 / 2 15 / 1 1", 6), 11, {"prone"}),
    ("allosaurus", run("claws", "15 / 1", 5), 5, set()),
    ("boar", run("gore", "15 / 1 / 3"), 5, {"prone"}),
    ("boar", ["Rex.start.hp=6", use("gore", "2 15 / 1")], 2, set()),
    ("giant boar", run("gore", "15 / 1 1 / 3 3"), 11, {"prone"}),
    ("elk", run("ram", "15 / 1 / 3"), 7, {"prone"}),
    ("giant elk", run("ram", "15 / 1 1 / 1 1 / 3 3"), 14, {"prone"}),
    ("giant goat", run("ram", "15 / 1 / 3 3"), 10, {"prone"}),
    ("rhinoceros", run("gore", "15 / 1 1 / 3 3"), 13, {"prone"}),
    ("warhorse", run("hooves", "15 / 1 1 / 3 3"), 12, {"prone"}),
    ("triceratops", [*run("gore", "15 / 1 1 / 3 3"), use("gore", "2 15 / 1 1")], 22, {"prone"}),
    ("elephant", [*run("gore", "15 / 1 1"), use("trample", "2 / 1 1")], 16, {"prone"}),
    ("mammoth", [*run("gore", "2"), use("gore", "15 / 1 1"), use("trample", "!")], 9, set()),
    ("goat", run("ram", "15 / 4"), 4, set()),
    ("blood hawk", ["Ann.start.hp=100", use("beak", "15 / 8")], 110, set()),
    ("hunter shark", ["Ann.start.hp=199", use("bite", "2 15 / 1 1 1")], 8, set()),
    ("swarm of rats", ["Rex.start.hp=7", use("bites", "20 / 4 4")], 8, set()),
    (
        "swarm of ravens",
        [use("cacophony", "2"), "Ann,use,Rex,spear,,19 2"],
        0,
        {"deafened", "in a din"},
    ),
    ("giant ape", ["Rex.at=[8, 3]", use("boulder toss", f"2 / {ones(7)}")], 7, {"prone"}),
    ("giant crocodile", [use("bite", "15 / 1 1 1"), use("tail", "!")], 8, HELD),
    ("tyrannosaurus rex", [use("bite", "15 / 1 1 1 1"), use("tail", "!")], 11, HELD),
    ("giant spider", [use("web", "2")], 0, {"enmeshed", "restrained"}),
    ("giant frog", [*FROG[1:3], use("swallow", "!")], 3, {"grappled"}),
    ("giant frog", [*FROG, use("bite", "!")], 3, INSIDE),
    ("giant frog", [*FROG, "Rex,end,,,,2 2"], 7, {"prone"}),
    ("giant toad", [*TOAD, use("bite", "!")], 8, INSIDE),
    (
        "giant octopus",
        ["Bo.at=[3, 4]", use("tentacles", "15 / 1 1"), "Rex,end", "Rex,use,Bo,tentacles,,15 / 1 1"],
        5,
        set(),
    ),
]
CELESTIALS = [
    ("solar", [use("slaying bow", f"2 / {ones(4)} / {ones(8)}")], 18, set()),
    ("solar", ["Ann.start.hp=100", use("slaying bow", "2")], 200, {"dead"}),
    ("solar", ["Rex.at=[15, 3]", *legendary("radiant teleport", "2 / 3 3")], 6, set()),
    ("sphinx of lore", ["Rex.at=[10, 3]", *legendary("arcane prowl", "15 / 1 1 1")], 7, set()),
    ("sphinx of lore", legendary("weight of years", "2"), 0, {"exhaustion"}),
    ("unicorn", ["Rex.at=[9, 3]", *legendary("charging horn", "15 / 1")], 5, set()),
]


@pytest.mark.parametrize(("creature", "steps", "lost", "statuses"), DRAGONS + BEASTS + CELESTIALS)
def test_what_it_does_to_a_foe(creature, steps, lost, statuses):
    played = play(creature, *steps)
    assert (played.lost("Ann"), played.statuses("Ann")) == (lost, statuses)


def test_a_dragon_is_not_caught_in_its_own_burst():
    played = play("adult white dragon", *legendary("freezing burst", "2 / 1 1"))
    assert played.statuses("Rex") == set()


def test_a_cloaked_dragon_flies_off():
    played = play("adult blue dragon", *legendary("cloaked flight", target=""))
    assert "invisible" in played.statuses("Rex")
    assert played["Rex"].at[0] > 10


def test_the_banished_are_out_of_reach_until_the_dragons_turn():
    rows = *legendary("banish", "2 / 1 1 1"), "Bo,end"
    assert play("adult gold dragon", *rows[:2]).statuses("Ann") == {
        "in a demiplane",
        "incapacitated",
    }
    foe = "Bo.team=foes", "Bo.at=[2, 3]", "Bo,use,Ann,spear,,15 15 / 1 !"
    play("adult gold dragon", *rows[:2], *foe)
    assert play("adult gold dragon", *rows, use("rend", "15 / 1 1 / 1")).lost("Ann") == 14


def test_the_roars_come_in_order_and_then_run_out():
    def roars(*dice):
        rows = (row for each in dice for row in (f"Rex,use,,roar,,{each}", "Rex,end"))
        return play("sphinx of valor", "Ann.skills.wisdom_save=5", "Bo.team=foes", *rows)

    assert roars(2).statuses("Ann") == {"frightened"}
    assert roars(19, 2).statuses("Ann") == {"paralyzed"}
    third = roars(19, 19, f"2 / {ones(8)}", "!")
    assert (third.lost("Ann"), third.statuses("Ann")) == (8, {"prone"})


@pytest.mark.parametrize(("saver", "die"), [("Rex", 8), ("Tor", 10)])
def test_ingenuity_turns_a_save(saver, die):
    rules = "Tor.at=[3, 4]", "Ann.like=lion", "Ann.at=[1, 3]"
    rows = f"Ann,use,{saver},roar,,{die}", "Rex,react,,burst of ingenuity"
    played = play("sphinx of wonder", *rules, *rows)
    assert (played.statuses(saver), played["Rex"].get("ingenuity_uses")) == (set(), 1)


def test_ingenuity_helps_a_check():
    rules = "Tor.at=[3, 4]", "Ann.like=giant crab"
    rows = "Ann,use,Tor,claw,,15 / 1", "Tor,use,Ann,escape,,8", "Rex,react,,burst of ingenuity"
    assert play("sphinx of wonder", *rules, *rows).statuses("Tor") == set()


def test_a_unicorn_shields_an_ally():
    played = play("unicorn", *legendary("shimmering shield", target=""), "Rex,pick,,Tor,,2 2 2")
    assert (played["Tor"].temp_hp, played.statuses("Tor")) == (6, {"shimmering shield"})


def test_a_unicorn_blesses_only_others():
    rules = "Tor.at=[6, 3]", "Tor.start.hp=1", "Rex.start.hp=1"
    rows = "Rex,use,Rex,cure wounds,,1 1 !", "Rex,use,Tor,cure wounds,,1 1"
    assert play("unicorn", *rules, *rows)["Tor"].hp == 6


def test_a_planetar_heals_with_its_charisma():
    played = play("planetar", "Rex.start.hp=1", "Rex,use,Rex,cure wounds,,1 1")
    assert played["Rex"].hp == 10
