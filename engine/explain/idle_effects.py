"""Why an effect of the designer's own did nothing. It left no event, so it is played again."""

from collections.abc import Sequence
from copy import copy

from engine.effects.program import IdleEffect
from engine.effects.resolving.resolver import StackResolver, program_of
from engine.kernel.game import Game
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.reproduce import feed, first_difference
from engine.scenario.bundled_games import comes_with_the_game
from events.event import Event
from events.kinds.disputes import DATA_TABLES
from events.kinds.table import Asked


def idle_effects(before: State, logged: Sequence[Event], blank: Game) -> list[IdleEffect]:
    """`logged` is a command with all that follows it, and `blank` has the dice as they were."""
    asked, state = logged[0], before.copy()
    if not isinstance(asked, Asked) or asked.action == "undo":
        return []
    program = copy(program_of(before))
    program.idle_effects = []
    state.rules = rules = copy(before.rules)
    rules.resolver = StackResolver(program)
    trial = Game(rules, blank.seed, state)
    trial.dice.counters.update(blank.dice.counters)
    feed(trial, asked)
    if first_difference(before.seq, list(logged), trial.events):
        # Today's rules play it otherwise, so their reasons are not the log's.
        return []
    return [each for each in dict.fromkeys(program.idle_effects) if _is_told(rules, each.rule)]


def _is_told(rules: Rulebook, rule: str) -> bool:
    """A bundled game tidies up at every turn, and so does a rule that is `quiet`."""
    table, _, name = rule.partition(".")
    if table not in DATA_TABLES or comes_with_the_game(rules, table, name):
        return False
    return not getattr(getattr(rules.scenario, table).get(name), "quiet", False)
