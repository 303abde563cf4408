import pytest

from events.errors import TurnwrightError
from events.kinds.combat import Damage, Rolled
from tests.support import only
from tests.tables import audited, broken

HIT = "Ila,attack,Boar,axe,,6 5 1"


def boar(found):
    return found.game.state.characters["Boar"]


@pytest.mark.parametrize("result", ["damage=3", "Boar.hp=6", "hp=6; hit=yes", "boar.slow=false"])
def test_a_result_that_the_rules_give_is_no_violation(result):
    assert broken(audited(f"{HIT},{result}")) == []


@pytest.mark.parametrize("result", ["damage=3", "damage=2", "Boar.knocked_out=true"])
def test_a_last_blow_may_be_written_whole_or_capped(result):
    assert broken(audited(f"{HIT},{result}", overrides=["Boar.start.hp=2"])) == []


def test_a_wrong_result_shows_both_and_the_rules_stand():
    found = audited(f"{HIT},damage=7")
    assert broken(found) == [(2, "rings.attack")]
    assert "the table has 7, and the rules give 3" in found.violations[0].message
    assert boar(found).hp == 6


@pytest.mark.parametrize("result", ["damage=7", "Boar.hp=2"])
def test_an_applied_result_is_the_damage_that_totals_count(result):
    found = audited(f"{HIT},{result}", apply=True)
    assert boar(found).hp == 2
    assert [(each.actor, each.amount) for each in only(Damage, found.game.events)] == [("Ila", 7)]


def test_later_results_that_carry_a_mistake_on_follow_from_it():
    found = audited(f"{HIT},Boar.hp=5", f"{HIT},Boar.hp=2")
    assert [(each.line, each.follows) for each in found.violations] == [(2, None), (3, 2)]


def test_an_undo_takes_an_applied_result_back_too():
    found = audited(f"{HIT},damage=9; Boar.slow=true", "GM,undo", apply=True)
    assert (boar(found).hp, boar(found).statuses) == (9, {})


def test_an_impossible_result_is_never_applied():
    found = audited(f"{HIT},Boar.hp=50", apply=True)
    assert (found.violations[0].applied, boar(found).hp) == (False, 6)


def test_a_result_with_no_dice_is_accepted_as_unchecked():
    found = audited("Ila,attack,Boar,axe,,,damage=9")
    assert (broken(found), [each["missing"] for each in found.unchecked]) == ([], ["dice"])
    assert list(boar(found).statuses) == ["knocked_out"]
    assert only(Rolled, found.game.events) == []


def test_an_unchecked_row_still_needs_its_conditions():
    assert broken(audited("Ila,attack,Crow,axe,,,damage=1")) == [(2, "core.range")]


def test_an_unchecked_success_has_its_effects_and_a_failure_has_none():
    assert "slow" in boar(audited("Ila,attack,Boar,net,,,hit=yes")).statuses
    assert boar(audited("Ila,attack,Boar,net,,,hit=yes")).hp == 9
    assert boar(audited("Ila,attack,Boar,net,,,damage=0")).statuses == {}
    found = audited(
        "Ila,surrender,Boar,guile+charm,,,surrendered=true", "Ila,convince,Boar,,,6 6 / 1"
    )
    assert (broken(found), boar(found).team) == ([], "wardens")


def test_healing_is_checked_and_applied():
    hurt = ["Jon.start.hp=1"]
    assert broken(audited("Ila,heal,Jon,poultice,,,heal=3", overrides=hurt)) == []
    found = audited("Ila,heal,Jon,poultice,,,heal=5", overrides=hurt, apply=True)
    assert (broken(found), found.game.state.characters["Jon"].hp) == ([(2, "rings.heal")], 6)


@pytest.mark.parametrize("result", ["damage=lots", "damage=-1", "Bore.hp=3", "hpp=3", "slow=3"])
def test_a_result_that_means_nothing_is_bad_input(result):
    with pytest.raises(TurnwrightError, match="line 2"):
        audited(f"{HIT},{result}")
