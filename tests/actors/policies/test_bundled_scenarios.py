"""Small samples of the bundled scenarios. The `balance` benchmark measures them at full size."""

from collections import Counter
from itertools import islice

import pytest

from engine.kernel.replay import Replay
from engine.scenario.load import bundled_names, load
from events.kinds.table import Declared
from tests.seed_one import playtest_from_seed_1
from tests.support import play_session

SAMPLE = 20


@pytest.fixture
def contests(desk, tmp_path_factory):
    """The first sessions of each. A fight by the book is one that the party should win."""
    found = {}
    for name in bundled_names():
        if not name.startswith(("aubaine-", "5e-")):
            played, store = playtest_from_seed_1(desk, tmp_path_factory, name)
            found[name] = list(islice(store.sessions(played["run"]), SAMPLE))
    return found


def events_in(sessions):
    return (event for session in sessions for event in session.log.events())


def test_greedy_is_never_refused_and_both_sides_win(contests):
    for name, sessions in contests.items():
        assert not {event.kind for event in events_in(sessions)} & {"refusal", "forfeit"}, name
        ends = [Replay(session.log).state() for session in sessions]
        assert len({end.winner for end in ends} - {None}) == 2, name
        assert sum(end.rounds for end in ends) >= 3 * SAMPLE, name


def test_one_campaign_holds_all_three_games(contests):
    kinds = {event.kind for event in events_in(contests["caravan"])}
    assert {"damage", "recover", "surrender", "rest"} <= kinds


def test_greedy_finds_a_use_for_nearly_every_action(contests):
    events = (event for sessions in contests.values() for event in events_in(sessions))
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


def test_a_day_by_the_book_is_set_beside_its_benchmark(desk, tmp_path_factory):
    played, _ = playtest_from_seed_1(desk, tmp_path_factory, "aubaine-day")
    measured, benchmark = played["campaign"]["rhythm"].values()
    assert (played["forfeits"], played["loops"]) == ([], [])
    assert (measured["fights"], benchmark["fights"]) == (6, "5 or 6")
    assert 1 < measured["energy_spent"] <= measured["energy_available"] <= 2
