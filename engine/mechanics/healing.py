"""The heal action. Each game states it as a rule of its own."""

from engine.dice import Dice
from engine.kernel.mechanic import Action, Mechanic, Rule
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ability_names, declare, take_effect, usable, uses_of
from events.command import Command
from events.event import Event


def healing(rule: Rule) -> Mechanic:
    def heal(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
        return declare(state, actor, command) + take_effect(state, actor, command, rule.id)

    action = Action(
        name="heal",
        phrase=("heal", "{targets}", "with {using}"),
        rule=rule.id,
        between_fights=True,
        conditions=usable(),
        resolve=heal,
        propose=lambda state, actor: uses_of(state, actor, "heal"),
        words=ability_names,
    )
    return Mechanic(rules=(rule,), actions=(action,))
