"""Among many foes, greedy rules plans out early. That must change none of its choices."""

import pytest

from engine.planning.situation import Situation
from tests.benchmarks.largest import archers
from tests.support import play_session


@pytest.mark.parametrize(("game", "size"), [("rings", (40, 14)), ("ruins", (120, 30))])
def test_a_crowd_plays_as_if_every_way_had_been_found(game, size, monkeypatch):
    rules = archers(game, size, walls=14, wall_length=5, each_side=10, reach=7)
    is_too_far, verdicts = Situation.is_too_far, []

    def noting(*plan):
        verdicts.append(is_too_far(*plan))
        return verdicts[-1]

    monkeypatch.setattr(Situation, "is_too_far", noting)
    quickly = play_session(rules).events
    assert any(verdicts)
    monkeypatch.setattr("engine.planning.attacks._FEW_FOES", 99)
    assert play_session(rules).events == quickly
