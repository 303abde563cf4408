"""The tags that an ability has by what it does."""

import pytest

from tests.engine.effects.support import Yard


def with_healing_forbidden(ability, *more):
    return Yard(
        "rule.drought.do.forbid = 'heal'",
        f"ability.balm = {{ {ability} }}",
        'Ann = { abilities = "balm", start.hp = 1 }',
        *more,
    )


@pytest.mark.parametrize(
    "ability", ["heal = 1", "do.heal = 1", "do = { if = 'round > 0', then.heal = 1 }"]
)
def test_it_is_a_heal_wherever_its_healing_is_written(ability):
    assert with_healing_forbidden(ability).refusal("Ann,use,Ann,balm") == "rule.drought"


def test_so_is_a_games_own_spell_that_heals():
    scene = with_healing_forbidden("kind = 'spell', heal = 1", "rules = 'mixed'")
    assert scene.refusal("Ann,cast,Ann,balm") == "rule.drought"


def test_before_revision_3_an_effect_made_it_none():
    scene = with_healing_forbidden("do.heal = 1", "options.core.revision = 2")
    scene.play("Ann,use,Ann,balm")
    assert scene["Ann"].hp == 2
