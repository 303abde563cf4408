"""Drills in which an ability is worth only what others then do."""

import pytest

from tests.actors.policies.drills import SPLIT, drill, fighter, turn

ORDERS = [
    'ability.order = { range = 6, do = { use = "attack", by = "target" } }',
    'ability.order = { range = 6, targets = "ally", do.apply = "told" }\n'
    'status.told = { on = "status starts", do = [{ use = "attack" }, { remove = "told" }] }',
]
BANNER = """
status.rallied = { on = "attacked", do.add = -12 }
[ability.plant]
targets = "spot"
range = 1
uses = 1
do = { zone = "rallied", radius = 2, affects = "my team", until = "3 rounds" }
"""


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("weapon", "spot", "best"),
    [("maul", (7, 5), "order Bo"), ("nip", (7, 5), "sword Orc"), ("maul", (5, 9), "sword Orc")],
)
def test_an_order_is_given_when_the_allys_blow_is_the_better(order, weapon, spot, best):
    ada, orc = fighter("Ada", (5, 5), "sword order"), fighter("Orc", (6, 5), hp=60)
    assert turn(drill(order, ada, fighter("Bo", spot, weapon), orc)) == [best]


@pytest.mark.parametrize(("foes_at", "is_planted"), [(3, True), (14, False)])
def test_a_banner_is_planted_only_where_the_fight_will_be(foes_at, is_planted):
    ours = fighter("Ada", (2, 5), "nip plant"), fighter("Bo", (2, 6), "sword")
    theirs = fighter("Orc", (foes_at, 5), "maul", 40), fighter("Gob", (foes_at, 6), "maul", 40)
    game = drill(SPLIT, *ours, *theirs, BANNER)
    assert ("plant" in turn(game)) == is_planted
    assert ("rallied" in game.state.characters["Ada"].statuses) == is_planted
