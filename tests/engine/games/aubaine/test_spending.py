import pytest

from events.kinds.campaign import Improved
from events.kinds.combat import Paid
from tests.support import Scene, covers

RULE = "aubaine.spend"


@covers(RULE)
@pytest.mark.parametrize(
    ("currency", "what", "price", "bought"),
    [
        ("potential", "vitality", 1, ("field", "max_hp", 20)),
        ("potential", "memory", 1, ("field", "memory", 3)),
        ("potential", "energy", 1, ("field", "max_energy", 8)),
        ("mastery", "brawn", 3, ("stat", "brawn", 3)),
        ("mastery", "charm", 2, ("skill", "charm", 3)),
        ("xp", "lore", 5, ("ability", "lore", 1)),
    ],
)
def test_prices_and_that_buying_restores_nothing(currency, what, price, bought):
    row = f"Uma,spend,,{currency}+{what}"
    assert Scene("journey", f"Uma.start.{currency}={price - 1}").refusal(row) == RULE
    scene = Scene("journey", f"Uma.start.{currency}={price}")
    assert scene.play(row) == [
        Paid("Uma", currency, price, 0, RULE),
        Improved("Uma", *bought, RULE),
    ]
    assert (scene["Uma"].hp, scene["Uma"].energy) == (15, 7)


@pytest.mark.parametrize(
    "using", ["xp+vitality", "potential+brawn", "mastery+lore", "xp+flare", "xp"]
)
def test_a_currency_buys_only_its_own(using):
    assert (
        Scene("journey", "Uma.start={xp=99, mastery=99, potential=99}").refusal(
            f"Uma,spend,,{using}"
        )
        == RULE
    )


def test_an_ability_is_bought_once_and_nothing_in_a_fight():
    scene = Scene("journey", "Uma.start={xp=99, potential=1}")
    scene.play("Uma,spend,,xp+lore")
    assert scene.refusal("Uma,spend,,xp+lore") == RULE
    scene.play("GM,fight")
    assert scene.refusal("Uma,spend,,potential+memory") == RULE
