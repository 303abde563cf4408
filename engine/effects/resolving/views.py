"""The state as a rule should see it, with a character or two changed. Nothing is written."""

from collections.abc import Mapping

from attrs import evolve

from engine.effects.program import BANS, DEFENCES, Program
from engine.effects.resolving.passives import adjusted, candidates
from engine.kernel.state import Character, State
from events.event import Point
from events.kinds.table import Declared

_ON_THE_SHEET = ("defence", "level", "resolve")
# These are worked out where they are needed, so the twin need not carry them.
_ASKED_FOR = (BANS, DEFENCES, "speed", "step_cost", "actions", "initiative")


def _with(state: State, twins: list[Character]) -> State:
    return state.among(state.characters | {twin.name: twin for twin in twins})


def with_spot(state: State, name: str | None, spot: Point | None) -> State:
    if name is None or spot is None:
        return state
    twin = state.characters[name].copy()
    twin.at = spot
    return _with(state, [twin])


def having_paid(state: State, payer: Character, price: Mapping[str, int]) -> State:
    twin = payer.copy()
    for resource, amount in price.items():
        twin.put(resource, max(twin.get(resource) - amount, 0))
    return _with(state, [twin])


def under_passives(program: Program, state: State, character: Character) -> Character:
    """With the numbers that always-on rules give them, for a game's own rules to read."""
    twin = character
    for name in program.passives:
        if name in _ASKED_FOR or not candidates(program, character, name):
            continue
        is_score = name in character.stats or name in character.skills
        if name in _ON_THE_SHEET and not is_score:
            value = getattr(character.sheet, name)
        else:
            is_score = is_score or name not in state.rules.attributes
            value = character.score(name) if is_score else character.get(name)
        if (now := adjusted(program, state, character, name, value)) == value:
            continue
        twin = character.copy() if twin is character else twin
        if is_score:
            (twin.stats if name in twin.stats else twin.skills)[name] = now
        elif name in _ON_THE_SHEET:
            twin.sheet = evolve(twin.sheet, **{name: max(now, 0)})  # type: ignore[arg-type]
        else:
            twin.put(name, max(now, 0))
    return twin


def before_command(program: Program, state: State, names: list[str], cost: int | None) -> State:
    """A game's own rule expects the state from before its command, whose actor is named first."""
    people = [state.characters[name] for name in dict.fromkeys(names)]
    twins = [under_passives(program, state, each) for each in people]
    if cost is None:
        return _with(state, twins)
    twins[0] = twins[0].copy()
    twins[0].actions_spent -= cost
    view = _with(state, twins)
    declared = [at for at, event in enumerate(state.recent) if type(event) is Declared]
    view.recent = state.recent[: declared[-1]] if declared else state.recent
    view.taken, view.actions_left = state.taken[:-1], state.actions_left + cost
    return view
