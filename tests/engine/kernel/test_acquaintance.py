"""Later fights are secret under rules that hide no sheet, too."""

import json

from engine.explain import explain, luck, why
from engine.kernel.acquaintance import met, unmet
from engine.kernel.knowledge import snapshot, witnessed
from tests.support import Scene
from tests.tables import audited, replay_of


def test_someone_is_met_on_coming_on_and_stays_met_after_leaving():
    scene = Scene("journey")
    assert met(scene.state, "Uma") == ["Uma", "Vik"]
    scene.play("GM,fight", "Wolf,yield", "Wolf,end")
    assert scene["Wolf"].at is None
    assert met(scene.state, None) == ["Uma", "Vik", "Wolf"]
    scene.play("GM,set,Bear,at=5 5")
    assert unmet(scene.state, None) == set()


def test_open_sheets_do_not_open_later_fights():
    rows = ("GM,set,Bear,hp=2", "GM,fight", "Uma,attack,Bear,staff", "Uma,end,,,,,Bear.hp=1")
    replay = replay_of(audited(*rows, scenario="journey", overrides=["rules=ruins"]).game)

    def view(viewer):
        events = [witnessed(state, event, viewer) for _, event, state in replay.steps()]
        return json.dumps([events, explain(replay, None, viewer), snapshot(replay.state(), viewer)])

    assert "Bear" in view("GM") and "Bear" not in view("Uma")
    assert snapshot(replay.state(), "Uma")["characters"]["Wolf"]["hp"] == 3


def test_what_is_only_hidden_is_marked_as_hidden():
    replay = replay_of(audited("GM,fight", "Uma,attack,Wolf,staff,,1 1", scenario="journey").game)
    assert (luck(replay, None)["hidden"], luck(replay, "Vik")["hidden"]) == (["Uma"], [])
    history = why(replay, "Wolf.at", "Uma")
    assert (history["known_at_start"], history["value"]) == (False, [2, 1])
