"""What a condition says of a command: its rule, and the ways in which it can give its words."""

import pytest
from attrs import evolve

from engine.kernel.decide import Refusal, broken_rule, check, is_legal
from engine.kernel.game import Game
from engine.kernel.mechanic import Mechanic, condition, named
from engine.kernel.rulebook import Rulebook
from events.command import Command
from tests.running import duel


@pytest.mark.parametrize(
    "words",
    [
        ("No {0} way.",),
        (lambda: "No {0} way.",),
        ("No {} {}.", "{0}", "way"),
        (lambda *facts: f"No {' '.join(facts)}.", "{0}", "way"),
    ],
    ids=["text", "a function", "a template and facts", "a function and facts"],
)
def test_words_are_made_from_their_facts_and_braces_in_those_stay_text(words):
    never = condition()(lambda state, actor, command: ("core.refusal", False, *words))
    usual = duel()
    mechanics = (*usual.ruleset.mechanics, Mechanic(rules=(), guards=((named("end"), never),)))
    state = (
        Game(Rulebook(usual.scenario, evolve(usual.ruleset, mechanics=mechanics)), b"")
        .begin()
        .state
    )
    assert check(state, Command(state.active, "end")) == Refusal("core.refusal", "No {0} way.")
    assert not is_legal(state, Command(state.active, "end"))


def test_the_broken_rule_is_the_one_that_a_refusal_cites():
    state = Game(duel(), b"").begin().state
    me, [other] = state.active, state.characters.keys() - {state.active}
    commands = {
        Command(me, "end"): None,
        Command(other, "end"): "core.turn_order",
        Command(me, "attack", (other,)): "core.ability",
        Command(me, "juggle"): "core.refusal",
    }
    for command, rule in commands.items():
        assert broken_rule(state, command) == getattr(check(state, command), "rule", None) == rule
