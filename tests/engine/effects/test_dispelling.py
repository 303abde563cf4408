"""Ending effects by where they came from, a status's tags, and a free move that provokes."""

import pytest

from tests.engine.effects.support import Yard, losses

MAGIC = (
    'status.marked = { tags = "quarry" }',
    'ability.charm = { range = 9, tags = "sorcery", do.apply = "marked" }',
    'ability.paint = { range = 9, do.apply = "marked" }',
    'ability.mist = { range = 9, tags = "sorcery", area.radius = 1, do.zone = "marked" }',
    'ability.undo = { range = 9, targets = "any", do.dispel = "sorcery" }',
    "ability.burn = { range = 9, damage = 1, when = '\"sorcery\" in target.affected_by' }",
    "ability.hunt = { range = 9, do = { damage = 2, when = '\"quarry\" in target.tags' } }",
    'Ann.abilities = ["charm", "paint", "mist", "undo", "burn", "hunt"]',
)


@pytest.mark.parametrize(("ability", "stays"), [("charm", False), ("mist", False), ("paint", True)])
def test_only_what_came_from_a_tagged_ability_is_dispelled(ability, stays):
    scene = Yard(*MAGIC)
    scene.play(f"Ann,use,Rex,{ability}", "Ann,use,Rex,undo")
    assert ("marked" in scene.state.characters["Rex"].statuses) == stays


@pytest.mark.parametrize("ability", ["charm", "mist"])
def test_a_rule_can_ask_what_there_is_to_dispel(ability):
    scene = Yard(*MAGIC)
    assert losses(scene.play(f"Ann,use,Rex,{ability}", "Ann,use,Rex,burn")) == [("Rex", 1)]


@pytest.mark.parametrize(("before", "lost"), [([], []), (["Ann,use,Rex,paint"], [("Rex", 2)])])
def test_a_status_lends_its_tags(before, lost):
    assert losses(Yard(*MAGIC).play(*before, "Ann,use,Rex,hunt")) == lost


@pytest.mark.parametrize(("provokes", "lost"), [("true", [("Ann", 1)]), ("false", [])])
def test_a_free_move_is_heard_of_only_if_it_provokes(provokes, lost):
    scene = Yard(
        'rule.blisters = { on = "moved", do.damage = 1 }',
        f'ability.bolt.do = {{ move = 1, away_from = "nearest enemy", provokes = {provokes} }}',
        'ability.bolt.targets = "self"',
        'Ann.abilities = "bolt"',
    )
    assert losses(scene.play("Ann,use,,bolt")) == lost


def test_it_can_ask_even_if_nothing_dispels():
    scene = Yard(*MAGIC, "ability.undo.do = 0", "ability.undo.heal = 1")
    assert losses(scene.play("Ann,use,Rex,charm", "Ann,use,Rex,burn")) == [("Rex", 1)]
