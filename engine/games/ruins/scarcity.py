"""Gathering MP drains the ground."""

from engine.dice import Dice
from engine.games.ruins.text import disputed, reading
from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves
from engine.kernel.mechanic import Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.story import Seen, tells
from engine.words import place
from events.command import Command
from events.event import Event, Point
from events.kinds.combat import Attempted
from events.kinds.ruins import Drained

RULE = "ruins.scarcity"


def drained_spots(state: State, caster: Character) -> tuple[Point, ...]:
    return (*state.drained, caster.drained) if caster.drained else state.drained


@condition(Rank.PRICE, spatial=True)
def _fresh_ground(state: State, actor: Character, command: Command) -> Verdict:
    if command.using != ("mp",):
        return None
    if not (spots := drained_spots(state, actor)):
        return RULE, True, f"No spot is drained for {actor.name}."
    board, here, needs = state.rules.board, actor.spot, state.rules.options["ruins.drained_within"]
    nearest = spots[0]
    for spot in spots:
        nearest = spot if board.nearer(here, spot, nearest) else nearest

    def words() -> str:
        return (
            f"{actor.name} is {board.gap(here, nearest)} from the drained spot at "
            f"{place(nearest)}; needs at least {board.measure(needs)}."
        )

    return RULE, not board.closer_than(here, nearest, needs), words


def _drain(
    state: State, actor: Character, command: Command, dice: Dice, events: list[Event]
) -> None:
    if command.using != ("mp",):
        return
    double = next((event.amount for event in events if type(event) is Attempted), 0)
    if double >= (6 if reading(state.rules, RULE) == "double_six" else 1):
        events.append(
            Drained(actor.name, actor.at, state.rules.options["ruins.drained"] == "lasting", RULE)
        )
    elif actor.drained:
        events.append(Drained(actor.name, None, False, RULE))


@evolves(Drained)
def _drained(state: State, event: Drained) -> None:
    if event.lasting and event.at is not None:
        state.drained += (event.at,)
    else:
        state.characters[event.actor].drained = event.at


@tells(Drained)
def _tell_drained(state: State, seen: Seen) -> str:
    if seen.at is None:
        return f"No spot is drained for {seen.actor} any more."
    whom = "everyone" if seen.lasting else seen.actor
    return f"The ground at {place(seen.at)} is drained for {whom}."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling",
            "A double 6 on a test for MP, or in French any double, drains the spot: the caster's "
            "next such test has to be made 10 cm or more away. We measure that as the crow flies, "
            "keep it from turn to turn, and apply it to defilers, although their paragraph names "
            "preservers.",
            (
                disputed(RULE, "the doubles that drain a spot"),
                Option(
                    "ruins.drained",
                    "last_spot",
                    "a spot is drained for that caster's next test, or for everyone all fight",
                    "choice",
                    ("last_spot", "lasting"),
                ),
                Option("ruins.drained_within", 10, "how far the caster must go"),
            ),
        ),
    ),
    guards=((named("recover"), _fresh_ground),),
    riders={"recover": _drain},
    attributes=(
        Attribute("drained", None, kind="other", seen_by="everyone", internal=True, resets="fight"),
        Attribute(
            "drained",
            (),
            kind="other",
            seen_by="everyone",
            internal=True,
            resets="fight",
            of_table=True,
        ),
    ),
)
