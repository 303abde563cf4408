"""Rules hear of what effects do, and of nothing once the fight is settled."""

import pytest

from events.kinds.effects import Triggered
from tests.engine.effects.support import Yard, story
from tests.support import only

DEED = "Ann,use,Rex,deed"


def heard(effects, listener):
    deed = f'ability.deed = {{ targets = "enemy", do = [{effects}] }}'
    ear = f"rule.ear = {{ {listener}, do = [{{ restore = {{ notes = 1 }} }}] }}"
    more = "resource.notes = {}", "status.chill.stacks = 2", "Bo.at = [9, 6]"
    scene = Yard(deed, ear, 'Ann.abilities = ["deed"]', *more)
    return [each.actor for each in only(Triggered, scene.play(DEED))]


CHILL = '{ apply = "chill" }'


@pytest.mark.parametrize(
    ("effects", "listener", "hearers"),
    [
        ("{ push = 2 }", 'on = "displaced", when = \'steps == 2 and manner == "push"\'', ["Rex"]),
        ("{ push = 2 }", 'on = "displaces", when = \'target.name == "Rex"\'', ["Ann"]),
        ("{ push = 2 }", 'on = "moved"', []),
        ("{ pull = 2 }", 'on = "displaced"', []),
        ('{ move = 1, away_from = "target" }', 'on = ["displaced", "displaces"]', ["Ann"]),
        ('{ teleport = "swap" }', 'on = "displaced"', ["Rex", "Ann"]),
        ("{ temp_hp = 2 }, { temp_hp = 1 }", 'on = "gains temp hp"', ["Rex"]),
        (CHILL, 'on = "status grows"', []),
        (f"{CHILL}, {CHILL}, {CHILL}", 'on = "status grows"', ["Rex"]),
        ("{ damage = 99 }, { kill = true }", 'on = "killed"', ["Rex"]),
        ("{ dismiss = true }", 'on = "dismissed", whose = "enemy", within = 1', ["Ann"]),
    ],
)
def test_who_hears(effects, listener, hearers):
    assert heard(effects, listener) == hearers


def test_a_dismissal_that_is_heard_still_happens():
    deed = 'ability.deed = { targets = "enemy", do = [{ dismiss = true }] }'
    scene = Yard(deed, 'rule.ear = { on = "dismissed", do.heal = 1 }', 'Ann.abilities = ["deed"]')
    scene.play(DEED)
    assert scene.state.characters["Rex"].at is None


@pytest.mark.parametrize("effect", ["victory = true", "heal = 1 }, { victory = true"])
def test_a_victory_rule_does_not_go_off_again_as_resources_are_reset(effect):
    scene = Yard(
        'resource.breath = { start = 5, resets = "fight" }',
        'resource.favour = { resets = "fight" }',
        'ability.bow-low = { targets = "self", spend.breath = 1, do.restore.favour = 6 }',
        f'rule.won = {{ on = "resource changes", when = "favour >= 6", do = [{{ {effect} }}] }}',
        'Ann.abilities = ["bow-low"]',
    )
    assert len(only(Triggered, scene.play("Ann,use,,bow-low"))) == 1
    assert scene.state.phase != "fight"


def test_a_shared_pool_wins_once_for_the_whole_team():
    scene = Yard(
        "resource.favour = { shared = true }",
        'ability.bow-low = { targets = "self", do.restore.favour = 6 }',
        'rule.darling = { on = "resource changes", when = "favour >= 6", do.victory = true }',
        'Ann.abilities = ["bow-low"]',
    )
    assert len(only(Triggered, scene.play("Ann,use,,bow-low"))) == 1


@pytest.mark.parametrize(
    ("whom", "words"),
    [("me", "The rule jam applies to Ann."), ("target", "Ann sets off the rule jam, on Rex.")],
)
def test_a_rule_is_told_as_being_on_whom_it_is_for(whom, words):
    jam = f'rule.jam = {{ on = "misses", do = [{{ apply = "jammed", on = "{whom}" }}] }}'
    scene = Yard(jam, "status.jammed = {}")
    scene.play("Ann,attack,Rex,sword,,2 2 2")
    assert words in story(scene)
