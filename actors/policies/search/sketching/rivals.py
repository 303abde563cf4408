"""What may take the place of greedy's choice. What a sketch cannot value is left to greedy."""

from itertools import islice, zip_longest

from actors.policies.forecasting.rehearsing.rehearsals import rehearsals_for
from actors.policies.search.dice import own_key
from actors.policies.search.worth_trying import options_for, striking_spots
from actors.view import View
from engine.dice import Stream
from engine.effects.resolving.acting import ability_in
from engine.kernel.state import State
from events.command import Command


def is_a_move(state: State, command: Command) -> bool:
    return state.rules.actions[command.action].speed is not None


def is_a_deed(state: State, command: Command) -> bool:
    return command.action != "end" and not is_a_move(state, command)


def is_a_trick(state: State, command: Command) -> bool:
    """A use of a script that is meant to hurt nobody, or that draws no blood."""
    is_bloodless = ability_in(state, command) in rehearsals_for(state.rules).reading.bloodless
    return is_bloodless or _is_a_preparation(state, command)


def cost_of(state: State, command: Command) -> int:
    assert state.rules.resolver
    return state.rules.resolver.cost(state, command)


def is_beyond_doubt(state: State, usual: Command) -> bool:
    """What takes no action crowds nothing out, and a preparation may pay off after the sketch."""
    return _is_a_preparation(state, usual) or _is_free(state, usual)


def rivals_to(usual: Command, view: View, world: State, most: int) -> list[Command]:
    """Whether to spend what is scarce is for greedy to say, so a rival can only aim it better."""
    chance, spent = Stream(own_key(view)), _spent_by(world, usual)
    others = (
        each
        for each in options_for(view, world, usual, chance, most=None)
        if _spent_by(world, each) == spent
        if not (_is_free(world, each) or _has_failed_before(view, world, each))
    )
    rows = zip_longest(others, () if spent else striking_spots(view, world))
    rivals = dict.fromkeys(each for row in rows for each in row if each and each != usual)
    return list(islice(rivals, most))


def _is_a_preparation(state: State, command: Command) -> bool:
    ability = state.rules.abilities.get(ability_in(state, command) or "")
    return ability is not None and ability.kind == "scripted" and not ability.harmful


def _is_free(state: State, command: Command) -> bool:
    return is_a_deed(state, command) and not cost_of(state, command)


def _spent_by(state: State, command: Command) -> str | None:
    """Its ability, if that can run out. One that only has to recharge is not worth saving."""
    if (name := ability_in(state, command)) is None:
        return None
    ability = state.rules.abilities[name]
    if (
        ability.uses is None
        and not ability.energy
        and not (ability.script and ability.script.spend)
    ):
        return name if ability.cost else None
    return name if name in rehearsals_for(state.rules).reading.scarce else None


def _has_failed_before(view: View, world: State, command: Command) -> bool:
    """A contest that has been lost shows the guess at its odds to be too hopeful."""
    if ability_in(world, command) or not view.advice_on(command.action).rolled:
        return False
    lessons = (view.lessons()[name] for name in command.targets)
    return any(each.lost or each.ignored for each in lessons)
