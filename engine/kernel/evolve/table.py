"""Applies the events of `events.kinds.table`. The replayer itself honours an undo."""

from engine.kernel.evolve.changes import end_status, put_at, reset, set_number, start_status
from engine.kernel.evolve.registry import applies
from engine.kernel.state import Character, State
from events.kinds.campaign import CampOpened, Improved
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


@applies(Declared)
def _declared(state: State, event: Declared) -> None:
    actor, action = event.actor, event.action
    if state.offer and actor == state.offer.actor:
        # An answer is no part of anyone's turn, and only a silent one is no decision to undo.
        state.decisions += 1
        if event.details is None or not event.details.implied:
            state.undo_point = (state.seq, state.round, state.turn)
        return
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


@applies(Entered)
def _entered(state: State, event: Entered) -> None:
    character = state.characters[event.target]
    if event.fresh:
        character = Character.from_sheet(character.name, character.sheet, state.rules.declared)
        state.characters[event.target] = character
    character.team = event.team
    put_at(state, character, event.at)


@applies(Exited)
def _exited(state: State, event: Exited) -> None:
    put_at(state, state.characters[event.target], None)


def _hand_turn_to(state: State, name: str | None, actions: int) -> None:
    state.active = name
    state.actions_left = actions
    state.taken = []
    state.recent = []
    state.offer = None


@applies(FightStarted)
def _fight_started(state: State, event: FightStarted) -> None:
    state.phase = "fight"
    state.fights = event.number
    state.order = event.order
    state.round = 0
    state.placed = ()
    _hand_turn_to(state, None, 0)


@applies(TurnStarted)
def _turn_started(state: State, event: TurnStarted) -> None:
    state.round = event.round
    state.turn = event.turn
    _hand_turn_to(state, event.actor, event.amount)
    if "turn" in state.rules.declared.resetting:
        reset(state, "turn", [state.characters[event.actor]])


@applies(FightEnded)
def _fight_ended(state: State, event: FightEnded) -> None:
    state.phase = "setup"
    state.earlier_rounds += event.amount
    state.drawn_fights += event.winner is None
    state.fight_winner = event.winner
    state.placed = ()
    _hand_turn_to(state, None, 0)
    reset(state, "fight", [each for each in state.characters.values() if each.has_appeared])


@applies(CampOpened)
def _camp_opened(state: State, event: CampOpened) -> None:
    state.phase = "camp"
    state.order = event.order
    state.active = None


@applies(SessionDecided)
def _session_decided(state: State, event: SessionDecided) -> None:
    state.winner = event.winner
    state.decided = True
    if event.final:
        state.phase = "over"
        _hand_turn_to(state, None, 0)


@applies(Ruled)
def _ruled(state: State, event: Ruled) -> None:
    target, field, value = state.characters[event.target], event.field, event.value
    attribute = state.rules.attributes.get(field)
    if value is True:
        start_status(target, field)
    elif value is False:
        end_status(state, target, field)
    elif field == "at":
        x, y = map(int, value.split())
        put_at(state, target, (x, y))
        state.placed += (target.name,)
    elif field == "team":
        target.team = target.home = value
    elif attribute is None or attribute.is_number:
        set_number(target, field, value)
    elif attribute.kind == "character":
        target.put(field, state.characters[value].name)
        if status := state.rules.declared.status_of(field):
            start_status(target, status)
    else:
        target.put(field, tuple(value.split("+")) if value else ())


@applies(Improved)
def _improved(state: State, event: Improved) -> None:
    character = state.characters[event.actor]
    if event.what == "ability":
        character.known += (event.name,)
    elif event.what in ("stat", "skill"):
        (character.stats if event.what == "stat" else character.skills)[event.name] = event.value
    else:
        set_number(character, event.name, event.value)
