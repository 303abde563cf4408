"""What anyone watching a session could have noted about each character.

Only fields that events show to everyone are read here.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from attrs import define, field

from engine.board.bodies import nearest_squares
from engine.kernel.rulebook import Rulebook
from engine.mechanics.abilities import ACTION_FOR
from events.event import Event, Point
from events.kinds.combat import Attempted, Damage, Fell, Moved, Recover, Revived, StatusSet
from events.kinds.table import Declared, Entered, FightStarted, TurnStarted

_KIND_OF = {action: kind for kind, action in ACTION_FOR.items()}


@define
class Use:
    """An ability, as far as its uses have shown it."""

    kind: str
    reach: int = 0
    targets: int = 1
    blows: list[int] = field(factory=list)
    heal: int = 0
    inflicts: str | None = None


@define
class Clues:
    uses: dict[str, Use] = field(factory=dict)
    # In this fight: how often they have used each ability, and taken each action.
    spent: Counter[str] = field(factory=Counter)
    taken: Counter[str] = field(factory=Counter)
    wounds: int = 0
    # The wounds that felled them, which must have been all their HP.
    felled_by: int | None = None
    # The most wounds with which a contest against them did not even come to a roll.
    unshaken_at: int = 0


def gather_clues(rules: Rulebook, events: Iterable[Event]) -> dict[str, Clues]:
    clues: dict[str, Clues] = defaultdict(Clues)
    spots: dict[str, Point] = {}
    use: Use | None = None
    for event in events:
        if type(event) is Declared:
            use = _note_use(event, clues, spots, rules) if event.action in _KIND_OF else None
            if event.actor:
                clues[event.actor].taken[event.action] += 1
        elif type(event) is FightStarted:
            for each in clues.values():
                each.spent, each.taken = Counter(), Counter()
        elif type(event) is TurnStarted:
            use = None
        elif type(event) is Moved:
            spots[event.actor] = event.to
        elif type(event) is Damage:
            clues[event.target].wounds += event.amount
            if use:
                use.blows.append(event.amount)
        elif type(event) is Attempted:
            if event.needs is None and event.target:
                target = clues[event.target]
                target.unshaken_at = max(target.unshaken_at, target.wounds)
        elif type(event) is Recover and event.resource == "hp":
            clues[event.target].wounds -= event.amount
            if use:
                use.heal = max(use.heal, event.amount)
        elif type(event) is StatusSet and use and event.amount:
            use.inflicts = event.status
        elif type(event) is Fell:
            clues[event.target].felled_by = clues[event.target].wounds
        elif type(event) is Revived:
            clues[event.target].wounds -= event.amount
            if event.at:
                spots[event.target] = event.at
        elif type(event) is Entered:
            spots[event.target] = event.at
            if event.fresh:
                clues[event.target].wounds = 0
    return clues


def _note_use(
    event: Declared, clues: dict[str, Clues], spots: dict[str, Point], rules: Rulebook
) -> Use | None:
    if event.actor not in spots or not event.using:
        return None
    use = clues[event.actor].uses.setdefault(event.using[0], Use(_KIND_OF[event.action]))
    clues[event.actor].spent[event.using[0]] += 1
    use.targets = max(use.targets, len(event.targets))
    for target in event.targets:
        if target in spots:
            size, other_size = rules.sheets[event.actor].size, rules.sheets[target].size
            ends = nearest_squares(spots[event.actor], size, spots[target], other_size)
            use.reach = max(use.reach, rules.board.distance(*ends))
    return use
