"""Leaving a fight by the edge of the board."""

from engine.kernel.attributes import Status
from engine.kernel.evolve import evolves, put_at
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.state import Character, State
from engine.mechanics.turns import end_turn
from engine.story import Seen, tells
from engine.words import place
from events.command import Command
from events.event import Event
from events.kinds.rings import Left

RULE = "rings.flee"


@condition(spatial=True)
def _on_edge(state: State, actor: Character, command: Command) -> Verdict:
    holds = state.rules.board.for_size(actor.sheet.size).on_edge(actor.spot)
    why = f"{actor.name} is at {place(actor.spot)}, {'' if holds else 'not '}on the board's edge."
    return RULE, holds, why


@evolves(Left)
def _left(state: State, event: Left) -> None:
    character = state.characters[event.actor]
    character.statuses["left"] = None
    put_at(state, character, None)


def _ruled(character: Character, left: bool) -> list[Event] | None:
    return [Left(character.name, "core.ruling")] if left else None


@tells(Left)
def _tell_left(state: State, seen: Seen) -> str:
    return f"{seen.actor} leaves the board."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "From the edge of the board, an action takes a character out of the fight, and their "
            "turn is over. They can still bring their team round afterwards.",
        ),
    ),
    actions=(
        Action(
            name="flee",
            phrase=("flee",),
            rule=RULE,
            conditions=(_on_edge,),
            resolve=lambda state, actor, command, dice: [Left(actor.name, RULE)],
            propose=lambda state, actor: [Command(actor.name, "flee")],
            then=end_turn,
        ),
    ),
    statuses=(Status("left", inflictable=False, down=True, ruled=_ruled),),
)
