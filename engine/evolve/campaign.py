"""Applies the events of `events.kinds.campaign`."""

from engine.evolve.combat import set_number
from engine.evolve.registry import evolves
from engine.state import State
from events.kinds.campaign import (
    CampOpened,
    Improved,
    ItemGranted,
    Memorised,
    PartyRested,
    Rest,
    Rewarded,
    StageStarted,
    Waited,
)


@evolves(StageStarted)
def _stage_started(state: State, event: StageStarted) -> None:
    state.stage = event.number
    state.rest_offered = event.what == "offer"
    state.active = None


@evolves(CampOpened)
def _camp_opened(state: State, event: CampOpened) -> None:
    state.phase = "camp"
    state.order = event.order
    state.active = None


@evolves(PartyRested)
def _party_rested(state: State, event: PartyRested) -> None:
    state.minutes = event.minutes
    state.short_rests = event.short_rests
    state.rest_offered = False
    state.just_rested = event.outcome == "taken"
    if state.just_rested and event.length == "long":
        state.long_rest_ended = event.minutes


@evolves(Rest)
def _rest(state: State, event: Rest) -> None:
    member = state.characters[event.actor]
    member.hp = event.hp
    member.energy = event.energy
    member.wounds = 0


@evolves(Waited)
def _waited(state: State, event: Waited) -> None:
    state.minutes = event.minutes
    if event.amount:
        state.just_rested = False


@evolves(Rewarded)
def _rewarded(state: State, event: Rewarded) -> None:
    set_number(state.characters[event.target], event.currency, event.value)
    if event.obstacle is not None and event.obstacle not in state.obstacles:
        state.obstacles += (event.obstacle,)


@evolves(ItemGranted)
def _item_granted(state: State, event: ItemGranted) -> None:
    state.characters[event.target].inventory += (f"{event.category}: {event.name}",)


@evolves(Memorised)
def _memorised(state: State, event: Memorised) -> None:
    state.characters[event.actor].memorised = event.skills


@evolves(Improved)
def _improved(state: State, event: Improved) -> None:
    character = state.characters[event.actor]
    if event.what == "ability":
        character.known += (event.name,)
    elif event.what == "stat":
        character.stats[event.name] = event.value
    elif event.what == "skill":
        character.skills[event.name] = event.value
    else:
        set_number(character, event.name, event.value)
