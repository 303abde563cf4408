from fractions import Fraction

import icepool
import pytest

from engine.dice.words import reading_named
from tests.engine.games.aubaine.combat.glade import Glade, first_roll, starting, verdict
from tests.support import covers


@pytest.mark.parametrize("net", range(-3, 4))
def test_the_odds_of_each_net_advantage_are_icepools(net):
    """Two of each cancel, whatever else there is."""
    better, worse = 2 + max(net, 0), 2 + max(-net, 0)
    scene = Glade(
        f'rule.edge = {{ on = "roll", do = [{{ advantage = {better} }}, '
        f"{{ disadvantage = {worse} }}] }}"
    )
    count = 2 + abs(net)
    rolled = first_roll(scene.play(f"Ada,use,Orc,strike,,{'1 ' * count}"))
    pool = icepool.d12.pool(count)
    theirs = (pool.highest(2) if net >= 0 else pool.lowest(2)).sum()
    ours = reading_named(rolled.reading, rolled.sides).odds(len(rolled.faces), rolled.sides)
    for total in range(2, 25):
        assert ours.at_least(total) == Fraction(theirs.probability(">=", total))


def test_meeting_the_ac_hits_and_the_characteristic_adds_to_the_damage():
    scene = Glade()
    assert verdict(scene.play("Ada,use,Orc,longsword,,3 4 / 2 2")) == (True, 12, 12)
    assert scene["Orc"].hp == 40 - 7


def test_a_finesse_weapon_rolls_the_better_pair_and_adds_its_characteristic():
    scene = Glade()
    assert verdict(scene.play("Ben,use,Orc,dagger,,4 4 / 2")) == (True, 12, 12)
    assert scene["Orc"].hp == 40 - 5


@covers("rule.criticals")
@pytest.mark.parametrize(
    ("defence", "dice", "hits"), [(40, "12 12 / 1", True), (40, "12 11", False), (2, "1 1", False)]
)
def test_criticals_settle_a_roll(defence, dice, hits):
    scene = Glade(f"Orc.defence = {defence}")
    scene.play(f"Ada,use,Orc,strike,,{dice}", "Ben,use,Pox,shortbow,,1 1")
    assert (scene["Orc"].hp < 40) == hits


def test_only_the_kept_dice_make_a_critical():
    scene = Glade("Orc.defence = 40", starting("Ada", "prone"))
    assert not verdict(scene.play("Ada,use,Orc,strike,,12 12 11"))[0]


@pytest.mark.parametrize(
    ("sheets", "dice", "wins"),
    [
        ([], "6 6 / 5 6", True),
        # A tie goes to the higher pair, then to more Advantage, and then nothing changes.
        (["Ada.skills.athletics = 2"], "5 6 / 6 6", True),
        (["Ada.skills.athletics = 0"], "7 6 / 6 6", False),
        ([starting("Ada", "helped")], "6 6 1 / 6 6", True),
        ([starting("Orc", "helped")], "6 6 / 6 6 1", False),
        ([starting("Orc", "helped"), "Ada.skills.athletics = 2"], "5 6 / 6 6 1", True),
        ([], "6 6 / 6 6", False),
        (
            ['trait.sure = { on = "after roll", do.at_least = 16 }', 'Orc.traits = "sure"'],
            "6 6 / 1 2",
            False,
        ),
        # The target takes their better pair, and their criticals count too.
        (["Orc.stats.dexterity = 6"], "6 6 / 5 6", False),
        (["Ada.stats.strength = 30"], "6 6 / 12 12", False),
        (["Orc.stats.strength = 30"], "6 6 / 1 1", True),
        ([starting("Orc", "stunned")], "1 2 / 11 11", True),
        ([starting("Orc", "stunned")], "1 2 / 12 12", True),
        (["Ada.stats.strength = 4"], "12 12 / 12 12", True),
        (["Ada.stats.strength = 2"], "12 12 / 12 12", False),
        (["Ada.stats.strength = 4"], "1 1 / 1 1", False),
    ],
)
def test_opposed_rolls(sheets, dice, wins):
    scene = Glade(*sheets)
    scene.play(f"Ada,use,Orc,grapple,,{dice}")
    assert ("held" in scene["Orc"].statuses) == wins


def test_expertise_is_for_its_aptitude_alone():
    scene = Glade('Ben.traits = "aim-expertise"')
    assert len(first_roll(scene.play("Ben,use,Pox,shortbow,,1 2 3")).faces) == 3
    assert len(first_roll(scene.play("Ada,end", "Ben,use,Orc,dagger,,1 2")).faces) == 2


@covers("aubaine.karma")
def test_karma_is_an_advantage_that_stacks_and_cancels():
    scene = Glade("Ada.start.karma = 3", starting("Ada", "prone"))
    scene.play("Ada,karma,Ada,advantage", "Ada,karma,Ada,advantage", "Ada,karma,Orc,disadvantage")
    assert verdict(scene.play("Ada,use,Orc,strike,,1 2 3"))[1] == 5 + 5
    assert verdict(scene.play("Orc,use,Ben,strike,,12 2 3"))[1] == 5 + 3
    assert len(first_roll(scene.play("Ada,use,Orc,strike,,1 2 3")).faces) == 3


def test_karma_and_the_gm_help_a_roll_that_must_be_low():
    scene = Glade(
        'ability.hunch = { actions = 0, do.roll = "1d100 <= 40" }',
        'Ada = { abilities = "hunch", start.karma = 1 }',
    )
    assert verdict(scene.play("Ada,use,Orc,hunch,,45", modifier=10)) == (True, 35, 40)
    scene.play("Ada,karma,Ada,advantage")
    assert verdict(scene.play("Ada,use,Orc,hunch,,10 90")) == (True, 10, 40)


@covers("rule.fatigue")
def test_fatigue_lowers_rolls_and_the_sixth_kills():
    scene = Glade(
        'ability.drain = { do = { restore.fatigue = 1, on = "target" } }',
        'Orc.abilities = "drain"',
        "Ada.start.fatigue = 5",
    )
    assert verdict(scene.play("Ada,use,Orc,strike,,5 5")) == (False, 10, 12)
    scene.play("Orc,use,Ada,drain")
    assert "dead" in scene["Ada"].statuses


def test_a_long_rest_takes_one_fatigue_away():
    scene = Glade('stage = [{ fight = ["Orc", "Pox"] }]', "Ada.start.fatigue = 2")
    scene.play("Ada,rest,,short", "Ada,rest,,long")
    assert scene["Ada"].get("fatigue") == 1
