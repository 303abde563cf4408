from copy import copy

import pytest

from engine.audit.commands import to_command
from engine.audit.run import audit
from engine.explain import explain
from engine.kernel.game import Game
from engine.kernel.mechanic import Action
from engine.records.table_logs import read_table_log
from engine.reproduce import reproduce
from engine.scenario.load import load
from events.errors import TurnwrightError
from tests.support import rulebook
from tests.tables import audited, broken, replay_of, sheet, wild_rows

HIT = "Ila,attack,Boar,axe,,6 5 1"
TIED = ("Jon.initiative=4", "Boar.initiative=4")


def test_a_refused_row_changes_nothing_and_the_audit_goes_on():
    found = audited("Ila,attack,Crow,axe,,6 5 1", HIT)
    assert broken(found) == [(2, "core.range")]
    assert found.game.state.characters["Boar"].hp == 6
    assert found.game.state.actions_left == 2


def test_a_real_table_never_has_dice_rolled_for_it():
    assert broken(audited("Ila,attack,Boar,axe")) == [(2, "core.dice_count")]


def test_a_fourth_action_is_caught():
    assert broken(audited(*["Ila,move,,,2 2"] * 4)) == [(5, "rings.three_actions")]


def test_turns_end_into_the_next_round_but_not_for_someone_who_is_down():
    state = audited("Boar,move,,,4 2", "Jon,move,,,2 4").game.state
    assert (state.round, state.active) == (2, "Jon")
    found = audited("Boar,move,,,4 2", overrides=["Boar.start.hp=0"])
    assert (broken(found), found.game.state.active) == ([(2, "core.down")], "Ila")


def test_an_undo_passes_over_the_turns_ended_to_reach_a_row():
    state = audited(HIT, "Boar,move,,,4 2", "GM,undo", "GM,undo").game.state
    assert (state.active, state.actions_left, state.characters["Boar"].hp) == ("Ila", 3, 9)


def test_with_rounds_acting_out_of_order_is_a_violation():
    rows = ("Boar,move,,,4 2,,,1", "Jon,move,,,2 4,,,1", "Boar,move,,,5 2,,,1", "Boar,end,,,,,,3")
    found = audited(*rows)
    assert broken(found) == [(3, "core.turn_order")]
    assert (found.game.state.round, found.game.state.active) == (3, "Crow")


def test_an_action_let_stand_out_of_turn_costs_the_active_character_nothing():
    found = audited("Boar,move,,,4 2,,,1", "Jon,move,,,2 4,,,1", apply=True)
    state = found.game.state
    assert (state.characters["Jon"].at, state.actions_left, state.taken) == ((2, 4), 2, ["move"])


def test_ties_go_by_first_appearance_or_by_the_rounds():
    assert audited("Boar,end", "Jon,end", "Ila,end", overrides=TIED).game.state.order[:3] == (
        *("Boar", "Jon", "Ila"),
    )
    found = audited("Ila,end,,,,,,1", "Boar,end,,,,,,2", "Ila,end,,,,,,2", overrides=TIED)
    assert (found.game.state.order[:2], broken(found)) == (("Boar", "Ila"), [])


@pytest.mark.parametrize("order", [("Uma", "Wolf"), ("Wolf", "Uma")])
def test_ties_in_a_campaign_follow_that_fights_rows(order):
    tied = ("Uma.initiative=50", "Wolf.initiative=50")
    found = audited("GM,fight", *(f"{n},end" for n in order), scenario="journey", overrides=tied)
    assert found.game.state.order[:2] == order


def test_names_are_found_however_they_are_typed():
    found = audited("ILA,Surrender,bóar,CHARM+guile,,6 6 / 1", "ila,heal,,Breather")
    assert broken(found) == []
    assert "surrendered" in found.game.state.characters["Boar"].statuses
    assert found.game.state.characters["Ila"].uses == {"breather": 1}


def test_every_unknown_name_is_listed_with_the_nearest():
    with pytest.raises(TurnwrightError) as error:
        audited(
            "Illa,end",
            "Ila,atack",
            HIT,
            "Ila,attack,Bore,axe",
            "Ila,attack,Boar,ax",
            "GM,set,Ila,hpp=3",
        )
    lines = str(error.value).splitlines()
    assert [line.split(":")[0] for line in lines] == [f"log.csv, line {n}" for n in (2, 3, 5, 6, 7)]
    assert [line.split("'")[-2] for line in lines] == ["Ila", "attack", "Boar", "axe", "hp"]


def test_a_known_name_used_wrongly_is_a_violation():
    found = audited("Jon,attack,Boar,net,,6 6", "Jon,set,Boar,hp=1", "GM,threaten")
    assert broken(found) == [(2, "core.ability"), (3, "core.refusal"), (4, "core.down")]


def test_a_violation_that_follows_from_another_names_it():
    rows = ("Ila,move,,,9 2", "Ila,attack,Crow,axe,,6 1 1", "Ila,attack,Boar,axe,,6")
    assert [(v.line, v.follows) for v in audited(*rows).violations] == [
        (2, None),
        (3, 2),
        (4, None),
    ]


def test_each_of_several_causes_is_found():
    ila = "Ila,move,,,9 2", "Ila,attack,Crow,axe,,6 1 1"
    jon = "Jon,move,,,10 3", "Jon,attack,Crow,axe,,1"
    traced = [(each.line, each.follows) for each in audited(*ila, *jon).violations]
    assert traced == [(2, None), (3, 2), (4, None), (5, 4)]


def test_apply_plays_on_from_what_the_table_did():
    found = audited("Ila,move,,,9 2", "Ila,attack,Crow,axe,,6 6 6 1", apply=True)
    assert broken(found) == [(2, "rings.speed"), (3, "core.dice_count")]
    assert all(violation.applied for violation in found.violations)
    assert found.game.state.characters["Crow"].hp == 1


def test_apply_cannot_play_what_makes_no_sense():
    found = audited("Ila,move,,,99 2", "Ila,attack,Crow,axe", apply=True)
    assert [(v.rule, v.applied) for v in found.violations] == [
        ("core.blocked", False),
        ("core.range", False),
    ]


def test_a_surrender_let_stand_does_not_get_the_fallen_up():
    found = audited("Boar,yield", overrides=["Boar.start.hp=0"], apply=True)
    assert found.game.state.characters["Boar"].down


def test_with_no_map_positions_go_unchecked_and_the_rest_does_not():
    rows = ("Ila,move", "Ila,attack,Crow,axe,,6 5 1", "Ila,move", "Ila,move")
    found = audited(*rows, no_map=True)
    assert broken(found) == [(5, "rings.three_actions")]
    assert (3, "core.range") in [(each["line"], each["rule"]) for each in found.unchecked]
    assert found.game.state.characters["Crow"].hp == 2
    assert found.game.state.characters["Ila"].at == (2, 2)


def test_a_psionists_unmapped_move_still_pays():
    rules = rulebook("sands")
    name = next(name for name, sheet in rules.sheets.items() if sheet.source == "psionist")
    found = audited(f"{name},move", scenario="sands", no_map=True)
    assert found.game.state.characters[name].psp == rules.sheets[name].psp + 2


@pytest.mark.parametrize("scenario", ["squares", "sands", "journey", "caravan"])
@pytest.mark.parametrize("lenient", [False, True])
def test_any_rows_can_be_audited_reproduced_and_explained(scenario, lenient):
    rules = load(scenario) if scenario == "caravan" else rulebook(scenario)
    for seed in range(4):
        game = audit(rules, wild_rows(rules, seed), apply=lenient, no_map=seed % 2 == 1).game
        replay = replay_of(game)
        assert replay.state() == game.state
        assert reproduce(Game.resume(replay.header, ()), replay.events) is None
        assert not any(action["today"] for action in explain(replay))
        assert all(0 <= each.hp <= each.max_hp for each in game.state.characters.values())


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("GM,award,pilgrims,majr+the pass", "major"),
        ("GM,grant,Uma,recipie+stew", "recipe"),
        ("GM,wait,,soon", "number of minutes"),
    ],
)
def test_an_unknown_tier_kind_of_grant_or_length_of_time_is_bad_input(row, said):
    with pytest.raises(TurnwrightError, match=f"line 2: .*{said}"):
        audited(row, scenario="journey")


def test_a_tier_is_read_in_any_case_and_its_obstacle_is_kept_as_written():
    state = audited("GM,award,pilgrims,MAJOR+The Pass", scenario="journey").game.state
    assert (state.characters["Uma"].xp, state.obstacles) == (25, ("The Pass",))


@pytest.mark.parametrize(("limit", "most"), [("AUDIT_EVENTS", 100), ("UNDOS_TIMES_EVENTS", 200)])
def test_a_few_rows_cannot_make_a_session_without_bound(monkeypatch, limit, most):
    monkeypatch.setattr(f"engine.limits.{limit}", most)
    rows = (HIT, "GM,undo", HIT, "GM,undo")
    assert broken(audited(*rows)) == []
    with pytest.raises(TurnwrightError, match=r"line 6: .* the limit is 100\."):
        audited(*rows, "Ila,threaten,,,,,,20")


def test_another_games_wait_needs_no_minutes():
    rules = copy(rulebook("squares"))
    wait = Action(name="wait", rule="core.turn", resolve=lambda *_: [])
    rules.actions = {**rules.actions, "wait": wait}
    [row] = read_table_log(sheet("Ila,wait"), "log.csv").rows
    assert to_command(rules, row).action == "wait"
