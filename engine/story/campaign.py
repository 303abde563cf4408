"""Tells the events of `events.kinds.campaign`."""

from engine.state import State
from engine.story.phrases import clock, field_name
from engine.story.registry import Seen, tells
from engine.words import listed, spoken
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

_STAGES = {
    "fight": "a fight",
    "short": "a Short Rest",
    "long": "a Long Rest",
    "offer": "the chance of a Short Rest",
    "wait": "a wait",
    "reward": "a reward",
}


@tells(StageStarted)
def _stage_started(state: State, seen: Seen) -> str | None:
    return f"Stage {seen.number} is {_STAGES[seen.what]}." if seen.what in _STAGES else None


@tells(CampOpened)
def _camp_opened(state: State, seen: Seen) -> None:
    return None


@tells(PartyRested)
def _party_rested(state: State, seen: Seen) -> str:
    rest = f"{seen.length.capitalize()} Rest"
    if seen.outcome == "taken":
        return f"The party takes a {rest}; the clock reads {clock(seen.minutes)}."
    return f"The party's {rest} is {seen.outcome}, and gives nothing."


@tells(Rest)
def _rest(state: State, seen: Seen) -> str:
    if seen.amount is None:
        return f"{seen.actor} rests."
    hp = field_name(state, "hp")
    return (
        f"{seen.actor} regains {seen.amount} {hp} and {seen.energy_gained} Energy, "
        f"and has {seen.hp} {hp} and {seen.energy} Energy."
    )


@tells(Waited)
def _waited(state: State, seen: Seen) -> str:
    return f"The party waits {clock(seen.amount)}; the clock reads {clock(seen.minutes)}."


@tells(Rewarded)
def _rewarded(state: State, seen: Seen) -> str:
    if seen.currency == "choices":
        return f"{seen.target} may choose between Mastery and Potential."
    sentence = f"{seen.target} gains {seen.amount or 'no'} {spoken(seen.currency)}"
    if seen.obstacle:
        sentence += f" for {seen.obstacle}"
    return sentence + ("." if seen.value is None else f", and has {seen.value}.")


@tells(ItemGranted)
def _item_granted(state: State, seen: Seen) -> str:
    return f"{seen.target} receives {seen.name or 'something'} ({seen.category})."


@tells(Memorised)
def _memorised(state: State, seen: Seen) -> str:
    if seen.skills is None:
        return f"{seen.actor} swaps skills."
    return f"{seen.actor} memorises {listed(seen.skills) if seen.skills else 'nothing'}."


@tells(Improved)
def _improved(state: State, seen: Seen) -> str | None:
    if seen.name is None:
        return None
    if seen.what == "ability":
        return f"{seen.actor} learns {seen.name}."
    return f"{seen.actor}'s {field_name(state, seen.name)} is now {seen.value}."
