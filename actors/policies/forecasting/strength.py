"""How much harm someone does in a turn, and what an idle turn does to them, by the rules."""

from typing import NamedTuple

from actors.policies.forecasting.figures import Figure
from actors.policies.forecasting.forecaster import Forecaster
from actors.policies.forecasting.rehearsals import Scene
from engine.effects.resolving import aiming
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ACTION_FOR
from engine.mechanics.turns import actions_of
from events.command import Command


class Strength(NamedTuple):
    # In thousandths of an HP: for a whole turn, and for one action.
    output: int
    blow: int
    reach: int
    speed: int


def is_allowed(state: State, actor: Character, command: Command) -> bool:
    """Whether all holds that a walk could not mend."""
    for condition in state.rules.conditions[command.action]:
        if not condition.spatial:
            verdict = condition.test(state, actor, command)
            if verdict is not None and not verdict[1]:
                return False
    return True


def strength(ahead: Forecaster, striker: Figure, victim: Figure) -> Strength:
    victim, sums = ahead.reading.as_target(victim), ahead.rehearsals.sums
    key = (striker, victim) if "name" in ahead.reading.words else (striker[1:], victim[1:])
    found: Strength | None = sums.get(key)
    if found is None:
        found = sums[key] = _strength(ahead, striker, victim)
    return found


def _strength(ahead: Forecaster, striker: Figure, victim: Figure) -> Strength:
    """With their best ability that never runs out, or failing that with one that does."""
    rehearsals, spot = ahead.rehearsals, ahead.beside(striker, 0)
    scene = Scene(((striker, ahead.origin), (victim, spot)), Command(striker.name, "end"))
    state = rehearsals.staged(scene)
    rules, actor = state.rules, state.characters[striker.name]
    if not actor.downed_by.isdisjoint(actor.statuses):
        return Strength(0, 0, 0, 0)
    actions = state.actions_left = rules.adjusted(state, actor, "actions", actions_of(state, actor))
    speed = ahead.program.full_speed(state, actor)
    ranked = [(False, Strength(0, 0, ahead.step, speed))]
    for name in actor.usable:
        ability = rules.abilities[name]
        command = Command(actor.name, ACTION_FOR[ability.kind], (victim.name,), (name,))
        if not ability.harmful or command.action not in rules.actions:
            continue
        if aiming.takes_a_spot(ability):
            command = command._replace(to=spot)
        if is_allowed(state, actor, command):
            harm = rehearsals.forecast(scene._replace(command=command)).harm_to(victim.name)
            cost = rehearsals.resolver.cost(state, command)
            lasts = ability.uses is None and not (ability.script and ability.script.recharge)
            output = harm * actions // cost if cost else harm
            found = Strength(output, harm // max(cost, 1), rules.ranges[name], speed)
            ranked.append((lasts and harm > 0, found))
    return max(ranked)[1]


def idle_turn(ahead: Forecaster, bearer: Figure, other: Figure) -> Scene:
    """`other` is an opponent, without whom the fight would be over."""
    other = ahead.reading.as_target(other, "")
    cast = (other, ahead.origin), (bearer, ahead.beside(other, 10 * ahead.step))
    return Scene(cast, Command(bearer.name, "end"))
