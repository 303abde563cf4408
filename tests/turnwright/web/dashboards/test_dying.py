"""Results, findings and charts for a game in which nobody is out at 0 HP."""

import pytest

from engine.kernel.replay import outcome_of
from events.store import Store
from tests.engine.games.aubaine.combat.glade import Glade
from tests.turnwright.web.dashboards.stock import answer, charts_of, client_of
from turnwright.operations.results import results
from turnwright.web.dashboards.links import ServiceLinks

FELLED = "Orc,use,Ada,strike,,9 9 / 4"
FOES_DIE = "GM,set,Orc+Pox,dead=true"


def stored(store, scene):
    session = store.add_session("audit", "glade", scene.game.log(), outcome_of(scene.state))
    return session.partition("-")[0]


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def twice_felled():
    """First aid fails once and works once. The second time, Ada dies."""
    scene = Glade("Ada.start.hp = 2")
    scene.play(FELLED, "Ben,use,Ada,first-aid,,2 3", "Pox,end", "Ben,use,Ada,first-aid,,9 9")
    scene.play("Orc,use,Ada,strike,,9 9 9 / 4", "Ada,end", "Ada,end", "Ada,end")
    assert "dead" in scene["Ada"].statuses
    return scene


def test_each_drop_is_one_fall_and_the_death_that_follows_is_none(store):
    found = results(store, stored(store, twice_felled()))["characters"]
    assert found["Ada"]["falls"] == found["Orc"]["knock_outs"] == 2


def test_harm_to_oneself_is_nobodys_doing(store):
    scene = Glade('ability.slip.do = [{ damage = 99, on = "me" }]', 'Ada.abilities = ["slip"]')
    scene.play("Ada,use,,slip")
    found = results(store, run := stored(store, scene))
    keys = "damage_dealt", "knock_outs", "damage_taken", "falls"
    assert [found["characters"]["Ada"][key] for key in keys] == [0, 0, 30, 1]
    assert [found["hazards"][key] for key in keys[:2]] == [30, 1]
    with client_of(store) as client:
        [row] = charts_of(client, run, "damage")["dealt"]["rows"]
        assert (row["character"], row["total"]) == ("(hazards and effects)", 30)
        assert times_behind(client, row) == [1]


def times_behind(client, row):
    items = answer(client, f"/api{ServiceLinks('', '').behind(row['behind'])}")["items"]
    return [each["times"] for each in items]


def test_the_charts_have_the_games_rules_and_failed_first_aid(store):
    run = stored(store, twice_felled())
    with client_of(store) as client:
        rows = charts_of(client, run, "rules")["triggers"]["rows"]
        assert {row["rule"]: row["times"] for row in rows}["rule.agonie"] == 2
        [row] = charts_of(client, run, "recovery")["tries"]["rows"]
        assert (row["tries"], row["success"], times_behind(client, row)) == (2, 0.5, [2])


@pytest.mark.parametrize("is_raised", [False, True])
def test_a_win_with_a_death_is_a_finding(store, is_raised):
    scene = twice_felled()
    scene.play(*["GM,set,Ada,dead=false"] * is_raised, FOES_DIE)
    scene.play(f"{scene.state.active},end")
    assert scene.state.winner == "party"
    found = results(store, stored(store, scene))["findings"]
    titles = [each["title"] for each in found if each["kind"] == "deaths"]
    assert titles == ["100% of the players' wins cost a life"] * (not is_raised)
