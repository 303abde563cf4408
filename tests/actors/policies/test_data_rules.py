"""What holds of the built-in policies in any game with data rules."""

import pytest

from actors.policies.forecasting import rehearsals
from engine.scenario.load import load
from events.kinds.table import Declared, Forfeited
from tests.support import play_session
from turnwright.operations.playtest import with_policies

PLAIN = ("rings-mirror", "rings-ambush", "ruins-oasis", "caravan")
IDLE_RULES = [
    'rule.omen = { on = "attack roll", when = "round > 900", do = [{ add = 3 }] }',
    'rule.dirge = { on = "down", whose = "ally", when = "allies > 90", do = [{ heal = 1 }] }',
    'rule.snare = { on = "leaves reach", when = "me.hp > 900", do = [{ damage = 1 }] }',
]


def commands(game):
    assert not [event for event in game.events if type(event) is Forfeited]
    return [event.command for event in game.events if type(event) is Declared]


def overrides(line):
    key, value = line.split(" = ", 1)
    return [f"{key}={value}"]


@pytest.mark.parametrize("rule", IDLE_RULES)
@pytest.mark.parametrize("scenario", PLAIN)
def test_a_rule_that_never_matters_changes_no_choice(scenario, rule):
    plain, ruled = load(scenario), load(scenario, overrides(rule))
    assert ruled.resolver and not plain.resolver
    for index in range(2):
        assert commands(play_session(ruled, 7, index)) == commands(play_session(plain, 7, index))


def test_no_choice_depends_on_what_was_rehearsed_before():
    rules = load("rings-boss")
    warm = [commands(play_session(rules, 3, index)) for index in range(3)]
    rehearsals._shared.cache_clear()
    assert commands(play_session(rules, 3, 2)) == warm[2]


@pytest.mark.parametrize("scenario", [*PLAIN, "rings-boss"])
def test_a_novice_plays_any_game_to_its_end(scenario):
    rules = load(scenario)
    rules = with_policies(rules, [f"{team}=novice" for team in rules.scenario.team])
    game = play_session(rules, 1, 0)
    assert commands(game) and game.state.winner
