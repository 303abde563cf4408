"""Greedy sees what it will really pay, when a resource has run out and something else pays."""

import pytest

from tests.actors.policies.drills import drill, fighter, turn

BOLT = "ability.bolt = { range = 6, spend = { mana = 2 }, damage = 7 }"
IN_HP = 'resource.mana = { most = 6, else = "hp" }'
BY_A_RULE = """
resource = { mana = { most = 6, else = "blood" }, blood = { start = 99 } }
rule.price.on = "resource changes"
rule.price.when = 'resource == "blood" and change < 0'
rule.price.do = { damage = "0 - change", on = "me" }
"""


@pytest.mark.parametrize("price", [IN_HP, BY_A_RULE], ids=["in hp", "by a rule"])
@pytest.mark.parametrize(("hp", "mana", "best"), [(20, 0, "bolt"), (2, 2, "bolt"), (2, 0, "nip")])
def test_it_pays_in_blood_but_not_with_its_life(price, hp, mana, best):
    ada = fighter("Ada", (2, 2), "bolt nip", more=f"mana = {mana}, start.hp = {hp}")
    assert turn(drill(BOLT, price, ada, fighter("Orc", (3, 2)))) == [f"{best} Orc"]
