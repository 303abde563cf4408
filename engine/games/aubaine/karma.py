"""Spending Karma on someone's next roll."""

from collections.abc import Iterator

from engine import limits
from engine.dice import Dice
from engine.kernel.attributes import Attribute
from engine.kernel.mechanic import Action, Mechanic, Pool, Rank, Rule, Verdict, condition
from engine.kernel.numbers import change, pay
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.commands import one_target
from engine.story import Seen, tells
from engine.words import counted
from events.command import Command
from events.event import Event
from events.kinds.combat import Changed

RULE = "aubaine.karma"
_SIGNS: dict[tuple[str, ...], int] = {("advantage",): 1, ("disadvantage",): -1}


@condition(firm=True)
def _for_or_against(state: State, actor: Character, command: Command) -> Verdict:
    if command.using in _SIGNS:
        return None
    return RULE, False, "Karma buys advantage or disadvantage."


@condition(Rank.PRICE)
def _has_karma(state: State, actor: Character, command: Command) -> Verdict:
    karma = actor.karma
    return RULE, karma >= 1, lambda: f"{actor.name} has {karma} Karma, and needs 1."


def _spend(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    target = state.characters[command.targets[0]]
    edge = target.edge + _SIGNS[command.using] * state.rules.options["aubaine.karma_dice"]
    return [pay(actor, "karma", 1, RULE), *change(target, "edge", edge, RULE)]


def _apply(state: State, roller: Character, pool: Pool) -> None:
    if roller.edge:
        pool.favour("Karma", roller.edge)
        pool.events.extend(change(roller, "edge", 0, RULE))


def _propose(state: State, actor: Character) -> Iterator[Command]:
    if actor.karma:
        allies = [other for other in state.members(actor.team) if not other.down]
        for others, using in ((allies, "advantage"), (state.opponents(actor), "disadvantage")):
            yield from (Command(actor.name, "karma", (other.name,), (using,)) for other in others)


@tells(Changed, about="edge")
def _tell_edge(state: State, seen: Seen) -> str | None:
    if not seen.value:
        return None
    dice = f"{counted(abs(seen.value), 'die', 'dice')} {'more' if seen.value > 0 else 'fewer'}"
    return f"{seen.target}'s next roll has {dice}."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, outside, house",
            "Karma comes only from the GM and is untouched by rests; its holder picks a roll, "
            "and gives it Advantage or Disadvantage. Nobody can be given more than 3. A "
            "point is spent freely in one's own turn, and makes the named character's next pool "
            "one die larger or smaller. Dice that are added up get a die more, and drop the worst "
            "or the best.",
            (
                Option("aubaine.karma_cap", 3, "the most Karma that can be held"),
                Option("aubaine.karma_dice", 1, "dice for a point", most=10),
            ),
        ),
    ),
    actions=(
        Action(
            name="karma",
            phrase=("use Karma", "for {using}", "on the next roll of {targets}"),
            rule=RULE,
            cost=0,
            between_fights=True,
            conditions=(one_target, _for_or_against, _has_karma),
            resolve=_spend,
            propose=_propose,
            words=lambda rules: ["advantage", "disadvantage"],
        ),
    ),
    modify_roll=_apply,
    attributes=(
        Attribute("karma", kind="resource", label="Karma"),
        Attribute("edge", label="Karma dice", least=-limits.POOL, internal=True),
    ),
)
