"""Rolls that a table noted as readings, or not at all."""

import pytest

from engine import limits
from engine.audit import summary
from engine.explain import explain
from engine.explain.luck import luck
from engine.story import narrate
from events.errors import TurnwrightError
from events.kinds.combat import Damage, Rolled
from tests.engine.audit.data_tables import PARRY, RIPOSTE, audit_of, in_the_yard
from tests.engine.effects.support import D20
from tests.engine.games.fifth.arena import arena
from tests.support import only, rulebook
from tests.tables import broken, replay_of

AXE = "Ila,attack,Boar,axe,,"
SPEAR = "Ann,use,Rex,spear,,"
DICE = [(2, "core.dice_count")]
SIXES = """
rule.critical = { on = "dealing damage", when = "dice_showing(6) >= 2", do = { multiply = 3 } }
"""
FLANKING = """
rule.flanking = { on = "attack roll", when = "allies_beside(target) >= 1", do = { add = 1 } }
"""
BLESSED = {"rule": {"blessed": {"on": "attack roll", "do": {"add": "1d4"}}}}


def rings(*rows, **options):
    return audit_of(rulebook("squares"), rows, **options)


def fifth(*rows, sheets=(), **options):
    return audit_of(arena("Rex.hp=60", *sheets), rows, **options)


def lost(found, name):
    character = found.game.state.characters[name]
    return character.max_hp - character.hp


def missing(found):
    return [each["missing"] for each in found.unchecked]


def rolls(found):
    return [(each.reading, each.amount, each.faces) for each in only(Rolled, found.game.events)]


def story(found):
    told = (narrate(state, event) for _, event, state in replay_of(found.game).steps())
    return " ".join(filter(None, told))


def test_hits_are_played_as_their_faces_would_be_and_none_are_made_up():
    found = rings(f"{AXE}2 hits,damage=3")
    assert (broken(found), found.unchecked, lost(found, "Boar")) == ([], [], 3)
    assert rolls(found) == [("hits", 2, ())]
    assert "Ila rolls 2 hits; the faces were not written down." in story(found)


def test_a_reading_has_its_odds_in_explain_and_in_luck():
    played = replay_of(rings(f"{AXE}3 hits").game)
    [roll] = explain(played)[-1]["rolls"]
    assert (roll["faces"], roll["amount"], roll["chance"]) == ([], 3, 1 / 8)
    [ila] = luck(played)["characters"]
    assert (ila["total"], ila["expected"]) == (3, 1.5)


def test_a_result_is_held_against_the_reading():
    [violation] = rings(f"{AXE}2 hits,damage=4").violations
    assert "the table has 4, and the rules give 3" in violation.message


@pytest.mark.parametrize("reading", ["4 hits", "total 9", "double 7", "2 hits / 1 hit"])
def test_a_reading_that_no_throw_gives_is_a_violation(reading):
    found = rings(f"{AXE}{reading}")
    assert (broken(found), lost(found, "Boar")) == (DICE, 0)


def test_an_impossible_reading_says_the_range_and_can_be_let_stand():
    found = rings(f"{AXE}4 hits", apply=True)
    assert "cannot give 4 hits: the least is 0 and the most 3" in found.violations[0].message
    assert (found.violations[0].applied, lost(found, "Boar")) == (True, 5)


def test_an_unknown_reading_is_bad_input():
    with pytest.raises(TurnwrightError, match=r"line 2: there is no reading 'totl'.*total"):
        rings(f"{AXE}totl 3")


def test_readings_and_faces_mix_in_a_contest():
    found = rings("Ila,surrender,Boar,guile+charm,,2 hits / 4,hit=yes")
    assert (broken(found), rolls(found)) == ([], [("hits", 2, ()), ("hits", 1, (4,))])


@pytest.mark.parametrize(
    ("rest", "violations", "unchecked", "damage"),
    [
        ("double 5 / no double,damage=2", [], [], 2),
        ("double 5 / 6 6", [], [], 0),
        ("double 5,damage=2", [], ["dice"], 2),
        ("double 5,damage=0", [], ["dice"], 0),
        ("no double,damage=2", DICE, [], 0),
        (",damage=1", DICE, [], 0),
        ("double 5", DICE, [], 0),
        ("2 hits / 1 2", DICE, [], 0),
    ],
)
def test_a_double_against_a_defence_that_may_be_left_out(rest, violations, unchecked, damage):
    found = audit_of(rulebook("sands"), [f"Oru,attack,Ghoul,club,,{rest}"], no_map=True)
    assert (broken(found), lost(found, "Ghoul")) == (violations, damage)
    assert [each for each in missing(found) if each != "map"] == unchecked


def test_luck_tries_a_reading_again():
    rules = rulebook("squares", "Ila.luck=1")
    found = audit_of(rules, [f"{AXE}no hits", "Ila,luck,,,,2 hits"])
    assert (broken(found), lost(found, "Boar")) == ([], 3)


@pytest.mark.parametrize(
    ("dice", "fault"),
    [
        ("6 5 1 = 2 hits", None),
        ("6+5+1 = 12", None),
        ("6 5 1 = 3 hits", "Ila's 6 5 1 gives 2 hits, and the table wrote 3."),
        ("6 5 1 = 13", "Ila's 6 5 1 gives 2 hits and adds up to 12, and the table wrote 13."),
    ],
)
def test_what_a_table_made_of_its_faces_is_checked(dice, fault):
    assert [each.message for each in rings(f"{AXE}{dice}").violations] == [fault] * bool(fault)


def test_a_result_that_no_roll_could_give_says_the_least_and_the_most():
    found = rings(f"{AXE},damage=11")
    assert (broken(found), lost(found, "Boar")) == (DICE, 0)
    assert "no roll could give: the least is 0 and the most 4." in found.violations[0].message
    assert lost(rings(f"{AXE},damage=7", apply=True), "Boar") == 7


@pytest.mark.parametrize(
    "result", ["damage=1", "Boar.hp=1", "hp=-7", "hit=no damage=3", "slow=yes"]
)
def test_any_kind_of_result_can_be_impossible(result):
    assert broken(rings(f"{AXE},{result}")) == DICE


def test_a_result_that_some_roll_gives_is_possible_but_unchecked():
    found = rings(f"{AXE},damage=4")
    assert (broken(found), lost(found, "Boar"), rolls(found)) == ([], 4, [])
    assert [(each["missing"], each["possible"]) for each in found.unchecked] == [("dice", True)]
    assert "possible, but unchecked" in story(found)
    assert "in what could be checked" in summary.verdict(found, 1)


def test_a_hit_of_unknown_size_leaves_later_hp_to_the_table():
    found = rings(f"{AXE},hit=yes", f"{AXE},Boar.hp=2")
    assert (broken(found), lost(found, "Boar")) == ([], 7)


def test_a_total_takes_in_the_bonus():
    found = fifth(f"{SPEAR}total 16 / total 7")
    assert (broken(found), found.unchecked, lost(found, "Rex")) == ([], [], 7)
    assert rolls(found) == [("sum", 13, ()), ("sum", 6, ())]
    assert lost(fifth(f"{SPEAR}total 15"), "Rex") == 0


@pytest.mark.parametrize("attack", ["total 23", "nat 20", "20+3", "20 = 23", "[20]+3 = 23"])
def test_a_natural_20_follows_from_however_it_is_written(attack):
    assert lost(fifth(f"{SPEAR}{attack} / 6 6"), "Rex") == 13


@pytest.mark.parametrize(
    "dice",
    ["total 24 / 3", "total 3", "total 17 / total 8", "total 17 / 3 3", "3 hits", "15 = 17 / 3"],
)
@pytest.mark.parametrize("no_map", [False, True])
def test_what_no_d20_could_give_is_a_violation_with_a_map_or_without(dice, no_map):
    assert broken(fifth(f"{SPEAR}{dice}", no_map=no_map)) == DICE


@pytest.mark.parametrize("attack", ["total 17", "14"])
def test_a_result_stands_in_for_the_damage_dice(attack):
    found = fifth(f"{SPEAR}{attack},damage=7")
    assert (broken(found), missing(found), lost(found, "Rex")) == ([], ["dice"], 7)
    assert len(rolls(found)) == 1
    [violation] = fifth(f"{SPEAR}{attack},damage=8").violations
    assert "the least is 2 and the most 7" in violation.message


def test_a_miss_by_its_total_deals_nothing():
    [violation] = fifth(f"{SPEAR}total 12,damage=4").violations
    assert "The attack missed Rex: 12 against 16." in violation.message


@pytest.mark.parametrize("no_map", [False, True])
@pytest.mark.parametrize(
    ("damage", "is_possible"), [(0, True), (1, False), (13, True), (14, False)]
)
def test_with_no_dice_a_miss_and_a_critical_hit_are_both_tried(damage, is_possible, no_map):
    found = fifth(f"{SPEAR},damage={damage}", no_map=no_map)
    assert broken(found) == ([] if is_possible else DICE)
    assert is_possible or "the least is 0 and the most 13" in found.violations[0].message


def test_one_throw_of_damage_has_to_serve_all_who_are_caught():
    wizard = ["Ann.like=mage", "Tor.at=[10, 3]", "Rex.at=[11, 3]", "Tor.hp=60"]
    row = "Ann,use,Rex+Tor,fireball,10 3,,Rex.damage=30 Tor.damage={}"
    assert broken(fifth(row.format(15), sheets=wizard)) == []
    assert broken(fifth(row.format(20), sheets=wizard)) == DICE
    [violation] = fifth(row.format(90), sheets=wizard, no_map=True).violations
    assert "damage to Tor the table has 90" in violation.message


def test_a_row_that_takes_too_many_trials_is_not_called_possible_or_impossible(monkeypatch):
    monkeypatch.setattr(limits, "TRIALS", 3)
    found = fifth(f"{SPEAR},damage=1")
    assert (broken(found), missing(found)) == ([], ["dice"])
    assert "possible" not in found.unchecked[0]


def test_a_total_of_several_dice_is_logged_whole():
    found = in_the_yard(D20, BLESSED, {"ability": {"sword": {"damage": "1d8 + 1d6 + 1"}}})(
        "Ann,attack,Rex,sword,,total 17 / total 9"
    )
    assert (broken(found), found.unchecked) == ([], [])
    assert rolls(found) == [("total", 17, ()), ("total", 9, ())]
    assert only(Damage, found.game.events)[0].terms == (("1d8 + 1d6", 8), ("sword", 1))


def test_whether_a_total_hides_a_natural_20_is_told_by_the_rest_of_the_row():
    blessed = 'rule.blessed={ on = "attack roll", do = { add = "1d4" } }'
    assert lost(fifth(f"{SPEAR}total 24 / 6 6", sheets=[blessed]), "Rex") == 13
    assert lost(fifth(f"{SPEAR}total 24 / 6", sheets=[blessed]), "Rex") == 7
    assert broken(fifth(f"{SPEAR}total 23 / 6 6", sheets=[blessed])) == DICE
    assert missing(fifth(f"{SPEAR}total 24 / total 7", sheets=[blessed])) == []
    assert lost(fifth(f"{SPEAR}total 23 / 4 / 6", sheets=[blessed]), "Rex") == 7


def test_a_rule_that_reads_faces_is_judged_over_every_throw_that_fits():
    table, sword = in_the_yard(SIXES, "Rex.hp = 50"), "Ann,attack,Rex,sword,,"
    assert table(f"{sword}1 hit").unchecked == []
    plain = table(f"{sword}2 hits")
    usual = lost(plain, "Rex")
    assert (missing(plain), usual) == (["faces"], lost(table(f"{sword}4 4 1"), "Rex"))
    tripled = table(f"{sword}2 hits,damage={3 * usual}")
    assert (broken(tripled), lost(tripled, "Rex")) == ([], 3 * usual)
    assert rolls(tripled) == [("hits", 2, ())]
    assert broken(table(f"{sword}2 hits,damage={2 * usual}")) == DICE
    assert broken(table(f"{sword}2 hits", f"{sword}no hits,Rex.hp={50 - 3 * usual}")) == []


def test_readings_go_on_through_reactions():
    found = in_the_yard(RIPOSTE)("Ann,attack,Rex,sword,,1 hit", "Rex,react,,riposte,,2 hits")
    faces = in_the_yard(RIPOSTE)("Ann,attack,Rex,sword,,4 2 2", "Rex,react,,riposte,,4 4")
    assert broken(found) == []
    assert found.game.state.characters == faces.game.state.characters
    parried = in_the_yard(D20, PARRY)("Ann,attack,Rex,sword,,total 13,damage=0", "Rex,react,,parry")
    assert (broken(parried), lost(parried, "Rex")) == ([], 0)


def test_without_a_map_what_some_spot_would_allow_is_unchecked():
    table, sword = in_the_yard(FLANKING, "Bo.at = [0, 0]"), "Ann,attack,Rex,sword,,"
    assert broken(table(f"{sword}4 hits")) == DICE
    assert broken(table(f"{sword}4 hits", no_map=True)) == []
    assert broken(table(f"{sword}5 hits", no_map=True)) == DICE
