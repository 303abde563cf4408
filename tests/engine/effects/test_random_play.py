"""The random-play suite that every ruleset inherits, for games that are written as data."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from actors.workers import Workers
from engine.scenario.load import load
from tests.engine.effects.generated import data_games
from tests.engine.effects.support import rules_with
from tests.engine.games.fifth.arena import arena
from tests.engine.random_play import play_at_random
from tests.running import ROOT, SOAK, batch_of, receipts
from tests.support import rulebook

GAMES = 400 if SOAK else 20


def seeded(examples):
    return settings(
        max_examples=examples,
        deadline=None,
        derandomize=True,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def test_the_boss():
    accepted = play_at_random(load("rings-boss", ["options.core.round_cap=4"]), 8)
    assert accepted.keys() >= {"use", "attack", "set", "undo"}


def test_the_duel():
    rules = load(ROOT / "examples" / "duel" / "duel.toml", ["options.core.round_cap=20"])
    assert play_at_random(rules, 6).keys() >= {"use", "move"}


def test_aubaine():
    accepted = play_at_random(load("aubaine-day", ["options.core.round_cap=2"]), 4)
    assert accepted.keys() >= {"use", "move", "react", "pick", "rest", "karma", "set", "undo"}
    assert play_at_random(rulebook("glade", "options.core.round_cap=8"), 8)["use"]


@pytest.mark.parametrize(
    "cast",
    [
        ["wizard 9", "paladin 6", "adult red dragon", "vampire"],
        ["druid 5", "monk 8", "troll", "gelatinous cube"],
        ["bard 10", "rogue 7", "mage", "giant toad"],
    ],
    ids=" and ".join,
)
def test_fifth_edition(cast):
    spots = {"Ann": [3, 3], "Bo": [3, 5], "Rex": [4, 2], "Tor": [4, 6]}
    sheets = [f"{name}.like={like}" for name, like in zip(spots, cast, strict=True)]
    placed = [f"{name}.at={spot}" for name, spot in spots.items()]
    rules = arena("options.core.round_cap=3", *sheets, *placed)
    assert play_at_random(rules, 2).keys() >= {"use", "move", "end"}


@pytest.mark.soak
@seeded(GAMES)
@given(data_games())
def test_games_that_hypothesis_makes(game):
    assert play_at_random(rules_with(*game), 2)["begin"] == 2


@pytest.fixture(scope="module")
def pools():
    with Workers(1) as one, Workers(2) as two:
        yield one, two


@pytest.mark.soak
@seeded(GAMES // 6)
@given(data_games())
def test_greedy_plays_them_alike_on_one_worker_and_on_two(pools, game):
    """Each worker keeps its forecasts, and has played other sessions before each one."""
    rules, (one, two) = rules_with(*game, "options.core.round_cap = 1"), pools
    together = receipts(one.play([batch_of(rules, range(3))]))
    apart = receipts(two.play([batch_of(rules, range(n, n + 1)) for n in (2, 1, 0)]))
    assert together == apart and len(together) == 3
