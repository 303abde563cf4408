"""Applies the events of `events.kinds.table`. The replayer itself honours an undo."""

from engine.evolve.combat import end_status, on_the_board, refresh, set_number, take_off_the_board
from engine.evolve.registry import evolves
from engine.state import Character, State
from events.kinds.table import (
    Declared,
    Entered,
    Exited,
    FightEnded,
    FightStarted,
    Ruled,
    SessionDecided,
    TurnStarted,
)


@evolves(Declared)
def _declared(state: State, event: Declared) -> None:
    actor, action = event.actor, event.action
    if actor is not None:
        if amount := event.amount:
            state.characters[actor].actions_spent += amount
            state.actions_left -= amount
        # Only the GM's ruling lets someone act in another's turn.
        if actor == state.active or state.active is None:
            state.taken.append(action)
        if action != "end":
            state.decisions += 1
    elif action == "undo":
        return
    elif action == "begin":
        state.by_hand = "by_hand" in event.using
        state.tie_order = event.targets
        return
    elif action == "fight" and event.targets:
        state.tie_order = event.targets
    state.recent.append(event)
    if event.details is None or not event.details.implied:
        state.undo_point = (state.seq, state.round, state.turn)


@evolves(Entered)
def _entered(state: State, event: Entered) -> None:
    character = state.characters[event.target]
    if event.fresh:
        character = Character.from_sheet(character.name, character.sheet)
        state.characters[event.target] = character
    character.team = event.team
    character.at = on_the_board(state, event.at)
    character.has_appeared = True
    refresh(character)
    state.count_heads()


@evolves(Exited)
def _exited(state: State, event: Exited) -> None:
    take_off_the_board(state, state.characters[event.target])


def _hand_turn_to(state: State, name: str | None, actions: int) -> None:
    state.active = name
    state.actions_left = actions
    state.taken = []
    state.recent = []


@evolves(FightStarted)
def _fight_started(state: State, event: FightStarted) -> None:
    state.phase = "fight"
    state.fights = event.number
    state.order = event.order
    state.round = 0
    state.just_rested = False
    state.placed = ()
    _hand_turn_to(state, None, 0)


@evolves(TurnStarted)
def _turn_started(state: State, event: TurnStarted) -> None:
    state.round = event.round
    state.turn = event.turn
    _hand_turn_to(state, event.actor, event.amount)


@evolves(FightEnded)
def _fight_ended(state: State, event: FightEnded) -> None:
    state.phase = "setup"
    state.earlier_rounds += event.amount
    state.drawn_fights += event.winner is None
    state.fight_winner = event.winner
    state.victor = None
    state.drained = state.placed = ()
    _hand_turn_to(state, None, 0)
    for character in state.characters.values():
        character.revivals = 0
        character.drained = None


@evolves(SessionDecided)
def _session_decided(state: State, event: SessionDecided) -> None:
    state.winner = event.winner
    state.decided = True
    if event.final:
        state.phase = "over"
        _hand_turn_to(state, None, 0)


@evolves(Ruled)
def _ruled(state: State, event: Ruled) -> None:
    target, field, value = state.characters[event.target], event.field, event.value
    if value is True:
        target.statuses[field] = None
    elif value is False:
        end_status(target, field)
    elif field == "at":
        x, y = map(int, value.split())
        target.at = on_the_board(state, (x, y))
        target.has_appeared = True
        state.placed += (target.name,)
        state.count_heads()
    elif field == "team":
        target.team = target.home = value
    elif field == "threatened_by":
        target.statuses["threatened"] = None
        target.threatened_by = value
    elif field in ("memorised", "inventory"):
        setattr(target, field, tuple(value.split("+")) if value else ())
    else:
        set_number(target, field, value)
    refresh(target)
