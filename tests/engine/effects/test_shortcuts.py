"""What the resolver remembers or skips changes no event."""

import pytest

from engine.kernel.game import Game
from events.command import Command
from events.kinds.effects import Offered, Triggered
from events.kinds.table import Declared
from tests.engine.effects.support import D20, Yard, rules_with
from tests.support import command, only, play_session


def test_what_actors_play_on_the_state_itself_is_what_a_copy_gives():
    parry = {"on": "about to be hit", "reaction": True, "do": [{"add": 2, "to": "defence"}]}
    rules = rules_with(D20, {"rule": {"parry": parry}, "options": {"core": {"round_cap": 2}}})
    played = play_session(rules)
    assert only(Offered, played.events)
    decided = Game(rules, played.seed)
    for declared in only(Declared, played.events):
        assert decided.submit(declared.command) is None
    assert decided.events == played.events
    assert decided.state == played.state


def test_a_command_that_is_refused_or_has_typed_dice_is_not_played_on_the_state():
    game = Yard(D20).game
    before, name = game.state.copy(), game.state.active
    assert game.decide_to_play(Command(name, "end")) is None
    assert game.decide_to_play(Command(name, "use", ("Nobody",), ("sword",))).rule
    assert game.decide_to_play(command(f"{name},use,Rex,sword,,20")).rule == "core.dice_count"
    assert game.state == before


@pytest.mark.parametrize(("attack", "heard"), [("might", [0, 0]), ("might or grace", [0, 1])])
def test_an_attack_that_can_be_made_in_two_ways_is_looked_at_each_time(attack, heard):
    deft = {"on": "attack roll", "when": '"grace" in roll.scores', "do": [{"add": 1}]}
    scene = Yard(
        D20,
        {"ability": {"sword": {"attack": attack}}, "rule": {"deft": deft}},
        {"status": {"weak": {"do": [{"set": -5, "to": "might"}]}}},
        "Ann.stats = { might = 3, grace = 1 }",
    )
    strong = scene.play("Ann,use,Rex,sword,,1")
    weak = scene.play("GM,set,Ann,weak=true", "Ann,use,Rex,sword,,1")
    assert [len(only(Triggered, events)) for events in (strong, weak)] == heard
