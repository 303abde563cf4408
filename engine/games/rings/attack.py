"""One roll against one or more targets."""

from engine.dice import Dice
from engine.games.rings.roll import roll_hits
from engine.kernel.attributes import Attribute
from engine.kernel.mechanic import Action, Mechanic, Rule, UsualRoll
from engine.kernel.numbers import hurt
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ability_names, ability_of, declare, usable, uses_of
from engine.mechanics.rolls import scores
from engine.mechanics.statuses import inflict
from events.command import Command
from events.event import Event, Terms
from events.kinds.combat import Attempted, Rolled

RULE = "rings.attack"


def _attack(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    ability = ability_of(state, command)
    events = declare(state, actor, command)
    pool = scores(actor, ability.roll, ability.modifier)
    hits = roll_hits(state, dice, events, actor, command, "attack", pool)
    return _land(state, actor, command, hits, events)


def _attack_again(
    state: State, actor: Character, command: Command, again: Rolled, first_try: list[Event]
) -> list[Event]:
    return _land(state, actor, command, again.amount, [])


def _land(
    state: State, actor: Character, command: Command, hits: int, events: list[Event]
) -> list[Event]:
    ability = state.rules.abilities[command.using[0]]
    for name in command.targets:
        target = state.characters[name]
        defence = target.sheet.defence
        events.append(Attempted(actor.name, name, hits >= defence, hits, defence, RULE))
        if hits < defence:
            continue
        terms: Terms = ((command.using[0], ability.damage), ("hits", hits), ("defence", -defence))
        events.append(hurt(actor.name, target, terms + _layers(target), RULE))
        if ability.inflicts:
            events += inflict(actor, target, ability.inflicts, ability.duration)
    return events


def _layers(target: Character) -> Terms:
    return (("layers", -target.layers),) if target.layers else ()


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, house",
            "An attack is a single roll of a stat and a tactic, however many it is aimed at, and "
            "allies can be among them. It lands on those whose `defence` is no more than the "
            "hits, and deals `damage`, plus the hits beyond their defence, less their `layers`.",
        ),
    ),
    actions=(
        Action(
            name="attack",
            phrase=("attack", "{targets}", "with {using}"),
            rule=RULE,
            conditions=usable(),
            resolve=_attack,
            retry=_attack_again,
            propose=lambda state, actor: uses_of(state, actor, "attack"),
            words=ability_names,
        ),
    ),
    attributes=(Attribute("layers"),),
    reads=("layers",),
    usual_roll=UsualRoll(roll=roll_hits, armour=_layers, shared=True),
)
