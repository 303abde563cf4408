import pytest

from events.kinds.combat import Damage, Paid, Recover, StatusSet
from tests.support import Scene, covers, only

RULE = "ruins.cast"


@covers(RULE)
def test_boosts_repeat_and_each_costs_1():
    scene = Scene("sands", "Ghoul.at=[26, 25]")
    assert scene.refusal("Quill,cast,Ghoul,spark+range") == "core.range"
    assert scene.play("Quill,cast,Ghoul,spark+range+range+power+power") == [
        Paid("Quill", "mp", 6, 3, "core.cost"),
        Damage("Quill", "Ghoul", 3, 0, 4, 0, (("spark", 1), ("power", 2)), RULE),
    ]
    assert scene.refusal("Quill,cast,Ghoul,spark+range+range") == "core.cost"
    assert scene.refusal("Quill,cast,Pia,spark+louder") == RULE


def test_duration_and_healing_are_boosted_too():
    scene = Scene("sands", "Ghoul.at=[14, 25]", "Pia.start.hp=2")
    assert scene.play("Quill,cast,Ghoul,mire+duration")[-1] == StatusSet(
        "Quill", "Ghoul", "slow", 2, 2, "core.status"
    )
    assert scene.play("Quill,cast,Pia,dew+power")[-1] == Recover(
        "Quill", "Pia", "hp", 2, 0, 4, RULE
    )


def test_a_psionist_pays_psp():
    assert Scene("sands", "Ghoul.at=[8, 15]").play("Pia,cast,Ghoul,spark")[0] == Paid(
        "Pia", "psp", 2, 1, "core.cost"
    )


@covers("ruins.prayer")
@pytest.mark.parametrize(
    ("boosts", "dice", "temp_hp"),
    [(2, "4 4 1", 3), (2, "3 3 6", 0), (4, "6 6 1", 5), (5, "6 6 6", 0)],
)
def test_a_prayer_is_free_and_needs_a_double_of_its_cost(boosts, dice, temp_hp):
    scene = Scene("sands")
    assert not only(Paid, scene.play(f"Sefa,cast,Sefa,bark{'+power' * boosts},,{dice}"))
    assert (scene["Sefa"].temp_hp, scene.state.actions_left) == (temp_hp, 2)


def test_mp_must_cover_a_spells_cost_and_what_it_spends_besides():
    row, price = "Quill,cast,Quill,dew", "ability.dew.spend.mp=2"
    assert Scene("sands", price, "Quill.start.mp=2").refusal(row) == "core.cost"
    scene = Scene("sands", price, "Quill.start.mp=3")
    scene.play(row)
    assert scene["Quill"].mp == 0
