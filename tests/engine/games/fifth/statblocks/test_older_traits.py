"""The common traits of the 2014 phrasing, as they are played."""

import pytest

from tests.engine.games.fifth.arena import Played
from tests.engine.games.fifth.statblocks.homebrew import BITE, CLAW, HEAD, Read, lurker

RUNS = (
    "If the lurker moves at least 10 feet straight toward a creature and then hits it with a claw "
    "attack on the same turn, "
)
TOPPLES = (
    "that target must succeed on a DC 13 Strength saving throw or be knocked prone. If the target "
    "is prone, the lurker can make one {} against it as a bonus action."
)
RUN = ("Rex,move,,,4 1", "Rex,move,,,4 3")
STAB = "Ann,use,Rex,spear,,15 / 5"


def having(trait):
    read = lurker(trait, "Actions", f"{BITE}.", f"{CLAW}.")
    assert read.missing == []
    return read


def played(read, changes, *rows):
    return Played(read.rules(*(f"character.{each}" for each in ["Ann.hp=60", *changes])), *rows)


@pytest.mark.parametrize("follows", ["bite attack", "attack with its bite"])
def test_a_pounce_bites_only_whom_it_topples(follows):
    read = having(f"Pounce. {RUNS}{TOPPLES.format(follows)}")
    assert read.played(*RUN, "Rex,use,Ann,claw,,15 / 2 / 3 / 15 15 / 4").lost("Ann") == 12
    assert read.played(*RUN, "Rex,use,Ann,claw,,15 / 2 / 19").lost("Ann") == 5
    assert read.played("Rex,use,Ann,claw,,15 / 2").lost("Ann") == 5


def test_a_charge_with_damage_of_no_type():
    read = having(
        f"Charge. {RUNS}the target takes an extra 3 (1d6) damage. If the target is a creature, it "
        "must succeed on a DC 13 Strength saving throw or be pushed up to 10 feet away and knocked "
        "prone."
    )
    hit = read.played(*RUN, "Rex,use,Ann,claw,,15 / 2 / 6 / 3")
    assert (hit.lost("Ann"), hit.statuses("Ann")) == (11, {"prone"})


@pytest.mark.parametrize(
    "trait",
    [
        "Martial Advantage. Once per turn, the lurker can deal an extra 3 (1d6) damage to a "
        "creature it hits with a weapon attack if that creature is within 5 feet of an ally of the "
        "lurker that isn't incapacitated.",
        "Sneak Attack (1/Turn). The lurker deals an extra 3 (1d6) damage when it hits a target "
        "with a weapon attack and has advantage on the attack roll, or when the target is within 5 "
        "feet of an ally of the lurker that isn't incapacitated and the lurker doesn't have "
        "disadvantage on the attack roll.",
    ],
)
def test_more_damage_with_an_ally(trait):
    read = having(trait)
    assert read.played("Rex,use,Ann,claw,,15 / 2").lost("Ann") == 5
    assert played(read, ["Tor.at=[2, 3]"], "Rex,use,Ann,claw,,15 / 2 / 6").lost("Ann") == 11


def test_reckless():
    read = having(
        "Reckless. At the start of its turn, the lurker can gain advantage on all melee weapon "
        "attack rolls during that turn, but attack rolls against it have advantage until the start "
        "of its next turn."
    )
    rows = ["Rex,use,,reckless attack", "Rex,use,Ann,claw,,2 15 / 2", "Ann,use,Rex,spear,,2 15 / 5"]
    fight = read.played(*rows)
    assert (fight.lost("Ann"), fight.lost("Rex")) == (5, 6)


@pytest.mark.parametrize(("most", "blows", "left"), [(6, 1, 1), (5, 1, 0), (6, 2, 0)])
def test_relentless(most, blows, left):
    read = having(
        f"Relentless (Recharges after a Short or Long Rest). If the lurker takes {most} damage or "
        "less that would reduce it to 0 hit points, it is reduced to 1 hit point instead."
    )
    rows = [STAB, STAB.replace("Ann", "Bo")][:blows]
    assert played(read, ["Rex.hp=4", "Bo.at=[3, 4]"], *rows)["Rex"].hp == left


def test_traits_that_need_no_rule_of_their_own():
    read = having(
        "Brute. A melee weapon deals one extra die of its damage when the lurker hits with it "
        "(included in the attack).\nKeen Sight and Smell. The lurker has advantage on Wisdom "
        "(Perception) checks that rely on sight or smell.\nAggressive. As a bonus action, the "
        "lurker can move up to its speed toward a hostile creature that it can see."
    )
    assert read.sheet["about"]["no_bearing"] == ["brute", "keen sight and smell"]
    assert read.sheet["abilities"] == ["charge 6"]


@pytest.mark.parametrize(
    "text",
    [
        "When the lurker dies, it explodes in a burst of mud. Each creature within 5 feet of it "
        "must make a DC 11 Dexterity saving throw, taking 7 (2d6) acid damage on a failed save, or "
        "half as much damage on a successful one.",
        "The lurker explodes when it dies. Dexterity Saving Throw: DC 11, each creature in a "
        "5-foot Emanation originating from the lurker. Failure: 7 (2d6) Acid damage. Success: Half "
        "damage.",
    ],
)
def test_a_death_burst(text):
    assert (
        played(having(f"Death Burst. {text}"), ["Rex.hp=4"], f"{STAB} / 2 / 4 4").lost("Ann") == 8
    )


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        (
            "At the start of each of the lurker's turns, each creature within 5 feet of it takes 3 "
            "fire damage, and flammable objects in the aura that aren't being worn or carried "
            "ignite. A creature that touches the lurker or hits it with a melee attack while "
            "within 5 feet of it takes 2 fire damage.",
            5,
        ),
        ("Any creature that ends its turn within 5 feet of the lurker takes 4 cold damage.", 4),
    ],
)
def test_a_damaging_aura(text, lost):
    assert having(f"Aura. {text}").played(STAB, "Rex,use,Ann,claw,,2").lost("Ann") == lost


@pytest.mark.parametrize(("armour", "dice"), [("natural armor", "1d8 + 3"), ("shield", "1d6 + 3")])
@pytest.mark.parametrize("kind", ["", " piercing damage"])
def test_two_hands_unless_it_has_a_shield(armour, dice, kind):
    bite = f"{BITE}, or 7 (1d8 + 3){kind} if used with two hands, plus 2 (1d4) fire damage."
    read = Read(HEAD.replace("natural armor", armour) + f"Actions\n{bite}")
    ability = read.sheet["ability"]["bite"]
    assert (ability["damage"], ability["plus"]) == (dice, {"fire": "1d4"})
    assert read.remarks == [(9, None)]


def test_a_thrown_weapon_is_in_one_hand():
    read = lurker(
        "Actions\nPike. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., "
        "one target. Hit: 3 (1d6) piercing damage, or 4 (1d8) piercing damage if used with two "
        "hands to make a melee attack."
    )
    [hit] = read.sheet["ability"]["pike"]["hit"]
    assert (hit["then"][0]["damage"], hit["else"][0]["damage"]) == ("1d6", "1d8")
    assert read.played("Rex,use,Ann,pike,,15 / 8").lost("Ann") == 8


@pytest.mark.parametrize("metal", ["silvered", "adamantine", "adamantine or silvered"])
def test_an_exception_for_a_metal_gets_a_remark(metal):
    line = f"Damage Immunities slashing from nonmagical attacks that aren't {metal}\nChallenge"
    [remark] = Read(HEAD.replace("Challenge", line)).row["remarks"]
    assert f"No weapon counts as {metal}," in remark["text"]
