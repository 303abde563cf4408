"""Nothing that the audit draws by lot accuses or acquits anyone."""

import pytest

from engine.audit import summary
from engine.audit.run import audit
from engine.audit.unknown_spots.guesses import unplaced
from engine.kernel.game import Game
from engine.reproduce import reproduce
from events.command import Details, Result
from events.kinds.combat import Damage, Rolled
from events.kinds.table import Asked, Declared
from tests.running import SOAK
from tests.support import only
from tests.tables import audited, broken, played, replay_of

CROW = "Crow.at=[9, 0, 15, 4]"


def judged(*rows, overrides=(CROW,), **options):
    """Each audit must also come out the same from its log."""
    found = audited(*rows, overrides=overrides, **options)
    game = found.game
    assert reproduce(Game.resume(game.header(), ()), game.events) is None
    return found


def unchecked(found):
    return [(each["line"], each["rule"]) for each in found.unchecked if each["missing"] == "spot"]


def state_of(found, name):
    return found.game.state.characters[name]


@pytest.mark.parametrize("to", ["7 0", "15 7"])
def test_a_first_move_is_unchecked_and_gives_the_spot(to):
    found = judged(f"Crow,move,,,{to}", "Crow,move,,,0 9")
    assert (unchecked(found), broken(found)) == ([(2, "rings.speed")], [(3, "rings.speed")])
    assert unplaced(found.game.state) == {}


@pytest.mark.parametrize("row", ["Crow,attack,Ila,dart,,6 1", "Ila,attack,Crow,dart,,6"])
def test_range_to_or_from_a_drawn_spot_is_unchecked(row):
    found = judged(row)
    assert (unchecked(found), broken(found)) == ([(2, "core.range")], [])


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        ("Crow,move,,,6 6", "core.blocked"),
        ("Crow,move,,,2 2", "core.blocked"),
        ("Crow,attack,Ila,dart,,6 1 1", "core.dice_count"),
        ("Ila,move,,,8 2", "rings.speed"),
        ("Ila,move,,,12 2", "rings.speed"),
        ("Jon,attack,Crow,dart,,6 1,damage=9", "rings.attack"),
    ],
)
def test_what_no_spot_could_excuse_is_still_a_violation(row, rule):
    assert broken(judged(row)) == [(2, rule)]


def test_a_row_far_from_the_unplaced_is_checked_in_full():
    assert judged("Ila,move,,,1 1", "Boar,move,,,4 4").unchecked == []


@pytest.mark.parametrize("placing", ["GM,set,Crow,at=11 2", "Crow,end,,,,,at=11 2"])
def test_the_table_can_give_the_spot(placing):
    found = judged(placing, "Ila,attack,Crow,dart,,6")
    assert (found.unchecked, broken(found)) == ([], [(3, "core.range")])


def test_an_undo_takes_the_spot_back():
    assert list(unplaced(judged("Crow,move,,,9 9", "GM,undo").game.state)) == ["Crow"]


def test_a_drawn_spot_is_in_nobodys_way():
    near = ["Crow.at=[3, 0, 4, 1]"]
    x, y = state_of(judged(overrides=near), "Crow").at
    found = judged(f"Ila,move,,,{x} {y}", overrides=near)
    assert (broken(found), unchecked(found)[0]) == ([], (2, "core.blocked"))
    assert broken(judged(f"GM,set,Ila,at={x} {y}", overrides=near)) == []


def test_a_way_that_the_unplaced_may_bar_is_unchecked():
    corridor = [
        "board.walls=[[5, 0, 5, 1], [5, 3, 5, 9]]",
        "Crow.at=[5, 2, 7, 2]",
        "Boar.at=[9, 9]",
    ]
    found = judged("Ila,move,,,4 2", "Ila,move,,,8 2", overrides=corridor)
    assert (unchecked(found), broken(found)) == ([(3, "rings.speed")], [])


def test_copies_that_share_a_spot_are_all_unplaced():
    found = judged(overrides=["Crow.count=2"])
    assert sorted(unplaced(found.game.state)) == ["Crow 1", "Crow 2"]
    assert unplaced(judged(overrides=["Crow.at=[9, 9, 9, 9]"]).game.state) == {}


def test_someone_who_rises_under_another_is_unplaced():
    found = judged("GM,set,Jon,hp=0", "Ila,move,,,2 3", "GM,set,Jon,hp=3", overrides=())
    assert list(unplaced(found.game.state)) == ["Jon"]


def test_each_fight_of_a_campaign_draws_anew():
    areas = {"scenario": "journey", "overrides": ["Uma.at=[0, 3, 1, 4]", "Bear.at=[8, 0, 9, 5]"]}
    rows = ["GM,set,Uma,at=0 0", "GM,fight", "GM,set,Wolf,hp=0", "Uma,end", "GM,fight"]
    assert unplaced(judged(*rows[:2], **areas).game.state) == {}
    assert sorted(unplaced(judged(*rows, **areas).game.state)) == ["Bear", "Uma"]


PIT = (CROW, "board.hazard.embers.area=[12, 0, 12, 9]")


def test_a_hazard_that_may_have_been_crossed_is_left_to_the_table():
    found = judged("Crow,move,,,11 2", overrides=PIT)
    assert (2, "core.lingering") in unchecked(found)
    assert state_of(found, "Crow").hp == 5
    for result in ("damage=3", "hp=2", "hp=-3"):
        found = judged(f"Crow,move,,,11 2,,{result}", overrides=PIT)
        assert (broken(found), state_of(found, "Crow").hp) == ([], 2)


def test_a_hazard_that_is_stopped_on_hurts_from_anywhere():
    found = judged("Crow,move,,,12 2", overrides=PIT)
    assert (unchecked(found), state_of(found, "Crow").hp) == ([(2, "rings.speed")], 2)


def test_hp_in_doubt_is_taken_from_the_table_once():
    shot = "Jon,attack,Crow,dart,,1 1"
    found = judged("Crow,move,,,10 2", f"{shot},hp=2", f"{shot},hp=1", overrides=PIT)
    assert (broken(found), state_of(found, "Crow").hp) == ([(4, "rings.attack")], 2)


@pytest.mark.parametrize(
    ("area", "hp", "doubted"),
    [("[1, 1, 3, 1]", 9, False), ("[3, 1, 12, 1]", 10, True), ("[9, 1, 12, 1]", 10, False)],
)
def test_an_aura_hurts_only_if_it_would_from_any_spot(area, hp, doubted):
    found = judged("Ila,end", overrides=[f"Crow.at={area}", "Crow.aura={range=1, damage=1}"])
    assert state_of(found, "Ila").hp == hp
    assert ((2, "core.lingering") in unchecked(found)) == doubted
    assert any("aura may have hurt Ila" in note for note in summary.notes(found)) == doubted


@pytest.mark.parametrize(("dice", "lines"), [("6 6", []), ("6", []), ("6 6 6", [3])])
def test_a_threat_that_may_have_carried_allows_either_pool(dice, lines):
    found = judged("Ila,threaten", f"Crow,attack,Jon,dart,,{dice}")
    assert (2, "rings.threaten") in unchecked(found)
    assert [line for line, _ in broken(found)] == lines


def test_a_move_with_no_map_leaves_no_spot_for_an_aura_to_go_by():
    aura = ["Boar.aura={range=1, damage=1}"]
    found = judged("Ila,move", "Boar,end", "Ila,end", overrides=aura, no_map=True)
    assert [each.target for each in only(Damage, found.game.events)].count("Ila") == 1


def test_equals_go_as_in_the_first_round_that_has_both():
    rows = ("Ila,end,,,,,,1", "Jon,end,,,,,,2", "Jon,end,,,,,,3", "Ila,end,,,,,,3")
    assert broken(judged(*rows, overrides=["Jon.initiative=4"])) == []


def test_a_tie_that_no_row_settles_is_said_to_be_a_guess():
    found = judged("Ila,end", overrides=["Crow.initiative=2"])
    [note] = summary.notes(found)
    assert all(word in note for word in ("Boar", "Crow", "turn order is a guess"))


def test_the_verdict_acquits_only_what_was_checked():
    assert summary.verdict(judged(), 0) == "no rows, so nothing was checked."
    assert summary.verdict(judged("Ila,end"), 1) == "1 row, no violations."
    assert summary.verdict(judged("Crow,move,,,9 9"), 1) == (
        "1 row, no violations in what could be checked. 1 row not checked in full."
    )


def test_the_first_revision_takes_drawn_spots_for_real():
    found = judged("Crow,move,,,0 9", overrides=[CROW, "options.core.revision=1"])
    assert (found.unchecked, broken(found)) == ([], [(2, "rings.speed")])


def written_down(game):
    """A played session as a careful table would record it, with no word of where anyone began."""
    rows, steps = [], [(event, state.copy()) for _, event, state in replay_of(game).steps()]
    asked = [seq for seq, (event, _) in enumerate(steps) if isinstance(event, Asked)]
    for seq, stop in zip(asked[1:], [*asked[2:], len(steps)], strict=True):
        (event, state), after = steps[seq], steps[stop][1] if stop < len(steps) else game.state
        if type(event) is Declared:
            details = Details(
                dice=tuple(e.faces for e, _ in steps[seq:stop] if type(e) is Rolled),
                round=state.round,
                line=len(rows) + 2,
                result=tuple(Result(n, "hp", each.hp) for n, each in after.characters.items()),
            )
            rows.append(event.command._replace(details=details))
    return rows


@pytest.mark.soak
@pytest.mark.parametrize("policy", ["greedy", "random"])
@pytest.mark.parametrize("scenario", ["rings-ambush", "ruins-oasis"])
def test_a_legal_game_from_other_starting_spots_is_never_accused(scenario, policy):
    for index in range(40 if SOAK else 1):
        game = played(scenario, policy, index)
        found = audit(game.rules, written_down(game)[: None if SOAK else 60])
        assert found.violations == [], index
        assert found.unchecked
