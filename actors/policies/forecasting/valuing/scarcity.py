"""The price of using up what later fights will need."""

from engine.effects.program import Program
from engine.kernel.state import Character
from engine.planning.situation import FIGHTER
from engine.planning.viewpoint import Viewpoint

# Even in the last fight, a great spell is not spent on a trifle.
_FOR_EACH_RANK = FIGHTER // 40
# The `danger` at which a price is as it stands: for what later fights will need, and for a rank.
_IN_EARNEST, _NO_TRIFLE = 500, 120
_MOST_THRIFT = 4
_RESTS_THAT_REFILL = {"short_rest": ("short", "long"), "long_rest": ("long",), None: ()}


def fights_before(view: Viewpoint, refill: str | None) -> int:
    """Those still to come before something that comes back at that moment does."""
    fights = 0
    for kind in view.stages_ahead() if refill in _RESTS_THAT_REFILL else ():
        if kind in _RESTS_THAT_REFILL[refill]:
            break
        fights += kind == "fight"
    return fights


def price(view: Viewpoint, me: Character, spent: int, stock: int, refill: str | None) -> int:
    """It rises as the stock falls, and with the fights ahead. In dire need, nothing is saved."""
    fights = fights_before(view, refill)
    if not fights or 3 * me.hp <= me.max_hp:
        return 0
    return FIGHTER * spent * fights // (max(stock, 1) * (fights + 1))


def in_view_of(danger: int, for_later: int, ranks: int) -> int:
    """Spending is dearer in a fight that is as good as won, and a rank is cheap in a hard one."""
    danger, for_rank = max(danger, 1), ranks * _FOR_EACH_RANK
    for_later = min(max(for_later * _IN_EARNEST // danger, for_later), _MOST_THRIFT * for_later)
    least, most = for_rank // _MOST_THRIFT, for_rank * _MOST_THRIFT
    return for_later + min(max(for_rank * _NO_TRIFLE // danger, least), most)


def rank(program: Program, resource: str) -> int:
    """Among resources that pay for each other, as spell slots do: 1 for the least. Otherwise 0."""
    lesser = sum(resource in program.ladder(each) for each in program.scenario.resource)
    return lesser if lesser > 1 or set(program.ladder(resource)[1:]) - {"hp"} else 0
