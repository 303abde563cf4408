import sys
from fractions import Fraction

import pytest

from engine.explain import explain, luck
from engine.words import percent
from events.kinds.combat import Rolled
from tests.tables import BUNDLED, audited, played, replay_of


def test_a_chance_is_never_rounded_to_certainty():
    chances = (0, Fraction(1, 10**6), Fraction(4, 9), 1 - Fraction(1, 10**30), 1)
    assert [*map(percent, chances)] == ["0%", "under 0.1%", "44.4%", "over 99.9%", "100%"]


def test_luck_weighs_the_rolls_that_count():
    rows = ["Ila,attack,Boar,axe,,6 6 6"] * 3 + ["Jon,attack,Boar,axe,,1", "GM,undo"]
    rows += ["Boar,attack,Ila,axe,,1 1 4"]
    replay = replay_of(audited(*rows, overrides=["Boar.hp=50"]).game)
    ila, boar = luck(replay)["characters"]
    assert (ila["total"], ila["expected"], ila["verdict"]) == (9, 4.5, "very lucky")
    assert ila["chance_as_high"] == pytest.approx(1 / 512)
    assert (boar["name"], boar["chance_as_low"], boar["verdict"]) == ("Boar", 0.5, "ordinary")
    assert [each["name"] for each in luck(replay, "Crow")["characters"]] == ["Boar"]


def test_the_curve_for_long_sessions_agrees_with_the_exact_chances(monkeypatch):
    rows = ["Ila,attack,Boar,axe,,6 5 1", "Ila,attack,Boar,axe,,4 1 1", "Ila,end"] * 40
    replay = replay_of(audited(*rows, "Ila,attack,Boar,axe,,6 6 6", overrides=["Boar.hp=999"]).game)
    [exact] = luck(replay)["characters"]
    monkeypatch.setattr(sys.modules[luck.__module__], "_MOST_ADDED_EXACTLY", 0)
    [curve] = luck(replay)["characters"]
    assert curve != exact
    assert curve == pytest.approx(exact, abs=0.001)


@pytest.mark.parametrize("scenario", BUNDLED)
def test_every_roll_and_attempt_of_the_bundled_games_has_its_odds(scenario):
    replay = replay_of(played(scenario))
    rolls = sum(type(event) is Rolled and bool(event.faces) for event in replay.events)
    assert sum(each["rolls"] for each in luck(replay)["characters"]) == rolls > 0
    reasons = [
        why for step in explain(replay) for each in step["outcome"] for why in each["reasons"]
    ]
    assert any("needed" in why for why in reasons)
    assert [why for why in reasons if "not known" in why or "set against" in why] == []


def test_the_odds_follow_the_option_for_what_a_hit_is():
    game = audited("Ila,attack,Boar,axe,,6 5 1", overrides=["options.rings.hit_face=6"]).game
    assert luck(replay_of(game))["characters"][0]["expected"] == 0.5


def test_a_roll_to_move_has_its_chance_without_a_map():
    found = audited("Oru,disengage,,,,1 1", scenario="sands", no_map=True, apply=True)
    reasons = [each["reasons"] for each in explain(replay_of(found.game))[-1]["outcome"]]
    assert ["Oru needed any double, a chance of 16.7%."] in reasons
