"""Trials that go on from the first one's first roll are those that start from the beginning."""

import pytest

from actors.policies.forecasting.rehearsing.even_dice import EvenDice
from actors.policies.forecasting.rehearsing.trials import play, trials
from engine.kernel.game import Game
from engine.scenario.load import load
from events.command import Command
from events.kinds.effects import LoopStopped, Offered
from tests.actors.policies.drills import drill, fighter
from tests.support import only

RULES = """
ability.blast = { area = { radius = 2 }, range = 8, save = "1d20 >= 11", damage = "2d6" }
ability.hex = { do = [{ apply = "slow" }, { choose.nip = [{ damage = "1d8" }], choose.wait = [] }] }
ability.poke = { do = [{ damage = 1 }, { damage = "1d6" }] }
trait.wary = { on = "attacked", do = [{ add = -2 }] }
trait.spite = { on = "targeted", reaction = true, do = [{ damage = "1d4", on = "attacker" }] }
trait.echo = { on = "damaged", when = "damage > 1", do = [{ heal = 2 }, { damage = 2, on = "me" }] }
"""


def both_ways(state, command):
    """Gives the events of each trial."""
    dice, expected = EvenDice(command.actor, 20, 4), []
    for _ in dice.trials():
        events = play(after := state.copy(), command, dice)
        expected.append((after, events, dice.closed(events)))
    before = state.copy()
    assert list(trials(state, command, dice)) == expected
    assert len(expected) > 1 and state == before
    return [events for _, events, _ in expected]


@pytest.mark.parametrize(
    ("ability", "trait", "shows"),
    [
        ("sword", "wary", None),
        ("blast", "wary", None),
        ("sword", "spite", Offered),
        ("hex", "wary", Offered),
        ("poke", "echo", LoopStopped),
    ],
)
def test_in_a_game_that_is_all_data(ability, trait, shows):
    game = drill(
        RULES,
        fighter("Ada", (2, 2), ability),
        fighter("Orc", (3, 2), more=f'traits = ["{trait}"]'),
        fighter("Gob", (4, 2)),
    )
    played = both_ways(game.state, Command("Ada", "use", ("Orc",), (ability,)))
    assert shows is None or any(only(shows, events) for events in played)


def test_on_top_of_a_game_in_python():
    rules = load("rings-mirror", ['rule.keen={ on = "attack roll", do = [{ add = 1 }] }'])
    state = Game(rules, b"trials").begin().state
    me = state.characters[state.active]
    weapon = next(name for name in me.usable if rules.abilities[name].kind == "attack")
    both_ways(state, Command(me.name, "attack", (state.opponents(me)[0].name,), (weapon,)))
