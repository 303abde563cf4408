"""Tells the events of `events.kinds.effects`."""

import re
from typing import Any

from attrs import asdict

from engine.effects.language.effects import (
    Add,
    Advantage,
    Apply,
    Critical,
    Disadvantage,
    Effect,
    Kill,
    Remove,
    Restore,
    Spend,
)
from engine.effects.language.phrases import BEARERS
from engine.effects.language.tables import Clause
from engine.effects.language.triggers import trigger_of
from engine.effects.resolving.lasting import SUMMONED
from engine.effects.resolving.resolver import program_of
from engine.effects.resolving.values import EXTRA_MOVEMENT, MOVED
from engine.effects.resolving.walking import SPLIT_RULE
from engine.kernel.state import State
from engine.story import Seen, tells
from engine.words import counted, listed, place, spaced
from events.kinds import effects
from events.kinds.combat import Changed, StatusEnded, StatusSet
from events.kinds.table import Declared, Exited

_MANNERS = {"push": "is pushed", "pull": "is pulled", "move": "moves", "teleport": "teleports"}


def _name(rule: str) -> str:
    return rule.partition(".")[2]


@tells(effects.Triggered)
def _triggered(state: State, seen: Seen) -> str | None:
    kind, name = seen.rule.partition(".")[::2]
    listener = program_of(state).listeners.get(seen.clause) if state.rules.resolver else None
    if listener and listener.clause.reaction:
        # The command has said so.
        return None
    if listener and _only_fills_what_is_full(state, seen.actor, listener.clause):
        return None
    is_public = kind != "trait" or not state.rules.hides_sheets
    if listener and is_public and (change := _change_to_a_roll(state, seen, listener.clause)):
        is_the_targets = seen.trigger == "attacked" and kind != "rule"
        return f"{change} from {name}{f', on {seen.actor}' * is_the_targets}."
    if listener and Critical in map(type, listener.clause.do):
        roller = seen.target if seen.trigger == "about to be hit" else seen.actor
        return f"{roller}'s roll is critical, by {name}."
    if kind == "rule":
        trigger, is_own = trigger_of(seen.trigger), listener and listener.clause.whose == "mine"
        is_for_the_other = listener and not all(map(_is_for_me, listener.clause.do))
        if seen.target and is_own and trigger.twin and not trigger.suffered and is_for_the_other:
            return f"{seen.actor} sets off the rule {name}, on {seen.target}."
        return f"The rule {name} applies to {seen.actor}."
    if kind == "status":
        if listener and _is_one_of_its_endings(state, name, listener.clause):
            ending = f'on "{seen.trigger}" when {listener.clause.when}'
            return f"{seen.actor}'s status {state.rules.label(name)} ends {ending}."
        # A status that only wears down, or brings another, is told by what comes of it.
        is_plain = listener and all(
            isinstance(e, Apply | Remove | Kill) for e in listener.clause.do
        )
        return None if is_plain else f"The status {spaced(name)} takes effect on {seen.actor}."
    return f"{seen.actor}'s {name} goes off."


def _is_for_me(effect: Effect) -> bool:
    usual = "me" if isinstance(effect, Spend | Restore) else "target"
    return (getattr(effect, "on", None) or usual) == "me"


def _only_fills_what_is_full(state: State, name: str, clause: Clause) -> bool:
    """Where sheets are hidden, silence would give an amount away."""
    holder, resources = state.characters[name], state.rules.scenario.resource

    def is_full(resource: str) -> bool:
        start = state.rules.attributes[resource].full_value(holder.sheet)
        return bool(holder.get(resource) >= resources[resource].most_for(start))

    return (
        bool(clause.do)
        and not (state.rules.hides_sheets or clause.spend)
        and all(isinstance(each, Restore) and each.on in (None, "me") for each in clause.do)
        and all(
            resource in resources and is_full(resource)
            for each in clause.do
            for resource in getattr(each, "restore", ())
        )
    )


def _is_one_of_its_endings(state: State, status: str, clause: Clause) -> bool:
    """A status that has only the one tells it as it ends."""
    written = state.rules.scenario.status.get(status)
    if not (written and clause.when and len(clause.do) == 1) or written.stacks > 1:
        return False
    [effect] = clause.do
    is_sure = isinstance(effect, Remove) and status in effect.remove and not effect.when
    return is_sure and clause.whose == "mine" and getattr(effect, "on", None) in (None, "me")


def _change_to_a_roll(state: State, seen: Seen, clause: Clause) -> str | None:
    """Such as "Asha's roll gets +1", for a clause that does just one such thing."""
    is_before_a_roll = Advantage in trigger_of(seen.trigger).modifiers
    if not is_before_a_roll or clause.whose != "mine" or len(clause.do) != 1:
        return None
    roller = seen.target if seen.trigger == "attacked" else seen.actor
    roll = f"{roller}'s {'damage' if seen.trigger == 'damage roll' else 'roll'}"
    match clause.do[0]:
        case Add(add=int(points)):
            return f"{roll} gets {'−' if points < 0 else '+'}{abs(points)}"
        case Add(add=str(dice)) if re.fullmatch(r"[0-9]*d[0-9]+", dice):
            return f"{roll} gets +{dice}"
        case Advantage(advantage=1):
            return f"{roll} gets advantage"
        case Disadvantage(disadvantage=1):
            return f"{roll} gets disadvantage"
    return None


@tells(effects.Invoked)
def _invoked(state: State, seen: Seen) -> str | None:
    if not seen.by_rule:
        named = [event.targets for event in state.recent if type(event) is Declared][-1:]
        if seen.targets and named == [tuple(seen.targets)]:
            return None
        return f"It catches {listed(seen.targets) if seen.targets else 'nobody'}."
    others = [name for name in seen.targets if name != seen.actor]
    return f"{seen.actor} uses {seen.ability}{f' on {listed(others)}' if others else ''}."


@tells(effects.Offered)
def _offered(state: State, seen: Seen) -> str | None:
    if seen.asks == "dice":
        return f"{seen.actor} has to roll, for the {seen.trigger}."
    if seen.options is None:
        return None
    verb = "may react with" if seen.asks == "reaction" else "must choose"
    # The move itself is told only once it is over.
    crossing = {"leaves reach": "is about to leave", "enters reach": "comes into"}.get(seen.trigger)
    cause = f", as {seen.target} {crossing} reach" if crossing else ""
    return f"{seen.actor} {verb} {' or '.join(seen.options)}{cause}."


@tells(effects.Answered)
def _answered(state: State, seen: Seen) -> str | None:
    is_declined = state.offer is not None and state.offer.asks == "reaction" and not seen.choice
    return f"{seen.actor} lets it pass." if is_declined else None


def end_of(hold: dict[str, Any]) -> str:
    ends = []
    if hold["round"] is not None:
        turn = f"{hold['whose']}'s turn in " if hold["whose"] else ""
        ends.append(f"the {hold['edge']} of {turn}round {hold['round']}")
    if hold["parent"] and hold["parent"].startswith(BEARERS):
        ends.append(f"they are no longer {hold['parent'].removeprefix(BEARERS)}")
    elif hold["parent"]:
        ends.append(f"{hold['giver']} is no longer {hold['parent']}")
    return " or ".join([*ends, *["a save ends it"] * bool(hold["save"])])


@tells(effects.Held)
def _held(state: State, seen: Seen) -> str | None:
    label, newest = state.rules.label(seen.status), seen.holds[-1]
    earlier = state.characters[seen.target].holds.get(seen.status, ())
    if seen.amount > 1 or sum(hold.stacks for hold in earlier) > 1:
        return f"{seen.target} now has {counted(seen.amount, 'stack')} of {spaced(seen.status)}."
    if newest["parent"] == seen.status or not (end := end_of(newest)):
        return None
    if earlier and end == end_of(asdict(earlier[-1])):
        # That has been said.
        return None
    if seen.status == SUMMONED:
        return f"{seen.target} stays until {end}."
    return f"{seen.target} stays {label} until {end}." if earlier else f"That lasts until {end}."


@tells(effects.ZoneLaid)
def _zone_laid(state: State, seen: Seen) -> str:
    zone, end = seen.zone, end_of(seen.zone["hold"])
    size, status = counted(len(zone["squares"]), "square"), state.rules.label(zone["status"])
    return f"{seen.actor} leaves a zone of {size} ({status}){end and f', until {end}'}."


@tells(effects.ZoneLifted)
def _zone_lifted(state: State, seen: Seen) -> str:
    return f"The zone ({state.rules.label(seen.status)}) is gone."


@tells(effects.Prevented)
def _prevented(state: State, seen: Seen) -> str:
    if seen.what == "effect":
        return getattr(seen, "why", None) or f"Nothing comes of it for {seen.target}."
    if seen.what == "summons":
        return f"Nothing more answers {seen.target}'s summons."
    if seen.rule in ("core.down", "core.target"):
        return f"{seen.target}'s action comes to nothing."
    if seen.what in ("action", "move"):
        return f"{seen.target}'s {seen.what} is stopped by {_name(seen.rule)}."
    if seen.what in ("damage", "healing"):
        return f"The {seen.what} to {seen.target} is stopped by {_name(seen.rule)}."
    what = {"push": "pushed", "pull": "pulled"}.get(seen.what) or state.rules.label(seen.what)
    return f"{seen.target} is immune, and is not {what}."


@tells(effects.Displaced)
def _displaced(state: State, seen: Seen) -> str:
    if not seen.amount:
        return f"{seen.target} has no room to be {_MANNERS[seen.manner].removeprefix('is ')}."
    length = state.rules.board.measure(seen.amount)
    return f"{seen.target} {_MANNERS[seen.manner]} {length}, to {place(seen.to)}."


@tells(effects.Joined)
def _joined(state: State, seen: Seen) -> str:
    joiner = state.characters[seen.target]
    if seen.actor:
        return f"{seen.actor} summons {seen.target}, at {place(joiner.spot)}."
    return f"{seen.target} ({joiner.team}) joins the fight, at {place(joiner.spot)}."


@tells(effects.Reordered)
def _reordered(state: State, seen: Seen) -> str:
    return f"{'This round' if seen.usual else 'From now on'} the order is {', '.join(seen.order)}."


@tells(effects.ActionsChanged)
def _actions_changed(state: State, seen: Seen) -> str:
    return f"{seen.target} now has {counted(seen.value, 'action')} left."


@tells(effects.Recharging)
def _recharging(state: State, seen: Seen) -> str | None:
    return f"{seen.target}'s {seen.ability} is ready again." if seen.amount == 0 else None


@tells(effects.Won)
def _won(state: State, seen: Seen) -> str:
    if seen.team is None:
        return f"The fight is declared a draw, by {_name(seen.rule)}."
    return f"{seen.actor} wins the fight for {seen.team}, by {_name(seen.rule)}."


@tells(effects.LoopStopped)
def _loop_stopped(state: State, seen: Seen) -> str:
    return f"These rules keep setting each other off, and are stopped: {listed(seen.rules)}."


@tells(Changed, about=EXTRA_MOVEMENT)
def _extra_movement(state: State, seen: Seen) -> str | None:
    if seen.amount is None or seen.rule == SPLIT_RULE:
        return None
    length = state.rules.board.measure(abs(seen.amount))
    return f"{seen.target} can move {length} {'more' if seen.amount > 0 else 'less'} this turn."


@tells(Exited)
def _exited(state: State, seen: Seen) -> str | None:
    """Clearing the board after a fight goes without saying."""
    is_by_a_rule = state.rules.resolver and state.phase == "fight"
    is_up = not state.characters[seen.target].down
    return f"{seen.target} leaves the board." if is_by_a_rule and is_up else None


@tells(effects.Granted)
@tells(Changed, about=MOVED)
@tells(StatusSet, about=SUMMONED)
@tells(StatusEnded, about=SUMMONED)
def _bookkeeping(state: State, seen: Seen) -> None:
    return None
