"""Other options are held against the whole record, wherever the user pointed."""

import pytest

from events.errors import TurnwrightError
from tests.support import play_session, rulebook
from tests.tables import audited, stored
from tests.turnwright.disputes.fights import HIT, MISS, table, words
from turnwright.operations.verify import verify
from turnwright.operations.whatif import whatif

FRENCH = ["options.ruins.text=fr"]
SIXES = ["options.rings.hit_face=6"]
RECOVER = "Quill,recover,,mp,,3 3 1"
FELL = "Ila,attack,Boar,axe,,5 5 5"


def sands(store, *rows, overrides=()):
    overrides = ("Quill.start.mp=0", *overrides)
    return stored(store, audited(*rows, scenario="sands", overrides=overrides).game)


def is_refused(result, rule):
    return any(f"Refused under {rule}" in line for line in words(result["branch"]))


def test_the_lines_part_before_the_named_row_if_that_is_where_they_differ(store):
    result = whatif(store, sands(store, RECOVER, RECOVER), line=3, overrides=FRENCH)
    assert result["line"] == 2 and "is at line 2, before line 3" in result["notes"][0]
    assert is_refused(result, "ruins.scarcity")
    assert verify(store)["faults"] == []


def test_an_option_that_matters_only_in_later_turns_is_held_against_them(store):
    rows = ("Oru,move,,,6 6", RECOVER, "Rask,move,,,6 35", "Oru,move,,,7 7", RECOVER)
    result = whatif(store, sands(store, *rows), line=2, overrides=FRENCH)
    assert result["line"] == 3 and "is at line 3, after line 2" in result["notes"][0]
    assert "as far as line 6, which only one of them allows" in result["notes"][1]
    assert is_refused(result, "ruins.scarcity")


def test_an_option_that_changes_the_very_first_turn_keeps_the_tables_dice(store):
    session = table(store, MISS, MISS, FELL)
    result = whatif(store, session, line=4, overrides=["options.rings.actions=2"], count=30)
    assert result["seq"] == 0 and is_refused(result, "rings.three_actions")
    assert result["mattered"] and result["chances"]["teams"]["wardens"]["unchanged"] == 1
    assert verify(store)["faults"] == []


def test_a_result_that_the_table_wrote_down_does_not_outweigh_the_option(store):
    session = table(store, f"{FELL},damage=4", apply=True)
    result = whatif(store, session, line=2, overrides=SIXES, count=3)
    assert result["chances"]["count"] == 3 and "The attack misses Boar." in words(result["branch"])


def test_a_later_ruling_does_not_wipe_out_the_difference(store):
    session = table(store, HIT, "GM,set,Boar,hp=1", overrides=["Boar.hp=9"])
    result = whatif(store, session, line=2, overrides=SIXES)
    assert "up to line 3, which sets a value outright" in result["notes"][1]


def test_an_option_that_leaves_the_real_result_standing_is_not_blamed(store):
    session = table(store, "Ila,attack,Boar,axe,,5 1 1", "Ila,attack,Boar,axe,,6 6 6")
    result = whatif(store, session, line=2, overrides=SIXES, count=500)
    assert (result["mattered"], result["chances"]["count"]) == (False, 0)
    assert "team wardens wins either way" in result["verdict"]


def test_a_row_that_was_taken_back_convicts_nobody(store):
    session = table(store, "Ila,threaten", "GM,undo", FELL)
    result = whatif(store, session, line=2, overrides=["options.core.disabled=['threaten']"])
    assert result["mattered"] is False
    assert verify(store)["faults"] == []


def test_an_option_that_only_allows_more_is_not_acquitted_by_the_rows(store):
    session = table(store, MISS, MISS, MISS, "Boar,attack,Ila,axe,,6 6 6")
    result = whatif(store, session, line=2, overrides=["options.rings.actions=6"], count=40)
    assert "offers a choice that the record did not" in result["notes"][1]
    assert result["mattered"]


def test_rows_without_dice_cannot_acquit(store):
    result = whatif(store, table(store, "Ila,attack,Boar,axe,,,damage=4"), line=2, overrides=SIXES)
    assert result["mattered"] is None and "The record cannot tell" in result["verdict"]


def test_an_option_set_to_what_it_already_follows_is_no_change(store):
    same = ["options.ruins.scarcity=double_six"]
    assert whatif(store, sands(store, RECOVER), line=2, overrides=same)["change"] == "nothing"


def test_with_another_action_the_past_is_judged_too(store):
    session = sands(store, RECOVER, "Quill,move,,,6 25")
    with pytest.raises(TurnwrightError, match=r"ruins\.scarcity"):
        whatif(store, session, line=3, command="recover,,mp", overrides=FRENCH)
    session = sands(store, RECOVER, RECOVER, "Quill,move,,,6 25")
    with pytest.raises(TurnwrightError, match="never comes to that action"):
        whatif(store, session, line=4, command="end", overrides=FRENCH)


def test_a_simulated_session_parts_at_its_first_altered_roll(store):
    game = play_session(rulebook("squares"))
    session = stored(store, game)
    rolls = [(s, e) for s, e in enumerate(game.events) if e.kind == "roll"]
    first = next(seq for seq, roll in rolls if {4, 5} & set(roll.faces))
    result = whatif(store, session, turn=game.state.turn, overrides=SIXES)
    assert result["seq"] == max(s for s in range(first) if game.events[s].kind == "command")
    assert verify(store)["faults"] == []


def test_an_option_that_never_comes_up_in_a_simulated_session_changes_no_event(store):
    session = stored(store, play_session(rulebook("squares")))
    result = whatif(store, session, turn=1, overrides=["options.core.burning_damage=9"], count=9)
    assert (result["same"], result["mattered"], result["chances"]["count"]) == (True, False, 0)


def test_an_option_is_not_blamed_for_what_other_policies_choose(store):
    session = stored(store, play_session(rulebook("squares")))
    idle = ["options.core.burning_damage=9"]
    notes = whatif(store, session, turn=1, overrides=idle, policies=["wardens=random"])["notes"]
    assert "no event of the record differs" in notes[0] and "do not choose as the" in notes[1]
