"""Greedy, and those who build on it, stop trying what they have seen cannot work."""

from collections import Counter

import pytest

from actors.session import play_out
from engine.kernel.game import Game
from engine.scenario.load import load_text
from events.command import Command, Details
from events.kinds.table import Declared
from tests.actors.policies.seats import next_choice, view_of

# The Statue stands beside Tam and does nothing. The Sprite is far off, and frail.
YARD = """
rules = "rings"
options = { core.round_cap = 12, rings.surrender_below = 0 }
board.size = [14, 6]
team = { guard = { players = true }, things = { tactics = [{ action = "end" }] } }
ability.maul = { kind = "attack", roll = ["arm"], damage = 1 }

[character]
Tam = { team = "guard", at = [2, 2], hp = 20, initiative = 1, stats.arm = 4, abilities = ["maul"] }
Statue = { team = "things", at = [3, 2], hp = 9 }
Sprite = { team = "things", at = [12, 4], hp = 2 }
"""
RUINS = ("rules=ruins", "board.size=[40, 9]", "character.Sprite.at=[22, 4]")
PERSUASIVE = ("character.Tam.skills.plead=3", "character.Sprite.resolve=40")


def yard(*overrides, seed=b"yard"):
    return Game(load_text(YARD, "yard", overrides), seed).begin()


def deeds(game):
    asked = (event for event in play_out(game).events if type(event) is Declared)
    return Counter((event.action, *event.targets) for event in asked if event.actor == "Tam")


def swing(game, *faces):
    details = Details(dice=(faces,))
    assert game.submit(Command("Tam", "attack", ("Statue",), ("maul",), None, details)) is None


@pytest.mark.parametrize("policy", ["greedy", "search:100"])
@pytest.mark.parametrize(
    "hardening",
    [
        ("character.Statue.layers=6",),
        ("character.Statue.layers=6", "character.Statue.blocks_examine=true"),
        ("character.Statue.defence=7",),
        ("character.Statue.layers=6", "ability.maul.inflicts=prone"),
        (*RUINS, "character.Statue.defence=60", "character.Tam.stats.aptitude=4"),
    ],
)
def test_it_leaves_one_it_cannot_hurt_for_one_it_can(policy, hardening):
    for seed in range(4):
        game = yard(*hardening, f"team.guard.policy={policy}", seed=b"%d" % seed)
        done = deeds(game)
        assert game.state.characters["Sprite"].down
        assert done["attack", "Sprite"]


def test_it_stops_once_its_best_roll_has_come_to_nothing():
    game = yard("character.Statue.layers=6", "character.Sprite.start.hp=0")
    swing(game, 6, 6, 6, 1)
    assert next_choice(game).action == "attack"
    swing(game, 6, 6, 6, 6)
    assert deeds(game)["attack", "Statue"] == 2


def test_a_poor_roll_teaches_little():
    game = yard()
    swing(game, 1, 1, 1, 1)
    swing(game, 2, 2, 2, 2)
    assert next_choice(game).targets == ("Statue",)


def test_blows_that_temporary_hp_absorbs_are_not_harmless():
    game = yard("character.Statue.start.temp_hp=12")
    swing(game, 6, 6, 6, 6)
    assert next_choice(game).targets == ("Statue",)


def test_it_learns_only_what_it_saw():
    games = [yard(f"character.Statue.layers={layers}") for layers in (3, 30)]
    for game in games:
        swing(game, 6, 6, 1, 1)
    assert view_of(games[0]).lessons() == view_of(games[1]).lessons()
    assert [view_of(game).guess().characters["Statue"].layers for game in games] == [2, 2]


def test_it_stops_calling_on_someone_who_never_gives_way():
    overrides = ("options.rings.surrender_below=unlimited", "character.Statue.resolve=40")
    done = deeds(yard(*overrides, *PERSUASIVE, "character.Statue.hp=900"))
    assert 1 <= done["surrender", "Statue"] <= 9


def test_it_waits_longer_after_each_call_that_is_ignored():
    overrides = ("options.rings.surrender_below=0.5", "character.Tam.hp=12", *PERSUASIVE)
    unreadable = (
        "character.Statue.hp=900",
        "character.Statue.blocks_examine=true",
        "character.Sprite.start.hp=0",
    )
    done = deeds(
        yard(*overrides, *unreadable, "options.core.round_cap=30", "character.Tam.skills.plead=9")
    )
    assert 1 <= done["surrender", "Statue"] <= 12


def test_it_tries_no_test_that_takes_more_dice_than_it_has():
    hurt = ("character.Tam.start={hp=9, statuses=['prone']}", "character.Statue.at=[30, 2]")
    assert deeds(yard(*RUINS, *hurt, "character.Tam.stats.aptitude=1")).keys() == {("end",)}
