"""The guessed world behind a bot's view. A built-in policy's may point to secrets; this may not."""

from attrs import evolve

from actors.view import View
from engine.effects.compiling import with_data_rules
from engine.effects.language.tables import Game
from engine.effects.vocabulary import score_names
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.registry import with_stages
from engine.scenario.rulesets import game_of
from engine.scenario.tactics import sheet_numbers


def sealed_world(view: View) -> State:
    world = view.guess()
    if world.rules.resolver:
        world.offer = view.question()
        world.rules = _compiled_anew(world.rules, view.ask(lambda state, me: state.rules))
    return world


def _compiled_anew(guessed: Rulebook, real: Rulebook) -> Rulebook:
    """Compiled data rules hold the scenario that they were made from, with every sheet."""
    # A known rule may name a stat or a skill that only a hidden sheet has.
    scores = (*score_names(real.scenario), *sheet_numbers(real))
    scenario = evolve(guessed.scenario, game=evolve(real.scenario.game or Game(), scores=scores))
    game = game_of(scenario.rules, scenario)
    assert game
    rules = Rulebook(
        scenario, with_data_rules(with_stages(game) if real.stages else game, scenario)
    )
    rules.board = guessed.board
    return rules
