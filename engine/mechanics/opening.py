"""Setting the board, and starting a fight."""

from collections.abc import Iterable, Iterator, Sequence

from engine.board.bodies import squares_of
from engine.dice import KeyedDice
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.state import Character, State
from engine.mechanics.placing import in_placing_order, starting_spot
from engine.mechanics.turns import play_on
from events.command import Command
from events.event import Event
from events.kinds.campaign import CampOpened
from events.kinds.table import Entered, FightStarted


def enter(
    state: State, dice: KeyedDice, names: Sequence[str], *, fresh: bool = False
) -> Iterator[Event]:
    """Put characters on their starting spots, apart from those who arrive later."""
    names = [name for name in names if state.rules.sheets[name].arrives in (None, 1)]
    staying = [each for each in state.on_board if not each.down and each.name not in names]
    taken = {spot for each in staying for spot in each.squares}
    teams = {
        name: state.rules.sheets[name].team if fresh else state.characters[name].team
        for name in names
    }
    spots = {}
    for name in in_placing_order(state, dice, names):
        spots[name] = starting_spot(state, dice, name, teams[name], taken)
        taken.update(squares_of(spots[name], state.rules.sheets[name].size))
    for name in sorted(names, key=lambda name: len(state.rules.sheets[name].at)):
        yield Entered(name, teams[name], spots[name], fresh, "core.setup")
        if fresh:
            yield from _set_up(state, state.characters[name])


def _set_up(state: State, character: Character) -> Iterator[Event]:
    for hook in state.rules.on_setup:
        yield from hook(state, character)


def by_initiative(state: State, dice: KeyedDice, them: Iterable[Character]) -> list[Character]:
    """Equals go as a real table has settled it, or else by lot."""
    settled = {name: place for place, name in enumerate(state.tie_order)}

    def precedence(character: Character) -> tuple[int, int, int]:
        lot = dice.stream("initiative", state.fights, character.name).below(1 << 62)
        return -character.sheet.initiative, settled.get(character.name, len(settled)), lot

    return sorted(them, key=precedence)


def start_fight(state: State, dice: KeyedDice) -> Iterator[Event]:
    """Everyone on the board takes part."""
    fighters = by_initiative(state, dice, state.on_board)
    yield FightStarted(state.fights + 1, tuple(c.name for c in fighters), "core.turn_order")
    for fighter in fighters:
        for hook in state.rules.on_fight_start:
            yield from hook(state, fighter)
    yield from play_on(state, dice)


def _begin(state: State, dice: KeyedDice) -> Iterator[Event]:
    rules = state.rules
    for character in state.characters.values():
        yield from _set_up(state, character)
    if not rules.stages:
        yield from enter(state, dice, list(state.characters))
        yield from start_fight(state, dice)
        return
    yield CampOpened((), "core.setup")
    party = [member.name for member in state.members(rules.party)]
    yield from enter(state, dice, [name for name in party if name not in rules.staged])
    for hook in rules.between_fights:
        yield from hook(state, dice)


@condition(firm=True)
def _not_begun(state: State, actor: Character, command: Command) -> Verdict:
    return None if state.phase == "setup" else ("core.setup", False, "The session has begun.")


MECHANIC = Mechanic(
    rules=(
        Rule(
            "core.setup",
            "house",
            "Each character starts a fight on their `at`, or on a spot drawn from it when it is "
            "an area. If that spot is taken, they get the nearest free one on the same side of "
            "any wall.",
        ),
    ),
    actions=(
        Action(
            name="begin",
            phrase=("open the session",),
            told_by_outcome=True,
            rule="core.setup",
            by_gm=True,
            cost=0,
            conditions=(_not_begun,),
            resolve=lambda state, actor, command, dice: [],
            then=_begin,
        ),
    ),
)
