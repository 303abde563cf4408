"""Small samples of the bundled scenarios. The `balance` benchmark measures them at full size."""

from collections import Counter

import pytest

from engine.scenario.load import bundled_names, load
from events.kinds.table import Declared
from tests.support import play_session


@pytest.fixture(scope="module")
def games():
    """Of the contests. A fight by the book is slow, and one that the party should win."""
    by_the_book = ("aubaine-", "5e-")
    contests = {name: load(name) for name in bundled_names() if not name.startswith(by_the_book)}
    return {
        name: [play_session(rules, 1, index) for index in range(20)]
        for name, rules in contests.items()
    }


def test_greedy_is_never_refused_and_both_sides_win(games):
    for name, played in games.items():
        kinds = {event.kind for game in played for event in game.events}
        assert not kinds & {"refusal", "forfeit"}, name
        assert len({game.state.winner for game in played} - {None}) == 2, name
        assert sum(game.state.rounds for game in played) >= 3 * len(played), name


def test_one_campaign_holds_all_three_games(games):
    kinds = {event.kind for game in games["caravan"] for event in game.events}
    assert {"damage", "recover", "surrender", "rest"} <= kinds


def test_greedy_finds_a_use_for_nearly_every_action(games):
    events = (event for played in games.values() for game in played for event in game.events)
    used = {event.action for event in events if type(event) is Declared}
    assert {
        *("attack", "move", "heal", "skill", "resuscitate", "examine", "surrender", "convince"),
        *("threaten", "luck", "recover", "cast", "sprint", "disengage", "stand"),
        *("rest", "memorise", "spend", "karma"),
    } <= used


@pytest.mark.parametrize(("weak", "strong"), [("red", "blue"), ("blue", "red")])
def test_greedy_beats_random(weak, strong):
    rules = load("rings-mirror", [f"team.{weak}.policy=random"])
    winners = Counter(play_session(rules, 1, index).state.winner for index in range(20))
    assert winners[strong] >= 18


def test_a_day_by_the_book_is_set_beside_its_benchmark(desk):
    played = desk.json("playtest", "aubaine-day", "-n", 1, "--seed", 1, "--workers", 1)
    measured, benchmark = played["campaign"]["rhythm"].values()
    assert (played["forfeits"], played["loops"]) == ([], [])
    assert (measured["fights"], benchmark["fights"]) == (6, "5 or 6")
    assert 1 < measured["energy_spent"] <= measured["energy_available"] <= 2
