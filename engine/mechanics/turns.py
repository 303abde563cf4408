"""Whose turn it is, and how it passes on."""

from collections.abc import Iterable, Iterator

from engine.dice import KeyedDice
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.state import Character, State
from engine.mechanics.commands import why_down
from engine.mechanics.fight_end import end_fight, teams_fighting
from engine.mechanics.refills import refill
from events.command import GM, Command
from events.event import Event
from events.kinds.table import TurnStarted


def end_turn(state: State, dice: KeyedDice) -> Iterable[Event]:
    if state.phase == "fight":
        return play_on(state, dice)
    return _move_camp_on(state, dice) if state.phase == "camp" else ()


def _move_camp_on(state: State, dice: KeyedDice) -> Iterator[Event]:
    for hook in state.rules.between_fights:
        yield from hook(state, dice)


def actions_of(state: State, character: Character) -> int:
    """In a whole turn."""
    actions = 0 if state.rules.actions_in_turn else 1
    for count in state.rules.actions_in_turn:
        actions += count(state, character)
    return actions


def play_on(state: State, dice: KeyedDice) -> Iterator[Event]:
    """Close the open turn, if there is one, and go on until someone can act or the fight ends.

    A loop, since any number of characters in a row may fall as their turns start.
    """
    rules, resolver = state.rules, state.rules.resolver
    while True:
        place, round = -1, 1
        if state.active is not None:
            for closing in rules.on_turn_end:
                yield from closing(state)
            if len(teams := teams_fighting(state)) <= 1:
                yield from end_fight(state, dice, teams[0] if teams else None)
                return
            place, round = state.order.index(state.active), state.round
        # Someone who fell as their turn started may have summoned others.
        order = state.order
        # Pass over the fallen.
        while True:
            place += 1
            if place >= len(order):
                place, round = 0, round + 1
                for opening in rules.on_round_start:
                    yield from opening(state, dice, round)
                    order = state.order
            if round > rules.options["core.round_cap"] or not order:
                yield from end_fight(state, dice, None)
                return
            character = state.characters[order[place]]
            if not character.down:
                break
            if resolver and resolver.gets_up_in_time(state, character.name, round, dice):
                break
            for hook in rules.on_turn_skipped:
                yield from hook(state, character)
        yield TurnStarted(character.name, round, state.turn + 1, actions_of(state, character))
        if "turn" in rules.declared.refilled:
            yield from refill(state, "turn", character)
        for hook in rules.on_turn_start:
            yield from hook(state, character)
        if not character.down:
            return


@condition(Rank.TURN, firm=True)
def _own_turn(state: State, actor: Character, command: Command) -> Verdict:
    if actor.name == GM:
        return "core.turn_order", False, "The GM has no turn to end."
    if state.active == actor.name:
        return None
    if actor.down:
        return "core.down", False, why_down(state, actor)
    if state.active is None:
        return None
    return "core.turn_order", False, f"It is {state.active}'s turn."


MECHANIC = Mechanic(
    rules=(
        Rule(
            "core.turn_order",
            "house",
            "Every round runs from the highest `initiative` to the lowest. Equals draw lots as "
            "the fight starts. Whoever is down is passed over, but keeps their place.",
        ),
    ),
    actions=(
        Action(
            name="end",
            phrase=("end the turn",),
            told_by_outcome=True,
            rule="core.turn_order",
            cost=0,
            between_fights=True,
            conditions=(_own_turn,),
            resolve=lambda state, actor, command, dice: [],
            propose=lambda state, actor: [Command(actor.name, "end")],
            then=end_turn,
        ),
    ),
)
