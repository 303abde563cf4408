"""The house rules that the builder offers for fifth edition, played with scripted dice."""

import re
from pathlib import Path

import pytest

from engine.scenario.load import load_text
from tests.engine.games.fifth.arena import ARENA, Played
from tests.turnwright.building.drafts import Building
from turnwright.operations.building.cookbook import recipes_by_game

RECIPES = recipes_by_game()["5e"]
FLANKED = "Bo.at=[5, 3]"


def cooked(title, *changes):
    overrides = [f"character.{each}" for each in changes]
    return load_text(ARENA + RECIPES[title].toml, "arena.toml", overrides)


@pytest.mark.parametrize("title", RECIPES)
def test_each_can_be_added_and_is_played_here(title):
    assert Building("5e-goblins").do("recipe", title=title).faults == []
    assert title in re.findall(r'cooked\("([^"]+)"', Path(__file__).read_text(encoding="utf-8"))


def test_flanking():
    advantage = cooked("Flanking gives advantage", FLANKED)
    assert Played(advantage, "Ann,use,Rex,spear,,2 13 / 3").lost("Rex") == 4
    assert (
        Played(cooked("Flanking gives +2", FLANKED), "Ann,use,Rex,spear,,11 / 3").lost("Rex") == 4
    )
    assert Played(cooked("Flanking gives +2"), "Ann,use,Rex,spear,,11").lost("Rex") == 0


def test_criticals_and_fumbles():
    critical = cooked("A 19 is a critical hit too")
    assert Played(critical, "Ann,use,Rex,spear,,19 / 3 4").lost("Rex") == 8
    assert Played(critical, "Ann,use,Rex,spear,,18 / 3").lost("Rex") == 4
    fumble = cooked("A fumble knocks you prone")
    assert Played(fumble, "Ann,use,Rex,spear,,1").statuses("Ann") == {"prone"}
    assert Played(fumble, "Ann,use,Rex,spear,,2").statuses("Ann") == set()


def test_dropping_exhausts():
    rules = cooked("Dropping to 0 HP exhausts", "Ann.hp=4")
    assert {"dying", "exhaustion"} <= Played(rules, "Rex,use,Ann,spear,,15 / 3").statuses("Ann")


def test_bloodied_monsters():
    rules = cooked("Bloodied monsters hit harder")
    assert Played(rules, "Ann,use,Rex,spear,,15 / 5", "Rex,use,Ann,spear,,15 / 3").lost("Ann") == 6
    assert Played(rules, "Ann,use,Rex,spear,,15 / 4", "Rex,use,Ann,spear,,15 / 3").lost("Ann") == 4


def test_a_potion_leaves_the_action_free_and_is_drunk_once():
    rules = cooked("A healing potion, as a bonus action", 'Rex.adds.abilities=["healing potion"]')
    drink, blow = "Rex,use,Rex,healing potion,,1 2", "Ann,use,Rex,spear,,15 / 6"
    played = Played(rules, blow, drink, "Rex,use,Ann,spear,,2", "Ann,end", f"{drink}!")
    assert played.lost("Rex") == 2
