"""What data rules make of the table's own doings: fights, rounds and turns that start and end.

The table cannot stop halfway through handing a turn on, so reactions wait until it has.
"""

from collections.abc import Iterable, Iterator

from attrs import evolve

from engine.dice import KeyedDice
from engine.effects.program import Program
from engine.effects.resolving.acting import frames_for
from engine.effects.resolving.carried_dice import NoDice
from engine.effects.resolving.frames import AnyFrame, Recharge, Scope, Tidy
from engine.effects.resolving.initiative import reordering, with_initiative
from engine.effects.resolving.lasting import has_run_out, saves_at_turn_end
from engine.effects.resolving.recounting import joining_the_pools
from engine.effects.resolving.resources import RECHARGING, renewed_for_a_turn
from engine.effects.resolving.stack import Stack
from engine.effects.resolving.zones import zones_of
from engine.kernel.state import Character, State
from engine.mechanics.fight_end import end_fight, teams_fighting
from engine.mechanics.refills import refill
from events.event import Event
from events.kinds.effects import ActionsChanged, Joined
from events.kinds.table import FightEnded, FightStarted, TurnStarted


def _played(stack: Stack, frames: Iterable[AnyFrame]) -> Iterator[Event]:
    stack.push(*frames)
    return stack.run()


def _for_all(stack: Stack, trigger: str, **facts: int | str | bool) -> list[AnyFrame]:
    if trigger not in stack.program.on:
        return []
    scopes = (Scope(name, name, name, facts=facts) for name in stack.state.order)
    return [frame for scope in scopes for frame in stack.firing(scope, (trigger, scope.me))]


def watched(stack: Stack, dice: KeyedDice, events: Iterable[Event]) -> Iterator[Event]:
    """The events of one of the table's procedures, with all that they set off."""
    state = stack.state
    for event in events:
        stack.begin_afresh(dice, can_ask=False)
        if "round end" in stack.program.on and _ends_a_round(state, event):
            yield from _played(stack, [*_for_all(stack, "round end"), Tidy()])
            if (winner := _winner(state)) is not None:
                yield from watched(stack, dice, end_fight(state, dice, winner or None))
                return
            stack.begin_afresh(dice, can_ask=False)
        if type(event) is FightStarted:
            yield from with_initiative(stack, event)
            yield from _played(stack, _for_all(stack, "fight start"))
            yield from reordering(stack.program, state, dice, 1)
        elif type(event) is TurnStarted and state.phase == "fight":
            yield from _start_turn(stack, event)
        elif type(event) is FightEnded:
            stack.postponed.clear()
            for name in state.order:
                about = Scope(
                    name, name, name, facts={"won": state.characters[name].team == event.winner}
                )
                yield from _played(stack, stack.firing(about, ("fight end", name)))
            yield from _played(stack, [Tidy("fight")])
            for name in state.order if state.rules.scenario.stage else ():
                # Or a reaction that was spent here would be missing as the next fight opens.
                yield from refill(state, "turn", state.characters[name])
            yield event
        elif type(event) is Joined:
            yield event
            yield from joining_the_pools(stack.program, state, state.characters[event.target])
            yield from _played(
                stack, stack.firing(Scope(event.target), ("fight start", event.target))
            )
        else:
            someone = Scope(state.active or next(iter(state.characters)))
            yield from _played(stack, frames_for(stack, [event], someone))


def _winner(state: State) -> str | None:
    """It is "" for a draw, and None if the fight goes on."""
    if state.victor is None and len(teams := teams_fighting(state)) < 2:
        return teams[0] if teams else ""
    return state.victor


def _ends_a_round(state: State, event: Event) -> bool:
    """The next round's first turn does, and so does the draw after the last round allowed."""
    is_next = type(event) is TurnStarted and event.round > state.round
    if not (is_next or (type(event) is FightEnded and event.winner is None)):
        return False
    return state.phase == "fight" and state.active is not None and _winner(state) is None


def _start_turn(stack: Stack, event: TurnStarted) -> Iterator[Event]:
    state = stack.state
    expiry = Tidy("start", event.round, event.actor)
    stack.counting_from = event.round, event.actor
    yield from _played(stack, [expiry])
    is_new_round = event.round > state.round
    actions = state.rules.adjusted(state, state.characters[event.actor], "actions", event.amount)
    yield event if actions == event.amount else evolve(event, amount=actions)
    yield from renewed_for_a_turn(state, state.characters[event.actor])
    if is_new_round:
        # A round starts before its first turn does, though the log has only the turn.
        stack.counting_from = event.round, None
        yield from _played(stack, _for_all(stack, "round start"))
        stack.counting_from = event.round, event.actor
        yield from _played(stack, [expiry] if "round start" in stack.program.on else [])
        yield from _actions_in_the_new_round(state, event, actions)
    stack.counting_from = None


def _actions_in_the_new_round(state: State, event: TurnStarted, counted: int) -> list[Event]:
    """Those of its first turn were `counted` before it began."""
    actions = state.rules.adjusted(state, state.characters[event.actor], "actions", event.amount)
    if actions == counted or state.rules.revision < 3:
        return []
    left = max(state.actions_left + actions - counted, 0)
    return [ActionsChanged(event.actor, left - state.actions_left, left, "core.turn_order")]


def may_get_up(program: Program, state: State, name: str, round: int) -> bool:
    """Whether anything at all would happen as that turn of someone who is down started."""
    if state.rules.revision < 3 or state.characters[name].at is None:
        return False
    if round > state.round and not program.on.keys().isdisjoint(("round end", "round start")):
        return True
    holds = [hold for each in state.on_board for own in each.holds.values() for hold in own]
    holds += (zone.hold for zone in zones_of(state))
    now = Tidy("start", round, name)
    return any(has_run_out(state, hold, now) for hold in holds)


def opening(stack: Stack, dice: KeyedDice, *, is_new: bool) -> Iterator[Event]:
    """The reactions that had to wait; and for a turn that `is_new`, what comes as it starts."""
    state, frames = stack.state, list(stack.postponed)
    stack.postponed.clear()
    stack.begin_afresh(NoDice() if state.by_hand else dice, can_ask=True)
    if is_new and (name := state.active):
        spent = state.characters[name].get(RECHARGING.name)
        frames += (Recharge(name, ability) for ability, _ in spent)
        frames += stack.firing(Scope(name, name, name), ("turn start", name))
    return _played(stack, [*frames, Tidy()])


def closing(stack: Stack, character: Character) -> list[AnyFrame]:
    state, name = stack.state, character.name
    if state.phase != "fight":
        return []
    saves = [] if character.down else saves_at_turn_end(character)
    heard = stack.firing(Scope(name, name, name), ("turn end", name))
    return [*heard, *saves, Tidy("end", state.round, name)]
