"""Drills in which a deed is for a friend: one who is bleeding out, or in the same line."""

import pytest

from events.command import Command
from tests.actors.policies.drills import drill, fighter, turn

BRUTE = fighter("Brute", (3, 2), "maul", hp=80)
BLEEDING = """
ability.trip = { targets = "ally", actions = 0, uses = 1, do = [{ damage = 99 }] }
ability.bandage = { targets = "fallen", do = [{ remove = "bleeding" }] }
rule.fall = { on = "down", when = "me.is_player", do = [{ apply = "bleeding"WAIT }] }
"""
WALL = """
ability.brace = { targets = "self", do = [{ apply = "braced" }] }
status.braced.whose = "ally"
status.braced.within = 1
status.braced.on = "taking damage"
status.braced.when = '"braced" in target.statuses'
status.braced.do = [{ add = -9 }]
"""


@pytest.mark.parametrize(
    ("wait", "status", "deed"),
    [
        (', until = "2 rounds", then = [{ kill = true }]', "", "bandage Bo"),
        ("", 'on = "round start", while_down = true, do.kill = true', "bandage Bo"),
        (', until = "2 rounds"', "", "sword Brute"),
    ],
)
def test_a_fallen_friend_is_bandaged_if_they_would_die(wait, status, deed):
    rules = BLEEDING.replace("WAIT", wait), f"status.bleeding = {{ {status} }}"
    game = drill(*rules, fighter("Ada", (2, 2), "sword trip bandage"), fighter("Bo", (2, 3)), BRUTE)
    assert game.submit(Command("Ada", "use", ("Bo",), ("trip",))) is None
    assert turn(game)[0] == deed


@pytest.mark.parametrize(
    ("at", "abilities", "more", "deed"),
    [
        ((2, 3), "sword", 'start.statuses = ["braced"]', "brace"),
        ((2, 3), "sword brace", "", "brace"),
        ((2, 3), "sword", "", "sword"),
        ((2, 6), "sword", 'start.statuses = ["braced"]', "sword"),
    ],
)
def test_a_shield_wall_is_formed_with_a_neighbour_who_can_join_it(at, abilities, more, deed):
    friend = fighter("Bo", at, abilities, more=more)
    game = drill(WALL, fighter("Ada", (2, 2), "sword brace"), friend, BRUTE)
    assert turn(game)[0].split()[0] == deed


@pytest.mark.parametrize(("at", "deed"), [((2, 3), "raise"), ((2, 9), "sword")])
def test_a_banner_is_raised_for_those_who_are_near_it(at, deed):
    banner = 'whose = "ally", within = 2, on = "dealing damage", do.add = 8'
    rules = (
        'ability.raise = { targets = "self", do.apply = "banner" }',
        f"status.banner = {{ {banner} }}",
    )
    game = drill(*rules, fighter("Ada", (2, 2), "sword raise"), fighter("Bo", at), BRUTE)
    assert turn(game)[0].split()[0] == deed
