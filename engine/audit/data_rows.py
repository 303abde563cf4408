"""Judges one row under data rules. Offers may break into it, so it is rehearsed first."""

from collections.abc import Iterator

import attrs
from msgspec.structs import replace

from engine.audit import doubts, guesses, reactions, results
from engine.audit.areas import caught_by
from engine.audit.conditions import UNWRITTEN, Check, checks
from engine.audit.dice import DICE_RULE, AssumedDice
from engine.audit.rehearsal import Rehearsal, as_written, rehearse, resolved
from engine.audit.row_dice import RowDice, Written
from engine.audit.unwritten import other_pasts
from engine.effects.language.effects import Use, all_within
from engine.effects.resolving.resolver import program_of
from engine.kernel.decide import Refusal, check, events_of
from engine.kernel.game import Game
from engine.kernel.numbers import hurt, regain
from engine.kernel.resolution import ANSWERS
from engine.kernel.state import State
from events.command import GM, Command, Details, Result
from events.event import Event
from events.kinds.combat import Attempted, Damage
from events.kinds.disputes import Mismatched, Overruled, Unchecked
from events.kinds.effects import Invoked


def play_implied(game: Game, command: Command) -> None:
    """What the audit plays for nobody: the end of a turn, or an answer that was not written."""
    if refusal := check(game.state, command):
        game.commit(command, refusal)
        return
    offer, notes = game.state.offer, list[Event]()
    if offer and command.action == ANSWERS["choice"]:
        notes.append(Unchecked(command.actor, "choice", offer.rules[0]))
    _commit(game, game.state, command, as_written(command), notes)


def judge(game: Game, command: Command, details: Details) -> None:
    who = None if command.actor == GM else command.actor
    past, state = _past_that_fits(game, command, details)
    found = list(checks(state, command))
    broken = [each for each in found if each.holds is False]
    if broken and (not details.apply or any(each.firm for each in broken)):
        game.commit(command, Refusal(broken[0].rule, broken[0].words))
        return
    notes: list[Event] = [Overruled(who, each.words, each.rule) for each in broken]
    notes += [
        Unchecked(who, _lacking(each, details), each.rule) for each in found if each.holds is None
    ]
    notes += [Unchecked(who, "earlier roll", event.rule) for event in past]  # type: ignore[attr-defined]

    row, trial = _best_reading(game, state, command, details)
    if row.assumed:
        notes.append(Unchecked(who, "dice", DICE_RULE))
    if fault := trial.row.fault:
        row.is_excused = True
        if not trial.row.is_senseless and _dice_rest_on_a_guess(state, command, details, row):
            notes.append(Unchecked(who, "map" if details.no_map else "spot", DICE_RULE))
        elif details.apply and not trial.row.is_senseless:
            notes.append(Overruled(who, fault, DICE_RULE))
        else:
            first = broken[0] if broken else Check(DICE_RULE, False, fault)
            game.commit(command, Refusal(first.rule, first.words))
            return
    notes += _leave_out_hazards(state, command, row)
    notes += _weigh_results(state, command, row, trial)
    _commit(game, state, command, row, [*dict.fromkeys(notes), *past])


def _lacking(unchecked: Check, details: Details) -> str:
    return "earlier roll" if unchecked.words == UNWRITTEN else "map" if details.no_map else "spot"


def _past_that_fits(game: Game, command: Command, details: Details) -> tuple[list[Event], State]:
    """A row that is right only if an unwritten roll went the other way shows that it did."""

    def fits(state: State) -> bool:
        if any(c.holds is False or c.words == UNWRITTEN for c in checks(state, command)):
            return False
        trial = _best_reading(game, state, command, details)[1]
        return not (trial.row.fault or trial.left)

    pasts = list(other_pasts(game.state))
    if pasts and not fits(game.state):
        for events, state in pasts:
            if fits(state):
                return events, state
    return [], game.state


def _best_reading(
    game: Game, state: State, command: Command, details: Details
) -> tuple[Written, Rehearsal]:
    row = as_written(command)
    row.is_forced = reactions.is_unoffered(state, command)
    if caught := caught_by(state, command, details.no_map):
        row.catches = caught.names
    trial = rehearse(game, state, command, row)
    if trial.row.is_senseless and details.result and not any(row.groups):
        return _assumed(game, state, command, row)
    if trial.row.is_interleaved:
        # A row has all its own dice first, whenever the rules come to the rolls that they cause.
        own = trial.row.own_rolls
        parted = replace(row, groups=row.groups[:own], caused=row.groups[own:])
        if not (again := rehearse(game, state, command, parted)).row.fault or trial.row.fault:
            return parted, again
    for other in _other_readings(game, state, command, row) if trial.row.fault else ():
        if not (again := rehearse(game, state, command, other)).row.fault:
            return other, again
    return row, trial


def _other_readings(game: Game, state: State, command: Command, row: Written) -> Iterator[Written]:
    """A table leaves out a save that cannot succeed, and throws the dice of darts together."""
    if targets := row.catches or command.targets:
        probe = rehearse(game, state, command, replace(row, unrolled=targets))
        if probe.row.doomed:
            yield replace(row, unrolled=tuple(probe.row.doomed))
    if len(row.groups) == 1 and len(row.groups[0]) > 1 and _repeats_itself(state, command):
        yield replace(row, groups=[(face,) for face in row.groups[0]])


def _repeats_itself(state: State, command: Command) -> bool:
    script = program_of(state).scripts.get(command.using[0]) if command.using else None
    return bool(script and any(isinstance(each, Use) for each in all_within(script.do)))


def _assumed(game: Game, state: State, command: Command, row: Written) -> tuple[Written, Rehearsal]:
    """It counts as a success, unless a failure gives its very results and brings its answers."""
    said = {value for _, field, value in results.claims(state, command) if field == "success"}
    for outcome in () if True in said else ("failure", "foiled"):
        failed = replace(row, assumed=outcome)
        trial = rehearse(game, state, command, failed)
        wrong = [
            each for each in _mismatches(state, command, trial).wrong if each.field != "success"
        ]
        if not trial.left and (False in said or not wrong):
            return failed, trial
    row = replace(row, assumed="failure" if False in said else "success")
    return row, rehearse(game, state, command, row)


def _dice_rest_on_a_guess(state: State, command: Command, details: Details, row: Written) -> bool:
    """Whether the rules look at a spot that the table never gave, before its dice go wrong."""
    dice = RowDice(replace(row, groups=list(row.groups), caused=row.caused and list(row.caused)))
    names = list(state.characters if details.no_map else guesses.unplaced(state))
    looked = guesses.looks_at(state, names, lambda unknown: resolved(unknown, command, dice))
    return looked and not dice.row.fault


def _leave_out_hazards(state: State, command: Command, row: Written) -> list[Event]:
    if command.actor == GM or not state.rules.actions[command.action].speed:
        return []

    def outcome(layout: State) -> list[Event]:
        events = events_of(layout, command, AssumedDice(None))
        return [event for event in events if type(event) is Damage]

    left_out = guesses.doubtful(state, command.actor, command.to, outcome).values()
    row.left_out = tuple(event.rule for event in left_out if type(event) is Damage)
    return doubts.remarks(command.actor, left_out)


def _aimed(command: Command, trial: Rehearsal) -> Command:
    """A result with no name is about those whom an area caught, or whom a reaction struck."""
    uses = (e for e in trial.game.events if type(e) is Invoked and e.actor == command.actor)
    return command._replace(targets=command.targets or next((e.targets for e in uses), ()))


def _mismatches(state: State, command: Command, trial: Rehearsal) -> results.Mismatches:
    """An ability that rolls nothing itself succeeds if someone fails to save."""
    events, command = trial.game.events, _aimed(command, trial)
    tried = [event for event in events if type(event) is Attempted]
    own = [event for event in tried if event.actor == command.actor]
    saves = [attrs.evolve(e, success=not e.success) for e in tried if e.actor in command.targets]
    others = [event for event in events if type(event) is not Attempted]
    return results.mismatches(state, trial.game, command, [*others, *(own or saves)])


def _weigh_results(state: State, command: Command, row: Written, trial: Rehearsal) -> list[Event]:
    """The remarks on the row's results. Those that are to stand go into `row`."""
    assert command.details
    is_unchecked = bool(row.assumed) or any(
        type(event) is Unchecked and event.missing == "roll" for event in trial.game.events
    )
    if row.assumed:
        command = command._replace(details=attrs.evolve(command.details, apply=True))
    wrong, trusted = _mismatches(state, command, trial)
    stated = [results.worked_out(state, each) for each in wrong]
    aimed, row.regains = _aimed(command, trial), results.regained(state, command)
    row.results = [
        r for each in stated + trusted if each.applied for r in _standing(state, aimed, each)
    ]
    # With no dice the rules have no result to set against the table's, unless that is impossible.
    disputed = [
        each
        for each in wrong
        if not (is_unchecked and each.field == "success") and not (row.assumed and each.applied)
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


def _commit(game: Game, state: State, command: Command, row: Written, notes: list[Event]) -> None:
    dice = RowDice(row)
    declared, *events = resolved(state, command, dice)
    game.commit(command, [declared, *notes, *events])
    for finished in dice.finish():
        for event in _rest_of_results(game, finished):
            game.note(event)


def _rest_of_results(game: Game, row: Written) -> Iterator[Event]:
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
