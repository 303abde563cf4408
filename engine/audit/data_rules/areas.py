"""Those whom a row says that its area caught, set against those who stand in it."""

from typing import NamedTuple

from engine.audit.unknown_spots.guesses import unplaced
from engine.effects.resolving import aiming
from engine.effects.resolving.resolver import program_of
from engine.kernel.state import State
from engine.words import listed
from events.command import Command

RULE = "core.target"


class Caught(NamedTuple):
    """`holds` is None if it could not be checked. `names` are those whom the row is played on."""

    holds: bool | None
    words: str
    names: tuple[str, ...]


def caught_by(state: State, command: Command, no_map: bool) -> Caught | None:
    """For a command whose firm conditions hold. None if it is no area's."""
    if command.action != "use" or state.rules.resolver is None or state.phase != "fight":
        return None
    name = command.using[0]
    ability = state.rules.abilities[name]
    if not (ability.script and ability.script.area):
        return None
    inside = aiming.targets_of(program_of(state), state, command)
    # Whoever lies in an area may be listed, though it does nothing to them.
    named = tuple(
        each
        for each in dict.fromkeys(command.targets)
        if each in inside or not state.characters[each].down
    )
    guessed = set(unplaced(state))
    if no_map or (command.actor in guessed and not _is_thrown(state, command)):
        guessed = set(state.characters)
    if not command.targets:
        return Caught(None, "", inside) if guessed else None
    extra = [each for each in named if each not in inside]
    left_out = [each for each in inside if each not in named]
    if command.to is None and aiming.takes_a_spot(ability) and (extra or left_out):
        return Caught(None, "Not checked, since 'to' does not say where it was aimed.", named)
    faults = [f"does not catch {each}" for each in extra if each not in guessed]
    faults += [f"catches {each} too" for each in left_out if each not in guessed]
    if faults:
        return Caught(False, f"{name} {listed(faults)}.", named)
    if guessed.intersection((*extra, *left_out, *named)):
        return Caught(None, "", named)
    return Caught(True, f"{name} catches {listed(named) if named else 'nobody'}.", named)


def _is_thrown(state: State, command: Command) -> bool:
    """Such an area is the same wherever its user stands."""
    script = state.rules.abilities[command.using[0]].script
    return bool(command.to and script and script.area and script.area.radius is not None)
