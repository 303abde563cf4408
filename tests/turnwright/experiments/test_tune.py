import pytest

from analytics.comparisons.tuning import outcome_of
from analytics.statistics.rates import wilson
from turnwright.operations import playtest


def test_with_no_count_only_values_near_the_target_are_played_in_full(desk, monkeypatch):
    monkeypatch.setattr(playtest, "USUAL_SESSIONS", 100)
    words = "tune", "duel.toml", "--vary", "character.Ash.hp=1..12", "--seed", 3, "--workers", 1
    found = desk.json(*words)
    tuning = found["tuning"]
    played = {point["value"]: point["sessions"] for point in tuning["curve"]}
    assert played[1] == played[12] == found["baseline"]["sessions"] == 50
    assert played[tuning["value"]] == tuning["confirmation"]["sessions"] == 100
    assert "only guided the search" in desk.run("comparison")[0]

    in_full = desk.json(*words, "-n", 100)
    assert {point["sessions"] for point in in_full["tuning"]["curve"]} == {100}
    assert in_full["tuning"]["value"] == tuning["value"]
    assert in_full["reused"] >= 100 + 100 + 3 * 50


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


def rate(wins, sessions):
    found = wilson(wins, sessions)
    return {"rate": found.mean, "low": found.low, "high": found.high}


@pytest.mark.parametrize(
    ("sessions", "tried", "fresh", "outcome"),
    [
        (10, [3, 6], 7, "too_few"),
        # Every value fell short, but by no more than chance.
        (10, [3, 4], 2, "too_few"),
        (1000, [300, 590], 540, "missed"),
        (10, [0, 1], 1, "out_of_reach"),
        (10, [0, 10], 10, "between"),
        (80, [20, 45], 40, "met"),
    ],
)
def test_an_outcome_takes_enough_sessions_to_show_it(sessions, tried, fresh, outcome):
    curve = [rate(wins, sessions) | {"value": value} for value, wins in enumerate(tried)]
    assert outcome_of(curve, 1, rate(fresh, sessions), 0.6, is_whole=True)[0] == outcome


def test_a_value_found_by_the_search_is_the_run_that_playtest_would_store(ask):
    vary = "options.core.round_cap"
    variants = ask("tune", "--vary", f"{vary}=1..41", "--target", 0.2, sessions=6)["variants"]
    last = variants[-1]
    assert len(variants) > 5
    assert last["digest"] == ask("playtest", "--set", last["label"], sessions=6)["digest"]
