"""What greedy keeps from one choice to the next spares it work, and changes no forecast."""

import pytest

from actors.policies.forecasting.rehearsing import rehearsals, shared_settings
from actors.policies.forecasting.rehearsing.archive import Archive
from actors.policies.forecasting.rehearsing.forecast import Forecast
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.stand_ins import trimming
from engine.scenario.load import load
from events.command import Command
from tests.actors.policies.drills import SPLIT, drill, fighter
from tests.actors.policies.seats import view_of
from tests.support import briefly, play_session

RULES = """
ability.lance = { damage = "1 + moved" }
ability.jab = { damage = 1, do = [{ restore = { movement = 1 } }] }
ability.stab = { damage = "1 + allies_beside(target)" }
"""
ROUND, ALLIES = ("Ada", "round", ()), ("Ada", "allies", ())


@pytest.fixture(autouse=True)
def nothing_kept():
    rehearsals._shared.cache_clear()
    yield
    rehearsals._shared.cache_clear()


def at_the_orc(ability):
    game = drill(RULES, SPLIT, fighter("Ada", (2, 2), "lance jab stab"), fighter("Orc", (3, 2)))
    view, command = view_of(game), Command("Ada", "use", ("Orc",), (ability,))
    ahead = view.ask(Forecaster, view)
    return ahead.rehearsals, ahead.pair(command, game.state.characters["Orc"], 1)


def after_walking(scene, squares):
    [(ada, here), orc] = scene.cast
    return scene._replace(cast=((ada.holding("moved", squares), here), orc))


def test_a_forecast_is_worked_out_again_only_for_new_answers_to_what_it_asked():
    worked_out = []

    def work_out(scene, surroundings):
        worked_out.append(scene)
        return Forecast(trials=surroundings(ALLIES) if surroundings(ROUND) > 1 else 0)

    archive, worlds = Archive(work_out, 1), [(1, 5), (1, 6), (2, 5), (2, 6), (2, 5), (1, 7)]
    found = [archive.forecast("one", {ROUND: a, ALLIES: b}.get).trials for a, b in worlds]
    assert (found, worked_out) == ([0, 0, 5, 6, 5, 0], ["one"] * 3)
    for scene in ("other", "one"):
        archive.forecast(scene, {ROUND: 1}.get)
    assert worked_out[3:] == ["other", "one"]


def test_a_mark_that_a_rule_reads_has_its_real_value():
    kept, scene = at_the_orc("lance")
    harms = [kept.forecast(after_walking(scene, squares)).harm_to("Orc") for squares in (0, 3, 1)]
    assert harms == [1000, 4000, 2000]


def test_one_rehearsal_serves_for_any_value_of_a_mark_that_goes_unread(monkeypatch):
    kept, scene = at_the_orc("jab")
    first = kept.forecast(after_walking(scene, 0))
    monkeypatch.delattr(rehearsals.Rehearsals, "_rehearse")
    assert kept.forecast(after_walking(scene, 3)) == first


@pytest.mark.parametrize("order", [("alone", "in company"), ("in company", "alone")])
def test_a_forecast_for_those_who_are_alone_does_not_serve_for_company(order):
    kept, scene = at_the_orc("stab")
    around = {
        "alone": None,
        "in company": lambda question: {"allies_beside()": 2}.get(question[1]),
    }
    harms = {each: kept.forecast(scene, around[each]).harm_to("Orc") for each in order}
    assert harms == {"alone": 1000, "in company": 3000}


def test_a_fight_goes_the_same_way_with_room_to_keep_next_to_nothing(monkeypatch):
    rules = briefly("5e-goblins")
    usual = play_session(rules, 1).events
    rehearsals._shared.cache_clear()
    for name in ("MOST_ASKED", "MOST_PLAYED", "MOST_ON_THE_BOARD", "MOST_SUMS", "MOST_KEPT"):
        monkeypatch.setattr(rehearsals, name, 3)
    monkeypatch.setattr(trimming, "MOST_KEPT", 3)
    assert play_session(rules, 1).events == usual


@pytest.mark.parametrize(
    "change", ["Matriarch.hp=12", "Matriarch.defence=1", "Imp.count=1", "Asha.at=[0, 0]"]
)
def test_a_variant_in_hp_defence_numbers_or_places_uses_the_same_forecasts_to_the_same_end(change):
    brief = "options.core.round_cap=2"
    first, variant = load("rings-boss", [brief]), load("rings-boss", [brief, f"character.{change}"])
    alone = play_session(variant).log().receipt
    for kept in (rehearsals._shared, shared_settings._setting, shared_settings._first_like):
        kept.cache_clear()
    play_session(first)
    assert rehearsals.rehearsals_for(variant) is rehearsals.rehearsals_for(first)
    assert play_session(variant).log().receipt == alone


@pytest.mark.parametrize("change", ["rule.flanking.enabled=false", "options.rings.revivals=1"])
def test_a_variant_in_a_rule_has_forecasts_of_its_own(change):
    first, variant = load("rings-boss"), load("rings-boss", [change])
    assert rehearsals.rehearsals_for(variant) is not rehearsals.rehearsals_for(first)
