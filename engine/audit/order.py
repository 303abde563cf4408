"""Initiative ties follow the table's log."""

from collections.abc import Sequence
from itertools import takewhile

from engine.rulebook import Rulebook
from events.command import GM, Command


def starts_fight(command: Command) -> bool:
    return command.actor == GM and command.action == "fight"


def tie_order(rules: Rulebook, commands: Sequence[Command]) -> tuple[str, ...]:
    """For the fight whose rows come first in `commands`.

    The earliest round in which two equals both act settles their order. Where the rows give no
    rounds, whoever appears first goes first.
    """
    rounds: dict[int, dict[str, None]] = {}
    number = 1
    for command in takewhile(lambda row: not (rules.stages and starts_fight(row)), commands):
        number = (command.details and command.details.round) or number
        if command.actor != GM:
            rounds.setdefault(number, {})[command.actor] = None

    order: list[str] = []
    for number in sorted(rounds):
        names = list(rounds[number])
        for place, name in enumerate(names):
            if name not in order:
                equal = rules.sheets[name].initiative
                later = [n for n in names[place:] if rules.sheets[n].initiative == equal]
                before = [order.index(other) for other in later if other in order]
                order.insert(min(before, default=len(order)), name)
    return tuple(order)
