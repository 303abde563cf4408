"""Initiative ties follow the table's log."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, takewhile

from engine.audit.data_rules.answers import is_answer
from engine.kernel.rulebook import Rulebook
from events.command import GM, Command


def starts_fight(command: Command) -> bool:
    return command.actor == GM and command.action == "fight"


def rolls_initiative(rules: Rulebook, name: str) -> bool:
    """The table has rolled it, and only the order of its rows shows what came of that."""
    game = rules.scenario.game
    return bool(game and game.initiative is not None and not rules.sheets[name].initiative)


def tie_order(rules: Rulebook, commands: Sequence[Command]) -> tuple[str, ...]:
    """For the fight whose rows come first in `commands`.

    The earliest round in which two equals both act settles their order. Where the rows give no
    rounds, whoever appears first goes first.
    """
    rounds: dict[int, dict[str, None]] = {}
    number = 1
    for command in takewhile(lambda row: not (rules.stages and starts_fight(row)), commands):
        number = (command.details and command.details.round) or number
        if command.actor != GM and not is_answer(rules, command):
            rounds.setdefault(number, {})[command.actor] = None

    # For each character, the equals who are known to go before them.
    after: dict[str, set[str]] = {name: set() for n in sorted(rounds) for name in rounds[n]}
    for names in dict.fromkeys(tuple(rounds[number]) for number in sorted(rounds)):
        for first, second in combinations(names, 2):
            equal = rules.sheets[first].initiative == rules.sheets[second].initiative
            equal |= rolls_initiative(rules, first) or rolls_initiative(rules, second)
            if equal and second not in after[first] and first not in after[second]:
                for name, earlier in after.items():
                    if name == second or second in earlier:
                        earlier |= after[first] | {first}
    return tuple(sorted(after, key=lambda name: len(after[name])))


def unsettled(rules: Rulebook, order: Sequence[str], shown: Collection[str]) -> list[str]:
    """Those in a fight's `order` who share an initiative and have no row to place them."""
    equals = Counter(rules.sheets[name].initiative for name in order)
    silent = (name for name in order if name not in shown)
    return [
        n for n in silent if equals[rules.sheets[n].initiative] > 1 or rolls_initiative(rules, n)
    ]
