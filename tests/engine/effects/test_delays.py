"""What waits for a duration to run out: a curse that falls due, or a bomb with a fuse."""

import pytest

from tests.engine.effects.support import D20, Yard, complaint, losses, story

STATUS = "status.doomed = {}"
CURSE = (
    STATUS,
    "ability.curse.range = 9",
    'ability.curse.do = { apply = "doomed", until = "start of my next turn", then.damage = 5 }',
    'ability.lift = { range = 9, targets = "any", do.remove = "doomed" }',
    'Ann.abilities = ["curse", "lift"]',
)
BOMB = (
    STATUS,
    "ability.bomb = { range = 9, area.radius = 1 }",
    'ability.bomb.do = { zone = "doomed", until = "start of my next turn", then.damage = 5 }',
    'Ann.abilities = "bomb"',
)


@pytest.mark.parametrize(
    ("meanwhile", "lost"),
    [
        ([], [("Rex", 5)]),
        (["Ann,use,Rex,curse"], [("Rex", 5), ("Rex", 5)]),
        (["Ann,use,Rex,lift"], []),
    ],
)
def test_each_curse_falls_due_unless_it_is_lifted(meanwhile, lost):
    scene = Yard(*CURSE)
    assert losses(scene.play("Ann,use,Rex,curse", *meanwhile)) == []
    assert losses(scene.next_turn_of("Ann")) == lost
    assert losses(scene.next_turn_of("Ann")) == []


def test_it_falls_due_though_its_giver_has_fallen():
    scene = Yard(*CURSE)
    scene.play("Ann,use,Rex,curse", "Ann,end", "GM,set,Ann,hp=0")
    assert losses(scene.next_turn_of("Bo")) == [("Rex", 5)]


def test_a_zone_goes_off_on_those_who_are_in_it_by_then():
    scene = Yard(*BOMB)
    scene.play("Ann,use,,bomb,7 2", "Bo,move,,,6 2", "Tor,move,,,8 4")
    assert losses(scene.next_turn_of("Ann")) == [("Bo", 5)]
    assert "Bo loses 5 HP to bomb, leaving 5." in story(scene)


def test_there_must_be_something_to_wait_for():
    curse = 'ability.curse.do = { apply = "doomed", then.damage = 5 }'
    assert "needs an `until` to wait for" in complaint(STATUS, curse)


def test_a_zone_keeps_a_status_that_would_end_at_once():
    scene = Yard(*BOMB, 'status.doomed.ends_when = "hp > 0"')
    assert len(scene.play("Ann,use,,bomb,7 2")) < 10
    assert "doomed" in scene["Tor"].statuses


@pytest.mark.parametrize(("revision", "is_kept"), [(3, True), (2, False)])
def test_a_zone_holds_for_one_who_fights_on_with_no_hp(revision, is_kept):
    game = f"game.falls = false\noptions.core.revision = {revision}"
    scene = Yard(D20, *BOMB, game)
    scene.play("Ann,use,,bomb,7 2", "GM,set,Tor,hp=0")
    assert ("doomed" in scene["Tor"].statuses) == is_kept
