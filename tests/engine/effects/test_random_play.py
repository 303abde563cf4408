"""The random-play suite that every ruleset inherits, for games that are written as data."""

import os

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from engine.scenario.load import load
from tests.engine.effects.generated import data_games
from tests.engine.effects.support import rules_with
from tests.engine.random_play import play_at_random
from tests.running import ROOT

GAMES = 400 if os.environ.get("TURNWRIGHT_SOAK") else 20


def test_the_boss():
    accepted = play_at_random(load("rings-boss", ["options.core.round_cap=4"]), 8)
    assert accepted.keys() >= {"use", "attack", "set", "undo"}


def test_the_duel():
    rules = load(ROOT / "examples" / "duel" / "duel.toml", ["options.core.round_cap=20"])
    assert play_at_random(rules, 6).keys() >= {"use", "move"}


@pytest.mark.soak
@settings(
    max_examples=GAMES,
    deadline=None,
    derandomize=True,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(data_games())
def test_games_that_hypothesis_makes(game):
    assert play_at_random(rules_with(*game), 2)["begin"] == 2
