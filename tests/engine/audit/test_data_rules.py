"""Table logs in games with reactions, areas and rolls at the edge of a turn."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from engine.audit.run import audit
from engine.audit.summary import notes
from engine.explain import explain
from engine.kernel.game import Game
from engine.kernel.knowledge import snapshot, witnessed
from engine.reproduce import reproduce
from engine.scenario.load import load
from events.kinds.combat import Rolled
from tests.engine.audit.data_tables import (
    BREATH,
    PARRY,
    RIPOSTE,
    audit_of,
    in_the_yard,
    written_out,
)
from tests.engine.effects.generated import data_games
from tests.engine.effects.support import D20, rules_with
from tests.running import SOAK
from tests.support import only, play_session
from tests.tables import broken, played, replay_of, wild_rows

HIT = "Ann,attack,Rex,sword,,4 2 2"
GUARD = """
trait.guard = { on = "leaves reach", reaction = true, do = { use = "attack" } }
character.Rex.traits = "guard"
"""
HOLD = """
character.Ann.abilities = ["sword", "hold"]
status.held.do = { forbid = "move" }
ability.hold = { targets = "enemy", do = { apply = "held", save = "1d20 >= 11" } }
"""
FOCUS = """
trait.focus = { on = "damaged", do = { roll = "1d20 >= 10", fail = { apply = "slow", on = "me" } } }
character.Rex.traits = "focus"
"""
BLAST = "Rex,use,Ann+Bo,breath,3 2,15 / 3 / 4 4"


def hp(found, *names):
    return [found.game.state.characters[name].hp for name in names]


def unchecked(found):
    return [(each["line"], each["rule"], each["missing"]) for each in found.unchecked]


def test_a_reaction_ends_no_turn_and_one_that_is_not_written_was_not_taken():
    found = in_the_yard(RIPOSTE)(HIT, HIT, "Rex,react,,riposte,,4 4", HIT)
    assert (broken(found), hp(found, "Ann", "Rex")) == ([], [7, 14])
    assert (found.game.state.active, found.game.state.actions_left) == ("Ann", 0)


def test_the_last_rows_offer_is_let_pass():
    found = in_the_yard(D20, PARRY)("Ann,use,Rex,sword,,10 / 7")
    assert (hp(found, "Rex"), found.game.state.offer) == ([13], None)


def test_an_opportunity_attack_is_named_by_its_attack():
    found = in_the_yard(D20, GUARD)("Ann,move,,,0 2", "Rex,react,Ann,sword,,15 / 4,damage=4")
    assert (broken(found), hp(found, "Ann")) == ([], [6])
    assert found.game.state.characters["Ann"].at == (0, 2)


def test_a_reaction_to_a_reaction():
    table = in_the_yard(D20, PARRY, RIPOSTE, 'Ann.traits = "parry"')
    found = table("Ann,use,Rex,sword,,10 / 7", "Rex,react,,riposte,,10 / 5", "Ann,react,,parry")
    assert (broken(found), hp(found, "Ann", "Rex")) == ([], [10, 13])


def test_two_reactions_to_one_row_may_be_written_in_either_order():
    jeer = '{ on = "action", whose = "enemy", reaction = true, do = { temp_hp = 2, on = "me" } }'
    found = in_the_yard(f"rule.jeer = {jeer}")(HIT, "Tor,react,,jeer", "Rex,react,,jeer")
    assert (broken(found), hp(found, "Rex")) == ([], [20])


@pytest.mark.parametrize("dice", ["10", "10 / 7"])
def test_dice_that_a_reaction_made_needless_are_no_fault(dice):
    found = in_the_yard(D20, PARRY)(f"Ann,use,Rex,sword,,{dice}", "Rex,react,,parry")
    assert (broken(found), unchecked(found), hp(found, "Rex")) == ([], [], [20])


@pytest.mark.parametrize("answers", [(), ("Rex,react,,parry",)])
@pytest.mark.parametrize("dice", ["18", "18 / 7 7", "18 / 9"])
def test_dice_that_are_due_after_an_offer_are_the_rows_own(dice, answers):
    found = in_the_yard(D20, PARRY)(f"Ann,use,Rex,sword,,{dice}", *answers)
    assert broken(found)[0] == (2, "core.dice_count")
    assert [each.follows for each in found.violations[1:]] in ([], [None], [2])
    assert (hp(found, "Rex"), found.game.state.actions_left) == ([20], 3)


def test_a_die_that_a_reaction_adds_is_on_its_own_row():
    table = in_the_yard(D20, PARRY.replace("2", '"1d4"'))
    found = table("Ann,use,Rex,sword,,11 / 7", "Rex,react,,parry,,2")
    assert (broken(found), hp(found, "Rex")) == ([], [13])
    assert hp(table("Ann,use,Rex,sword,,11 / 7", "Rex,react,,parry,,3"), "Rex") == [20]


@pytest.mark.parametrize(
    ("rows", "rule", "words"),
    [
        (["Ann,move,,,0 2", "Ann,attack,Rex,bow,,4 4"], "core.range", "Ann is 3 squares away"),
        ([HIT, "Rex,react,,riposte,,1 1", HIT], "trait.riposte", "Rex has no reactions left"),
        (["Ann,attack,Rex,sword,,1 1 1"], "trait.riposte", "no such trigger"),
    ],
)
def test_a_reaction_that_was_not_on_offer_is_refused_for_its_real_reason(rows, rule, words):
    found = in_the_yard(RIPOSTE)(*rows, "Rex,react,,riposte,,4 4")
    assert (broken(found), hp(found, "Ann")) == ([(len(rows) + 2, rule)], [10])
    assert words in found.violations[0].message
    [condition] = explain(replay_of(found.game))[-1]["conditions"]
    assert (condition["holds"], condition["words"]) == (False, found.violations[0].message)


def test_with_apply_such_a_reaction_is_played_all_the_same():
    rows = "Ann,move,,,0 2", "Ann,attack,Rex,bow,,4 4", "Rex,react,,riposte,,4 4"
    found = in_the_yard(RIPOSTE)(*rows, apply=True)
    assert (broken(found), hp(found, "Ann")) == ([(4, "core.range")], [7])
    assert broken(in_the_yard(RIPOSTE)(HIT, "Tor,react,,riposte", apply=True)) == [
        (3, "core.offer")
    ]


def test_a_reaction_to_the_end_of_a_turn_needs_no_end_row():
    lair = '{ on = "turn end", whose = "enemy", reaction = true, do = { damage = 1 } }'
    found = in_the_yard(f"trait.lair = {lair}", 'Tor.traits = "lair"')(HIT, "Tor,react,,lair")
    assert (broken(found), hp(found, "Ann"), found.game.state.active) == ([], [9], "Bo")


def test_undo_takes_back_a_reaction_and_then_the_row_that_it_answered():
    table, rows = in_the_yard(D20, PARRY), ("Ann,use,Rex,sword,,10 / 7", "Rex,react,,parry")
    assert hp(table(*rows, "GM,undo"), "Rex") == [13]
    assert hp(table(*rows, "GM,undo", "Rex,react,,parry"), "Rex") == [20]
    assert table(*rows, "GM,undo", "GM,undo").game.state.actions_left == 3
    assert table(rows[0], "GM,undo").game.state.actions_left == 3


def test_an_undo_invents_no_dice_for_a_hit_that_was_parried():
    found = in_the_yard(D20, PARRY)("Ann,use,Rex,sword,,10", "Rex,react,,parry", "GM,undo")
    assert [roll.faces for roll in only(Rolled, found.game.events)] == [(10,)]
    assert (broken(found), hp(found, "Rex")) == ([], [20]) and found.unchecked


def test_saves_go_in_the_order_of_target_and_then_the_damage():
    table = in_the_yard(D20, BREATH)
    assert hp(table(BLAST), "Ann", "Bo") == [6, 2]
    assert hp(table(BLAST.replace("Ann+Bo", "Bo+Ann")), "Ann", "Bo") == [2, 6]


def test_the_targets_of_an_area_are_those_who_stand_in_it():
    table, row = in_the_yard(D20, BREATH), "Rex,use,Ann,breath,3 2,3 / 4 4"
    [violation] = table(row).violations
    assert (violation.rule, violation.message) == ("core.target", "breath catches Bo too.")
    assert "does not catch Bo" in table(BLAST.replace("3 2", "1 2")).violations[0].message
    assert hp(table(row, apply=True), "Ann", "Bo") == [2, 10]
    unmapped = table("Rex,use,Ann,breath,,3 / 4 4", no_map=True)
    assert (broken(unmapped), hp(unmapped, "Ann", "Bo")) == ([], [2, 10])


def test_each_damage_term_comes_before_the_rolls_that_it_causes():
    table = in_the_yard(
        D20, FOCUS.replace("do =", "once = true, do ="), 'ability.sword.hit = { damage = "1d6" }'
    )
    found = table("Ann,use,Rex,sword,,15 / 7 / 2 / 5")
    assert (broken(found), hp(found, "Rex")) == ([], [11])
    assert "slow" in found.game.state.characters["Rex"].statuses


def test_a_roll_row_brings_the_turn_and_gives_its_recharge():
    table = in_the_yard(D20, BREATH, "Bo.hp = 30")
    assert broken(table(BLAST, "Rex,roll,,,,5", BLAST)) == []
    assert broken(table(BLAST, "Rex,roll,,,,4", BLAST)) == [(4, "core.recharge")]
    assert table(BLAST, "Rex,roll,,,,4", "Rex,roll,,,,6").game.state.round == 3
    assert broken(table("Rex,roll,,,,5")) == [(2, "core.offer")]


def test_a_recharge_that_is_not_written_may_have_happened():
    table = in_the_yard(D20, BREATH, "Bo.hp = 30")
    found = table(BLAST, "Ann,end", BLAST, BLAST)
    assert broken(found) == [(5, "core.recharge")]
    assert (4, "core.recharge", "earlier roll") in unchecked(found)
    assert "recharge" not in {roll.purpose for roll in only(Rolled, found.game.events)}
    assert "Some rolls by Rex were not written down" in " ".join(notes(found))
    # To roll for it later shows that it had not come back.
    rows = BLAST, "Ann,end", "Rex,end", "Rex,roll,,,,2", BLAST
    assert broken(table(*rows)) == [(6, "core.recharge")]


def test_a_save_at_a_turns_end_is_on_the_end_row_or_else_unchecked():
    table, held, move = in_the_yard(D20, HOLD), "Ann,use,Rex,hold", "Rex,move,,,3 4"
    assert broken(table(held, "Rex,end,,,,11", move)) == []
    assert broken(table(held, "Rex,end,,,,10", move)) == [(4, "status.held")]
    assert "held" in table(held, "Rex,end", "Ann,end").game.state.characters["Rex"].statuses
    found = table(held, "Tor,end", move)
    assert (broken(found), found.game.state.characters["Rex"].statuses) == ([], {})
    assert (4, "core.unwritten", "earlier roll") in unchecked(found)


def test_no_roll_is_invented_as_a_round_starts():
    table = in_the_yard(D20, 'rule.hail = { on = "round start", do = { damage = "1d4" } }')
    found = table("Ann,end,,,,,Ann.hp=7")
    assert (broken(found), only(Rolled, found.game.events)) == ([], [])
    assert hp(found, "Ann", "Bo") == [7, 10]


def test_a_choice_takes_its_dice_from_either_row_and_is_unchecked_if_not_written():
    table = in_the_yard(
        D20,
        'ability.hex = { targets = "enemy", do.choose = { a.heal = 1, b.damage = "1d6" } }',
        'Ann.abilities = "hex"',
    )
    assert hp(table("Ann,use,Rex,hex,,4", "Ann,pick,,b"), "Rex") == [16]
    assert hp(table("Ann,use,Rex,hex", "Ann,choose,,b,,4"), "Rex") == [16]
    assert unchecked(table("Ann,use,Rex,hex")) == [(2, "ability.hex", "choice")]


def test_a_result_is_set_against_the_whole_row_and_with_apply_sets_rules_off():
    rage = '{ on = "damaged", when = "damage >= 9", do = { apply = "slow", on = "me" } }'
    table = in_the_yard(D20, PARRY, f"rule.rage = {rage}")
    assert broken(table("Ann,use,Rex,sword,,10 / 7,damage=7; Rex.hp=13")) == []
    row = "Ann,use,Rex,sword,,10 / 7,damage=9"
    assert (broken(table(row)), hp(table(row), "Rex")) == ([(2, "core.use")], [13])
    rex = table(row, apply=True).game.state.characters["Rex"]
    assert (rex.hp, list(rex.statuses)) == (11, ["slow"])


@pytest.mark.parametrize(
    ("rows", "left"),
    [
        (["Ann,use,Rex,sword,,,damage=5"], 15),
        (["Ann,use,Rex,sword,,,Rex.hp=12"], 12),
        (["Ann,use,Rex,sword,,,hit=no"], 20),
        (["Ann,use,Rex,sword,,,hit=no", "Rex,react,,parry"], 20),
        (["Ann,use,Rex,sword,,,damage=5", "Rex,react,,parry"], 15),
    ],
)
def test_a_row_with_results_and_no_dice_is_taken_on_trust(rows, left):
    found = in_the_yard(D20, PARRY)(*rows)
    assert (broken(found), hp(found, "Rex")) == ([], [left])
    assert (unchecked(found), only(Rolled, found.game.events)) == (
        [(2, "core.dice_count", "dice")],
        [],
    )


def test_with_no_map_a_reaction_or_a_die_that_depends_on_a_spot_is_unchecked():
    found = in_the_yard(D20, GUARD)("Ann,move", "Rex,react,,sword,,15 / 4", no_map=True)
    assert (broken(found), hp(found, "Ann")) == ([], [6])
    assert (3, "trait.guard", "map") in unchecked(found)
    flanking = '{ on = "attack roll", when = "allies_beside(target) >= 1", do = { add = 1 } }'
    table = in_the_yard(f"rule.flanking = {flanking}")
    assert (broken(table(HIT)), broken(table(HIT, no_map=True))) == ([(2, "core.dice_count")], [])
    assert broken(in_the_yard(RIPOSTE)(HIT + " 2", no_map=True)) == [(2, "core.dice_count")]


def test_rolled_initiative_follows_the_tables_order():
    rolled = [f"{name}.initiative = 0" for name in ("Ann", "Rex", "Tor")]
    table = in_the_yard(D20, PARRY, 'game.initiative = "1d20"', *rolled)
    found = table("Tor,end", "Ann,use,Rex,sword,,10", "Rex,react,,parry", "Bo,end", "Rex,end")
    assert (broken(found), found.game.state.order) == ([], ("Tor", "Ann", "Bo", "Rex"))


def test_a_row_brings_the_round_in_which_reinforcements_come():
    assert broken(in_the_yard(RIPOSTE, "Tor.arrives = 2")(HIT, "Tor,move,,,7 2")) == []
    assert broken(in_the_yard(RIPOSTE, "Tor.arrives = 3")("Tor,move,,,7 2")) == [(2, "core.down")]


def test_a_player_is_not_shown_the_dice_of_the_answers():
    game = in_the_yard(RIPOSTE)(HIT, "Rex,react,,riposte,,4 4").game
    [row] = [event for event in game.events if getattr(event, "action", None) == "attack"]
    assert "answers" in witnessed(game.state, row)["details"]
    assert "answers" not in witnessed(game.state, row, "Ann")["details"]


def test_a_played_session_written_out_as_a_table_log_is_legal_and_ends_the_same():
    # At random the party would seldom come to blows with her, so here they start beside her.
    near = ["character.Asha.at=[12, 5]", "character.Dov.at=[12, 6]", "options.core.round_cap=5"]
    near += [
        "character.Matriarch.start.hp=34",
        "team.party.policy=random",
        "team.forge.policy=random",
    ]
    games = [
        played("rings-boss"),
        *(play_session(load("rings-boss", near), 7, n) for n in range(4)),
    ]
    actions = set()
    for game in games:
        rows = written_out(game)
        found = audit_of(game.rules, rows)
        assert (found.violations, snapshot(found.game.state)) == ([], snapshot(game.state))
        actions |= {row.split(",")[1] for row in rows}
    assert actions >= {"use", "react", "roll"}


def _survives(rules, seed):
    for options in ({}, {"apply": True}, {"no_map": True}):
        game = audit(rules, wild_rows(rules, seed, 30), **options).game
        stored = replay_of(game)
        assert reproduce(Game.resume(stored.header, ()), stored.events) is None
        assert all(action["today"] is None for action in explain(stored))


@pytest.mark.parametrize("seed", range(2))
def test_any_rows_at_all_can_be_audited_verified_and_explained(seed):
    _survives(load("rings-boss"), seed)


@pytest.mark.soak
@settings(
    max_examples=100 if SOAK else 15,
    deadline=None,
    derandomize=True,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(data_games())
def test_and_so_in_games_that_hypothesis_makes(game):
    _survives(rules_with(*game), 0)
