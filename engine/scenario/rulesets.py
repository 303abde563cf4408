"""The ruleset that a scenario is played by: its game, with the scenario's data rules on top."""

from attrs import evolve

from engine.effects.checking import rule_faults, table_faults
from engine.effects.compiling import declaring, has_data_rules, with_data_rules
from engine.effects.language.tables import RuleTables
from engine.effects.own_game import own_game
from engine.kernel.mechanic import Ruleset
from engine.registry import BUNDLED, GAME_FILES, find_ruleset, is_ruleset, with_stages
from engine.scenario.faults import Fault
from engine.scenario.model import Scenario


def game_of(rules: str, tables: RuleTables) -> Ruleset | None:
    """None if no such game is known."""
    if tables.game and tables.game.name:
        game = own_game(tables.game, "book" if tables.game.name in GAME_FILES else "house")
    elif is_ruleset(rules):
        game = find_ruleset(rules)
    else:
        return None
    if tables.game and tables.game.campaign:
        return evolve(_for_campaigns(game, tables), borrows_stages=False)
    return game


def _for_campaigns(game: Ruleset, tables: RuleTables) -> Ruleset:
    return with_stages(game, tables.status if tables.game and tables.game.name else ())


def ruleset_for_sheets(rules: str, tables: RuleTables) -> Ruleset | list[Fault] | None:
    """Enough of it to know the keys that sheets may have."""
    if (game := game_of(rules, tables)) is None:
        return None
    faults = list(table_faults(tables, game))
    if tables.game and tables.game.name and (tables.game.name != rules or rules in BUNDLED):
        why = "must be a name of its own, and the one that `rules` gives"
        faults.append(Fault(("game", "name"), why))
    return faults or (game if tables == RuleTables() else declaring(game, tables))


def ruleset_of(scenario: Scenario) -> tuple[Ruleset, list[Fault]]:
    """For a scenario whose game is known. With faults, it has only what the rules declare."""
    game = game_of(scenario.rules, scenario)
    assert game
    game = _for_campaigns(game, scenario) if scenario.stage else game
    if not has_data_rules(scenario):
        return game, []
    faults = rule_faults(scenario, declared := declaring(game, scenario))
    return declared if faults else with_data_rules(game, scenario), faults
