from decimal import Decimal

import pytest

from analytics.comparisons import nearest
from turnwright.operations.tune import search
from turnwright.operations.variants import Span


@pytest.mark.parametrize("rate_at", [lambda value: value / 1000, lambda value: 1 - value / 1000])
@pytest.mark.parametrize("target", [0, 0.123, 0.5, 0.999, 1])
def test_the_search_halves_its_way_to_a_rising_or_a_falling_rate(rate_at, target):
    rates = search(Span(Decimal(0), Decimal(1), 1001), target, rate_at)
    assert rates[nearest(rates, target)] == pytest.approx(target)
    assert len(rates) <= 13


def test_a_target_is_met_on_fresh_dice(desk, ask):
    found = ask("tune", "--vary", "character.Ash.hp", "--target", 0.7, sessions=80)
    tuning, fresh = found["tuning"], found["tuning"]["confirmation"]
    assert (tuning["outcome"], tuning["monotonic"]) == ("met", True)
    assert tuning["value"] > 6
    assert fresh["teams"]["red"]["low"] <= 0.7 <= fresh["teams"]["red"]["high"]
    seeds = "SELECT count(DISTINCT seed) AS seeds FROM sessions"
    assert desk.json("sql", seeds) == [{"seeds": 160}]
    assert fresh["run"] not in [variant["run"] for variant in found["variants"]]
    assert desk.json("comparison", fresh["run"]) == found
    assert "is met" in desk.run("comparison")[0]


def test_a_target_out_of_reach_is_said_to_be(ask):
    tuning = ask("tune", "--vary", "character.Ash.hp=1..4", "--target", 0.95)["tuning"]
    assert (tuning["outcome"], tuning["value"]) == ("out_of_reach", 4)
    assert "out of reach" in tuning["verdict"]


def test_a_target_between_two_values_is_said_to_be(ask):
    sure_kill = ("--set", "ability.sword.damage=20", "--set", "character.Birch.initiative=1")
    found = ask("tune", "--vary", "character.Ash.initiative=0..2:2", *sure_kill)
    assert found["tuning"]["outcome"] == "between"


def test_a_rate_that_turns_back_is_reported(ask):
    # Ash fights only while their HP lies within a band, so more of it first helps and then hurts.
    lines = '[{action = "attack", target = "nearest", when = "me.max_hp < 15"}, {action = "end"}]'
    fussy = ("--set", f"team.red.tactics={lines}", "--policy", "red=tactics")
    tuning = ask("tune", "--vary", "character.Ash.hp=1..21", *fussy)["tuning"]
    assert tuning["monotonic"] is False
    assert "rises and falls" in tuning["verdict"]
