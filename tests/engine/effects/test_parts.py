"""An ability that uses others is one action."""

import pytest

from events.kinds.effects import Triggered
from tests.engine.effects.support import Yard, losses
from tests.support import only

RAYS = (
    "ability.ray = { damage = 1, tags = 'bright' }",
    "ability.rays = { damage = 1, tags = 'spell', do = [{ use = 'ray' }, { use = 'ray' }] }",
    'Ann.abilities = ["rays", "ray"]',
)
CHARGED = """
[status.charged]
on = "dealing damage"
when = '"spell" in ability.tags'
do.multiply = 2
also = [{ on = "after action", do.remove = "charged" }]
[character.Ann]
start.statuses = ["charged"]
"""


@pytest.mark.parametrize(("revision", "lost"), [(3, [2, 2, 2]), (2, [2, 1, 1])])
def test_its_parts_have_its_tags_and_it_is_over_once(revision, lost):
    scene = Yard(*RAYS, CHARGED, f"options.core.revision = {revision}")
    assert [amount for _, amount in losses(scene.play("Ann,use,Rex,rays"))] == lost
    assert not scene["Ann"].statuses


def test_a_part_that_is_used_alone_has_only_its_own_tags():
    assert losses(Yard(*RAYS, CHARGED).play("Ann,use,Rex,ray")) == [("Rex", 1)]


@pytest.mark.parametrize(
    ("trigger", "tag", "times"),
    [("after action", "bright", 1), ("action", "spell", 1), ("action", "bright", 2)],
)
def test_how_often_a_rule_hears_of_it(trigger, tag, times):
    rule = f"""rule.ear = {{ on = "{trigger}", when = '"{tag}" in ability.tags', do.heal = 1 }}"""
    assert len(only(Triggered, Yard(*RAYS, rule).play("Ann,use,Rex,rays"))) == times


def test_what_another_does_at_my_order_is_an_action_of_their_own():
    order = "ability.rays.do = [{ use = 'ray', by = 'allies' }]"
    scene = Yard(*RAYS, CHARGED, order, 'Bo.start.statuses = ["charged"]')
    assert losses(scene.play("Ann,use,Rex,rays")) == [("Rex", 2), ("Rex", 1)]
    assert not scene["Bo"].statuses
