import pytest

from events.errors import TurnwrightError
from events.kinds.combat import Damage, Recover, Rolled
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
    found = audited("Ila,attack,Boar,axe,,,damage=4", overrides=["Boar.start.hp=4"])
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


MEND = "Ila,heal,Jon,poultice,,"


@pytest.mark.parametrize(
    ("row", "start"),
    [
        *((f"{MEND},Jon.hp{form}", "Jon.start.hp=2") for form in ("=+3", "+=3", " = +3.0", "=+=3")),
        *((f"{HIT},hp{form}", "Boar.start.hp=9") for form in ("=-3", "-=3", "=−3", "=–3", "=-=3")),
        (f"{MEND},gain=+3", "Jon.start.hp=2"),
        (f"{HIT},damage=+3 Boar.hp-=3;Ila.energy=-0", "Boar.start.hp=9"),
        *((f"{MEND},hp={change}", "Jon.start.hp=7") for change in ("+1", "+3")),
        *((f"{HIT},hp={change}", "Boar.start.hp=2") for change in ("-2", "-3")),
        ("Ila,heal,Jon,ward,,,energy=-2; temp_hp=+4", "Jon.start.hp=8"),
    ],
)
def test_a_result_with_a_sign_is_a_change_before_or_after_the_cap(row, start):
    assert broken(audited(row, overrides=[start])) == []


@pytest.mark.parametrize(("apply", "hp"), [(False, 5), (True, 7)])
def test_a_wrong_change_is_told_as_a_change(apply, hp):
    found = audited(f"{MEND},hp=+5", overrides=["Jon.start.hp=2"], apply=apply)
    assert "the table has +5, and the rules give +3" in found.violations[0].message
    assert found.game.state.characters["Jon"].hp == hp


def test_a_change_is_not_taken_for_the_number_itself():
    assert broken(audited(f"{HIT},hp=+6")) == [(2, "rings.attack")]


@pytest.mark.parametrize(("change", "hp"), [("-4", 5), ("-0", 9)])
def test_a_change_with_no_dice_is_the_blow(change, hp):
    found = audited(f"Ila,attack,Boar,axe,,,hp={change}")
    assert (broken(found), boar(found).hp) == ([], hp)
    assert [each.actor for each in only(Damage, found.game.events)] == ["Ila"] * (hp < 9)


def test_a_row_of_the_gm_changes_a_number():
    assert boar(audited("GM,set,Boar,hp=-4", "GM,set,Boar,hp=+1+layers+=2")).hp == 6


def test_damage_under_zero_is_bad_input():
    with pytest.raises(TurnwrightError, match=r"line 2.*write damage=3 or hp=-3"):
        audited(f"{HIT},damage=-3")


def test_a_resource_after_an_action_that_restores_it_counts_as_regained():
    row, start = "Quill,recover,,mp,,3 3 1,mp=5", "Quill.start.mp=0"
    found = audited(row, scenario="sands", overrides=[start], apply=True)
    assert [(e.resource, e.amount) for e in only(Recover, found.game.events)] == [("mp", 5)]
