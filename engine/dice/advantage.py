"""Advantage on dice that are added up: more are thrown, and as many as before are kept."""

import re
from functools import cache

from engine import limits
from engine.dice.expression import DiceTerm, Expression, dice_in
from engine.dice.parser import parse_dice
from engine.dice.readings import SUM, Reading
from events.event import Terms
from events.kinds.combat import Rolled

_KEEPING = re.compile(r"k([hl])([0-9]{1,3})")


def with_advantages(expression: Expression) -> Expression:
    """Its `advantages` as dice of its first term. They cancel one for one."""
    term, *others = expression.dice
    net, count = sum(times for _, times in expression.advantages), dice_in(term.pool)
    more = min(abs(net), limits.DICE - count)
    if more > 0 and count and term.reading.name == SUM.name:
        label = next(label for label, times in expression.advantages if times * net > 0)
        pool: Terms = (*term.pool, (label, more))
        term = DiceTerm(pool, term.sides, _keeping(count, highest=net > 0))
    return Expression((term, *others), expression.bonus, expression.names, expression.is_pool)


@cache
def _keeping(count: int, *, highest: bool) -> Reading:
    return parse_dice(f"{count + 1}d6k{'h' if highest else 'l'}{count}").dice[0].reading


def net_advantage(rolled: Rolled) -> int:
    """The dice that it threw and did not keep; negative if it kept the lowest."""
    if not (keeping := _KEEPING.fullmatch(rolled.reading)):
        return 0
    dropped = max(dice_in(rolled.pool) - int(keeping[2]), 0)
    return dropped if keeping[1] == "h" else -dropped
