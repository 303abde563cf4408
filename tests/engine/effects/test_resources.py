"""Prices and effects that name several resources at once, or a maximum."""

import pytest

from events.kinds.combat import Paid
from tests.engine.effects.support import Yard
from tests.support import only


def with_a_price(price, high):
    return Yard(
        f'resource = {{ low.else = "high", high.start = {high} }}',
        f"ability.zap = {{ damage = 1, spend = {{ {price} }} }}",
        'Ann.abilities = "zap"',
    )


@pytest.mark.parametrize("price", ["low = 1, high = 2", "high = 2, low = 1"])
def test_a_resource_that_stands_in_for_another_pays_its_own_share_as_well(price):
    assert with_a_price(price, high=2).refusal("Ann,use,Rex,zap") == "ability.zap"
    paid = only(Paid, with_a_price(price, high=3).play("Ann,use,Rex,zap"))
    assert paid == [Paid("Ann", "high", 3, 0, "ability.zap")]


WAYS = {
    "restore": "ability.rite.do.restore = {}",
    "spend": "ability.rite.do.spend = {}",
    "price": "ability.rite = {{ spend = {}, do.temp_hp = 1, targets = 'self' }}",
    "rule": "rule.toll = {{ on = 'after action', spend = {}, do.temp_hp = 1 }}",
}


def after(way, amounts):
    """Ann starts with 10 HP and 10 Energy."""
    scene = Yard(
        "ability.rite = { do = [], targets = 'self' }",
        WAYS[way].format(f"{{ {', '.join(amounts)} }}"),
        'Ann = { abilities = "rite", energy = 10 }',
    )
    scene.play("Ann,use,,rite")
    return scene["Ann"]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("number", ["hp", "energy"])
@pytest.mark.parametrize(
    ("way", "amount", "of_most", "left"),
    [
        ("restore", 5, 5, (15, 15)),
        ("spend", 3, 3, (7, 7)),
        ("spend", 5, 1, (5, 9)),
        *((way, 1, 5, (5, 5)) for way in ("spend", "price", "rule")),
    ],
)
def test_a_number_and_its_maximum_change_together(way, amount, of_most, left, number, order):
    ann = after(way, [f"{number} = {amount}", f"max_{number} = {of_most}"][::order])
    assert (ann.get(number), ann.get(f"max_{number}")) == left


@pytest.mark.parametrize("way", ["spend", "price", "rule"])
def test_maximum_hp_never_come_to_nothing(way):
    ann = after(way, ["max_hp = 10"])
    assert (ann.hp, ann.max_hp) == (1, 1)


@pytest.mark.parametrize("kind", ["", 'kind = "attack", roll = "might",'])
def test_energy_must_cover_both_its_prices(kind):
    def with_energy(energy, *more):
        return Yard(
            f"ability.zap = {{ {kind} damage = 1, energy = 2, spend.energy = 1 }}",
            f'Ann = {{ abilities = "zap", energy = {energy} }}',
            *more,
        )

    row = "Ann,attack,Rex,zap,,6 6" if kind else "Ann,use,Rex,zap"
    assert with_energy(2).refusal(row) == "core.cost"
    assert [each.amount for each in only(Paid, with_energy(3).play(row))] == [1, 2]
    assert only(Paid, with_energy(2, "options.core.revision = 2").play(row))


@pytest.mark.parametrize("price", ["energy = 1", "spend.energy = 1"])
@pytest.mark.parametrize(("energy", "revision", "is_asked"), [(1, 3, 0), (2, 3, 1), (1, 2, 1)])
def test_a_reaction_and_the_ability_that_it_uses_are_priced_together(
    price, energy, revision, is_asked
):
    scene = Yard(
        f"ability = {{ poke.damage = 1, zap = {{ damage = 1, {price} }} }}",
        "[trait.riposte]\non = 'damaged'\nreaction = true\nspend.energy = 1\n"
        "do = { use = 'zap', on = 'attacker' }",
        'Ann.abilities = "poke"',
        f'Rex = {{ traits = "riposte", energy = {energy} }}',
        f"options.core.revision = {revision}",
    )
    scene.play("Ann,use,Rex,poke")
    assert bool(scene.asked) == is_asked
