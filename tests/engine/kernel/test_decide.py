"""The ways in which a condition can give its words."""

import pytest
from attrs import evolve

from engine.kernel.decide import Refusal, check, is_legal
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
