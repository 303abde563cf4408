"""Where a scripted ability is aimed, and whom it then reaches."""

from engine.effects.program import Program
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import Scope
from engine.kernel.state import Character, State
from engine.mechanics import areas
from engine.mechanics.abilities import is_open
from engine.scenario.model import Ability
from events.command import Command
from events.event import Point


def is_round_its_user(ability: Ability) -> bool:
    area = ability.script and ability.script.area
    return bool(area and area.radius is not None and ability.range is None)


def takes_a_spot(ability: Ability) -> bool:
    has_area = bool(ability.script and ability.script.area)
    return (has_area or ability.aimed_at == "spot") and not is_round_its_user(ability)


def aim_of(state: State, command: Command) -> Point | None:
    """With no spot given, it is aimed where its first target stands."""
    if not takes_a_spot(state.rules.abilities[command.using[0]]):
        return None
    return command.to or next((state.characters[name].at for name in command.targets), None)


def is_meant_for(state: State, user: Character, target: Character, ability: Ability) -> bool:
    if target.down:
        is_raised = ability.aimed_at == "fallen" and not target.hp and "dead" not in target.statuses
        if not (is_raised or is_open(state.rules.declared, target)):
            return False
    is_ally = target.team == user.team
    if ability.aimed_at in ("ally", "fallen"):
        return is_ally or target.is_captive_of(user.team)
    if ability.aimed_at == "enemy":
        return not is_ally
    if ability.aimed_at in ("self", "spot"):
        return target is user
    return not (ability.harmful and target is user)


def allows(program: Program, state: State, user: Character, name: str, target: str | None) -> bool:
    """Whether an ability's `when` holds."""
    scope = Scope(user.name, user.name, target, rule=f"ability.{name}", ability=name)
    return Facts(program, state, scope).holds(program.scripts[name].when)


def targets_of(program: Program, state: State, command: Command) -> tuple[str, ...]:
    """Those in an area go in the order in which the command names them, and then in turn order."""
    name, user = command.using[0], state.characters[command.actor]
    ability, area = state.rules.abilities[name], program.scripts[name].area
    if area is None:
        return (
            (user.name,)
            if ability.aimed_at in ("self", "spot")
            else command.targets or (user.name,)
        )
    # A blast that is thrown too near catches its own maker.
    is_caught = ability.aimed_at == "any" and area.radius is not None and ability.range is not None
    caught = [
        each.name
        for each in areas.covered(state, user, area, aim_of(state, command))
        if (is_meant_for(state, user, each, ability) or (each is user and is_caught))
        and allows(program, state, user, name, each.name)
    ]
    caught.sort(key=lambda each: (*command.targets, each).index(each))
    return tuple(caught[: ability.max_targets if ability.max_targets > 1 else None])
