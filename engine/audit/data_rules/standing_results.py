"""A row's results under data rules: which are wrong, and how those that stand are played."""

from collections.abc import Iterator

import attrs

from engine.audit import results
from engine.audit.data_rules.rehearsal import Rehearsal
from engine.audit.data_rules.written import Written
from engine.audit.unknown_spots import doubts, guesses
from engine.kernel.game import Game
from engine.kernel.numbers import hurt, regain
from engine.kernel.state import State
from events.command import GM, Command, Result
from events.event import Event
from events.kinds.combat import Attempted
from events.kinds.disputes import Mismatched, Unchecked
from events.kinds.effects import Invoked


def _aimed(command: Command, trial: Rehearsal) -> Command:
    """A result with no name is about those whom an area caught, or whom a reaction struck."""
    uses = (e for e in trial.game.events if type(e) is Invoked and e.actor == command.actor)
    return command._replace(targets=command.targets or next((e.targets for e in uses), ()))


def mismatches_in(state: State, command: Command, trial: Rehearsal) -> results.Mismatches:
    """An ability that rolls nothing itself succeeds if someone fails to save."""
    events, command = trial.game.events, _aimed(command, trial)
    tried = [event for event in events if type(event) is Attempted]
    own = [event for event in tried if event.actor == command.actor]
    saves = [attrs.evolve(e, success=not e.success) for e in tried if e.actor in command.targets]
    others = [event for event in events if type(event) is not Attempted]
    return results.mismatches(state, trial.game, command, [*others, *(own or saves)])


def weigh_results(
    state: State, command: Command, row: Written, trial: Rehearsal, *, is_on_trust: bool
) -> list[Event]:
    """The remarks on the row's results. Those that are to stand go into `row`."""
    assert command.details
    is_unchecked = is_on_trust or any(
        type(event) is Unchecked and event.missing == "roll" for event in trial.game.events
    )
    if is_on_trust:
        command = command._replace(details=attrs.evolve(command.details, apply=True))
    wrong, trusted, _ = mismatches_in(state, command, trial)
    stated = [results.worked_out(state, each) for each in wrong]
    aimed, row.regains = _aimed(command, trial), results.regained(state, command)
    row.results = [
        r for each in stated + trusted if each.applied for r in _standing(state, aimed, each)
    ]
    # With no dice the rules have no result to set against the table's, unless that is impossible.
    disputed = [
        each
        for each in wrong
        if not (is_unchecked and each.field == "success") and not (is_on_trust and each.applied)
    ]
    guessed = (each for each in trusted if each.field != "at" and each.recorded != each.expected)
    lacking = "spot" if guesses.unplaced(state) else "earlier roll"
    return [*(Unchecked(command.actor, lacking, each.rule) for each in guessed), *disputed]


def _standing(state: State, command: Command, stated: Mismatched) -> Iterator[Result]:
    """HP that a target lost are a blow, so that whatever damage sets off goes off."""
    target, value = state.characters[stated.target], stated.recorded
    yield Result(target.name, stated.field, value)
    if stated.field == "hp" and type(value) is int and command.actor != GM:
        if target.name in command.targets and value < target.hp:
            yield Result(target.name, "damage", target.hp + target.temp_hp - value)


def rest_of_results(game: Game, row: Written) -> Iterator[Event]:
    """Once a row is over: what it takes to leave everyone as the table has them."""
    for name, field, value in row.results:
        assert name is not None
        state, rule = game.state, game.state.rules.actions[row.action].rule
        target, actor = state.characters[name], state.characters.get(row.actor)
        if field not in results.OUTCOMES:
            yield from results.rulings(game, [Mismatched(name, field, value, None, True, rule)])
            yield from doubts.settled(game.state, name, field)
        elif actor and type(value) is int and value and f"{name}.{field}" not in row.played:
            if field == "damage":
                yield hurt(actor.name, target, ((results.TABLES_RESULT, value),), rule)
            else:
                most = target.max_hp if row.regains == "hp" else None
                yield regain(actor, target, row.regains, value, most, rule)
