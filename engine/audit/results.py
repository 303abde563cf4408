"""The `result` column: what the table applied, set against what the rules give."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from engine.audit.unknown_spots.doubts import doubted_field
from engine.compatibility import RESULT_SYNONYMS
from engine.kernel.decide import events_of, is_legal
from engine.kernel.game import Game
from engine.kernel.numbers import hurt, regain
from engine.kernel.state import State
from engine.mechanics.rulings import changed, is_change
from events.command import GM, Command, Result
from events.event import Event, Terms
from events.kinds.combat import Attempted, Damage, Paid, Recover, Shrugged
from events.kinds.disputes import Doubted, Mismatched

# Results that tell what happened. All others tell how a character stands afterwards.
OUTCOMES: dict[str, type] = {"damage": int, "gain": int, "success": bool}
FIELD_ALIASES = RESULT_SYNONYMS | {"dmg": "damage", "hit": "success"}
FIELD_ALIASES |= dict.fromkeys(("heal", "healed", "healing", "recover", "recovered"), "gain")
TABLES_RESULT = "the table's result"


def as_setting(field: str, value: Any) -> str:
    """As the GM's `set` takes it."""
    if type(value) is int and value < 0:
        return f"{field}=={value}"
    return f"{field}={' '.join(map(str, value)) if isinstance(value, tuple) else value}"


def claims(state: State, command: Command) -> list[Result]:
    """A command's results, each with its name: by default every target, or else the actor."""
    named, actors_own = [], ("success", "at", *state.rules.declared.resources)
    for name, field, value in command.details.result if command.details else ():
        is_own = not command.targets or (field in actors_own and command.actor != GM)
        names = (name,) if name else (command.actor,) if is_own else command.targets
        named += [Result(each, field, value) for each in names if each in state.characters]
    return named


class Mismatches(NamedTuple):
    wrong: list[Mismatched]
    # Results for which the rules have only a guess, so that the table's word stands.
    trusted: list[Mismatched]
    # For each result, the values that the rules would take.
    right: dict[Result, list[Any]]

    @property
    def disputed(self) -> list[Result]:
        return [Result(each.target, each.field, each.recorded) for each in self.wrong]


def compare(game: Game, command: Command, events: list[Event]) -> Mismatches:
    """Where the command's results are not what `events`, not yet applied, bring about."""
    if command.action == "undo" or not claims(game.state, command):
        return Mismatches([], [], {})
    trial = type(game)(game.rules, game.seed, game.state.copy())
    trial.commit(command, events)
    return mismatches(game.state, trial, command, events)


def mismatches(before: State, trial: Game, command: Command, events: list[Event]) -> Mismatches:
    """The same, given the `trial` in which it has been played."""
    found = Mismatches([], [], {})
    apply = command.details is not None and command.details.apply
    rule = before.rules.actions[command.action].rule
    for claim in claims(before, command):
        name, field, value = claim
        assert name is not None
        is_relative = is_change(before.rules, field, value)
        right = found.right[claim] = (
            _right_changes(before, trial.state, events, name, field)
            if is_relative
            else _right_answers(trial.state, events, name, field)
        )
        if value in right and (is_relative or (name, field) not in trial.state.doubts):
            continue
        possible = _can_apply(trial.state, name, field, value)
        result = Mismatched(name, field, value, right[0], possible, rule)
        if possible and _is_a_guess(trial, result):
            found.trusted.append(worked_out(before, result))
        elif value not in right:
            found.wrong.append(attrs.evolve(result, applied=apply and possible))
    return found


def _is_a_guess(trial: Game, result: Mismatched) -> bool:
    """Whether a spot that the table never gave may account for its result."""
    name, field = result.target, result.field
    doubted = {(e.target, e.field) for e in trial.events if type(e) is Doubted and e.in_doubt}
    if field == "damage":
        return (name, "hp") in doubted and int(str(result.recorded)) > int(str(result.expected))
    if field == "gain":
        return any((name, pool) in doubted for pool in trial.rules.declared.resources)
    if (name, doubted_field(trial.state, field)) not in trial.state.doubts:
        return False
    # What was left out can only have hurt. And a change to HP shows nothing of earlier rows.
    if field in ("hp", "temp_hp"):
        is_lower = int(str(result.recorded)) <= int(str(result.expected))
        # A data rule's unwritten roll may have healed.
        is_lower |= trial.rules.resolver is not None
        return is_lower and (
            not is_change(trial.state.rules, field, result.recorded) or (name, "hp") in doubted
        )
    return True


def _right_answers(after: State, events: list[Event], name: str, field: str) -> list[Any]:
    """A table may write down an amount before or after the caps have had their say."""
    if field == "damage":
        blows = [e for e in events if type(e) is Damage and e.target == name]
        lost, absorbed = sum(e.amount for e in blows), sum(e.absorbed for e in blows)
        return [sum(amount for e in blows for _, amount in e.terms), lost + absorbed, lost]
    if field == "gain":
        gains = [e for e in events if type(e) is Recover and e.target == name][:1]
        return [sum(e.amount for e in gains), sum(e.amount + e.wasted for e in gains)]
    if field == "success":
        return [any(type(event) is Attempted and event.success for event in events)]
    character = after.characters[name]
    if field in after.rules.ruleset.statuses():
        return [field in character.statuses]
    return [character.get(field)]


def _right_changes(
    before: State, after: State, events: list[Event], name: str, field: str
) -> list[str]:
    """How much a number has changed, and how much it would have but for 0 and its maximum."""
    made = after.characters[name].get(field) - before.characters[name].get(field)
    uncapped = made
    for event in events:
        if type(event) is Recover and (event.target, event.resource) == (name, field):
            uncapped += event.wasted
        elif type(event) is Damage and (event.target, "hp") == (name, field):
            uncapped -= sum(amount for _, amount in event.terms) - event.amount - event.absorbed
    right = [f"{made:+}", f"{uncapped:+}"] if made else ["+0", "-0", f"{uncapped:+}"]
    # Where a number is left under 0, morale=-5 may as well mean how it stands.
    return [*right, str(left)] if (left := after.characters[name].get(field)) < 0 else right


def worked_out(before: State, wrong: Mismatched) -> Mismatched:
    """With the number that the table's change comes to, in place of the change."""
    if not is_change(before.rules, wrong.field, wrong.recorded):
        return wrong
    target, by = before.characters[wrong.target], int(str(wrong.recorded))
    return attrs.evolve(wrong, recorded=changed(before, target, wrong.field, by))


def _ruling(name: str, field: str, value: Any) -> Command:
    return Command(GM, "set", (name,), (as_setting(field, value),))


def _can_apply(after: State, name: str, field: str, value: Any) -> bool:
    if field in OUTCOMES:
        return field != "success"
    return is_legal(after, _ruling(name, field, value))


def amend(state: State, command: Command, events: list[Event], wrong: list[Mismatched]) -> None:
    """Put the table's amounts in the place of the rules', so that totals count what was played."""
    for each in wrong:
        if not each.applied or type(each.recorded) is not int or command.actor == GM:
            continue
        name, value = each.target, each.recorded
        character = state.characters[name]
        resource = regained(state, command)
        if each.field == "damage":
            _replace_blow(state, command, events, name, value)
        elif each.field == "gain":
            _replace_gain(state, command, events, name, resource, value)
        elif each.field == "hp" and name in command.targets and value < character.hp:
            _replace_blow(state, command, events, name, character.hp + character.temp_hp - value)
        elif each.field == resource and _may_restore(state, command):
            gain = max(value - character.get(resource), 0)
            _replace_gain(state, command, events, name, resource, gain)


def _may_restore(state: State, command: Command) -> bool:
    """In every game, heals and spells go with these two."""
    return command.action in ("heal", "cast") or state.rules.actions[command.action].restores


def regained(state: State, command: Command) -> str:
    """The resource that a command names, or else HP."""
    named = set(command.using).difference(state.rules.abilities)
    return next((name for name in state.rules.declared.resources if name in named), "hp")


def _replace_blow(
    state: State, command: Command, events: list[Event], name: str, dealt: int
) -> None:
    blows = [e for e in events if isinstance(e, Damage | Shrugged) and e.target == name]
    events[:] = [event for event in events if event not in blows]
    terms: Terms = tuple(term for blow in blows for term in blow.terms)
    terms += ((TABLES_RESULT, dealt - sum(amount for _, amount in terms)),)
    actor = command.actor if name in command.targets else None
    rule = blows[0].rule if blows else state.rules.actions[command.action].rule
    paid = [event for event in events if type(event) is Paid]
    events.append(hurt(actor, state.characters[name], terms, rule, paid))


def _replace_gain(
    state: State, command: Command, events: list[Event], name: str, resource: str, gain: int
) -> None:
    actor, target = state.characters[command.actor], state.characters[name]
    gains = [e for e in events if type(e) is Recover and (e.target, e.resource) == (name, resource)]
    events[:] = [event for event in events if event not in gains]
    rule = gains[0].rule if gains else state.rules.actions[command.action].rule
    most = target.max_hp if resource == "hp" else None
    events.append(regain(actor, target, resource, gain, most, rule))


def rulings(game: Game, wrong: list[Mismatched]) -> Iterator[Event]:
    """Once the command is played: what it takes to leave everyone as the table has them."""
    for each in wrong:
        if each.applied and each.field not in OUTCOMES:
            ruling = _ruling(each.target, each.field, each.recorded)
            stands = each.recorded in _right_answers(game.state, [], each.target, each.field)
            if not stands and is_legal(game.state, ruling):
                yield from events_of(game.state, ruling, game.dice)
