"""State that a mechanic declares, or that a 1.0 ruleset keeps in `marks` undeclared."""

import pytest
from attrs import frozen

from actors.memory import Memory
from actors.policies.tactics.facts import Facts
from actors.view import View
from engine.kernel.knowledge import snapshot, witnessed
from engine.scenario.tactics import condition_of
from events.command import Command
from tests.support import Scene, only, scene_with
from turnwright.rules import (
    Attempted,
    Attribute,
    Event,
    Fell,
    Status,
    StatusSet,
    change,
    evolves,
    hurt,
    inflict,
    pay,
    regain,
    stored_as,
)
from turnwright.web.viewer.replay_frames import FrameReader


@stored_as("test.vanish")
@frozen
class Vanished(Event):
    actor: str


@evolves(Vanished)
def _vanish(state, event):
    state.characters[event.actor].at = None


@stored_as("test.curse")
@frozen
class Cursed(Event):
    target: str
    amount: int
    doom: int


@pytest.mark.parametrize(
    ("seen_by", "seen"),
    [("everyone", [4, 4, 4]), ("team", [4, 4, None]), ("gm", [4, None, None])],
)
def test_a_value_and_the_events_that_change_it_show_only_as_declared(seen_by, seen):
    scene = scene_with(attributes=(Attribute("dread", seen_by=seen_by),))
    scene.play("GM,set,Ila,dread=4")
    viewers = ("GM", "Jon", "Boar")
    assert [snapshot(scene.state, v)["characters"]["Ila"]["dread"] for v in viewers] == seen
    for event in scene.game.events[-2:]:
        for viewer, value in zip(viewers, seen, strict=True):
            assert value or "4" not in str(witnessed(scene.state, event, viewer))


def view_of(scene, name):
    return View(scene.state, name, Memory(scene.game, name))


@pytest.mark.parametrize(
    ("seen_by", "seen"), [("everyone", [4, 4]), ("team", [4, None]), ("gm", [None, None])]
)
def test_guesses_and_tactics_know_a_value_only_as_declared(seen_by, seen):
    declared = (
        Attribute("dread", seen_by=seen_by),
        Attribute("doom", seen_by=seen_by, of_table=True),
    )
    scene = scene_with(attributes=declared)
    scene.play("GM,set,Ila,dread=4")
    scene.state.put("doom", 4)
    views = [view_of(scene, name) for name in ("Jon", "Boar")]
    assert [view.guess().characters["Ila"].get("dread") or None for view in views] == seen
    is_dreadful = condition_of("target.dread == 4", scene.game.rules.declared)
    for facts, value in zip(map(Facts, views), seen, strict=True):
        assert is_dreadful(facts.lookup(facts.ranked("Ila")[0])) == bool(value)
        assert facts.view.guess().get("doom") == 4 * (seen_by == "everyone")
        assert facts.lookup(None)("doom") == (4 if seen_by == "everyone" else None)


def test_a_guess_has_none_of_the_tables_undeclared_marks_where_sheets_are_hidden():
    scene = Scene("squares")
    scene.state.marks["traitor"] = "Jon"
    assert view_of(scene, "Ila").guess().marks == {}


def test_a_ruling_keeps_to_the_declared_range():
    scene = scene_with(attributes=(Attribute("mood", least=-3, most=3),))
    scene.play("GM,set,Ila,mood=-5")
    assert scene["Ila"].get("mood") == -3
    scene.play("GM,set,Ila,mood==-1")
    assert scene["Ila"].get("mood") == -1
    assert scene.refusal("GM,set,Ila,mood==-4") == "core.ruling"
    assert scene.refusal("GM,set,Ila,mood=4") == "core.ruling"


def test_an_undeclared_mark_can_be_paid_from_and_is_as_secret_as_the_sheet():
    scene = Scene("squares")
    for event in change(scene["Ila"], "coins", 5, "rule"):
        scene.game.note(event)
    scene.game.note(pay(scene["Ila"], "coins", 2, "rule"))
    assert snapshot(scene.state, "Jon")["characters"]["Ila"]["marks"] == {"coins": 3}
    assert snapshot(scene.state, "Boar")["characters"]["Ila"]["marks"] is None


def test_a_fall_into_any_status_lasts_until_hp_is_regained():
    scene = Scene("squares")
    scene.game.note(Fell(None, "Jon", "unconscious", "rule"))
    scene.game.note(StatusSet(None, "Jon", "slow", None, None, "rule"))
    assert scene["Jon"].down
    scene.play("GM,set,Jon,hp=3")
    assert not scene["Jon"].down


def test_under_revision_1_such_a_fall_lasts_until_the_next_status():
    scene = Scene("squares", "options.core.revision=1")
    scene.game.note(Fell(None, "Jon", "unconscious", "rule"))
    assert scene["Jon"].down
    scene.game.note(StatusSet(None, "Jon", "slow", None, None, "rule"))
    assert not scene["Jon"].down


def test_an_evolver_may_take_someone_off_the_board_with_nothing_to_remember():
    scene = Scene("squares")
    scene.game.note(Vanished("Boar"))
    assert scene.game.submit(Command("Ila", "move", to=(3, 2))) is None


def test_a_rider_on_an_attack_rides_on_its_second_try():
    def sear(state, actor, command, dice, events):
        for attempt in only(Attempted, events):
            if attempt.success:
                events.append(hurt(actor.name, scene[attempt.target], (("sear", 2),), "x"))

    scene = scene_with(riders={"attack": sear})
    scene.play("Ila,attack,Boar,axe,,1 1 1", "Ila,luck,,,,6 1 1")
    assert scene["Boar"].hp == 9 - 2 - 2


def test_rules_that_change_one_number_in_one_command_add_up():
    def drain(state, actor, command, dice, events):
        for _ in range(2):
            events.append(pay(actor, "grit", 2, "x"))
        for _ in range(2):
            events.append(regain(actor, actor, "grit", 2, 3, "x"))

    scene = scene_with(riders={"attack": drain}, attributes=(Attribute("grit", 3, most=3),))
    scene.play("Ila,attack,Boar,axe,,1 1 1")
    changes = [each for each in scene.game.events if getattr(each, "resource", "") == "grit"]
    assert [(each.amount, each.value) for each in changes] == [(2, 1), (1, 0), (2, 2), (1, 3)]


@pytest.mark.parametrize(
    ("seen_by", "seen"),
    [("everyone", [7, 7, 7]), ("team", [7, 7, None]), ("gm", [7, None, None])],
)
def test_a_games_own_event_keeps_an_attribute_as_secret_as_it_is_declared(seen_by, seen):
    state = scene_with(attributes=(Attribute("doom", seen_by=seen_by),)).state
    told = [witnessed(state, Cursed("Ila", 7, 7), viewer) for viewer in ("GM", "Jon", "Boar")]
    assert [each["doom"] for each in told] == [each["amount"] for each in told] == seen


@pytest.mark.parametrize(("actions", "turns_lost"), [(1, 1), (3, 1), (4, 2)])
def test_a_status_that_keeps_someone_down_for_a_while_wears_off(actions, turns_lost):
    scene = scene_with(statuses=(Status("asleep", down=True),))
    scene.game.note(*inflict(scene["Boar"], scene["Jon"], "asleep", actions))
    assert scene["Jon"].down
    while scene.state.active != "Jon" and scene.state.round < 9:
        scene.play(f"{scene.state.active},end")
    assert (scene.state.round, scene["Jon"].statuses) == (1 + turns_lost, {})


def test_someone_down_for_a_while_can_still_fall():
    scene = scene_with(statuses=(Status("asleep", down=True),))
    scene.game.note(*inflict(scene["Boar"], scene["Jon"], "asleep", 1))
    scene.game.note(hurt("Boar", scene["Jon"], (("tusk", 99),), "x"))
    assert [(each.actor, each.target) for each in only(Fell, scene.game.events)] == [
        ("Boar", "Jon")
    ]


def test_the_viewers_frames_keep_a_number_of_the_tables_as_secret_as_it_is_declared():
    game = scene_with(attributes=(Attribute("doom", 77, of_table=True, seen_by="gm"),)).game
    readers = (FrameReader(game.rules, game.events, lambda _, v=v: v) for v in ("GM", "Ila", None))
    assert [reader.read(99).state["doom"] for reader in readers] == [77, None, None]
