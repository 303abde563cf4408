"""The attacker's double against each target's."""

from functools import partial

from engine.dice import DOUBLE, Dice
from engine.games.ruins.doubles import TEST
from engine.kernel.mechanic import Action, Mechanic, Rule, UsualRoll
from engine.kernel.numbers import hurt
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ability_names, ability_of, declare, usable, uses_of
from engine.mechanics.rolls import roll_pool, scores
from engine.mechanics.statuses import inflict
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted

RULE = "ruins.attack"


_test = partial(roll_pool, reading=DOUBLE, rule=TEST)


def _defend(
    state: State, dice: Dice, events: list[Event], target: Character, command: Command
) -> int:
    defence = [("defence", int(target.sheet.defence))]
    return _test(state, dice, events, target, command, "defence", defence) + 1


def _attack(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    ability = ability_of(state, command)
    events = declare(state, actor, command)
    pool = scores(actor, ability.roll, ability.modifier)
    double = roll_pool(state, dice, events, actor, command, "attack", pool, DOUBLE, TEST)
    for name in command.targets:
        target = state.characters[name]
        needs = _defend(state, dice, events, target, command)
        events.append(Attempted(actor.name, name, double >= needs, double, needs, RULE))
        if double >= needs:
            events.append(hurt(actor.name, target, ((command.using[0], ability.damage),), RULE))
            if ability.inflicts:
                events += inflict(actor, target, ability.inflicts, ability.duration)
    return events


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house, book",
            "An attack tests the ability's `roll` against each target's test of `defence`, and "
            "hits when its double is the higher. The target then loses `damage` in fatigue.",
        ),
    ),
    actions=(
        Action(
            name="attack",
            phrase=("attack", "{targets}", "with {using}"),
            rule=RULE,
            conditions=usable(),
            resolve=_attack,
            propose=lambda state, actor: uses_of(state, actor, "attack"),
            words=ability_names,
        ),
    ),
    usual_roll=UsualRoll(roll=_test, defence=_defend, shared=True),
)
