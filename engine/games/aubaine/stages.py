"""A campaign's way through its stages: by itself in a playtest, by the GM's word at a table."""

from collections.abc import Iterator

from engine import limits
from engine.dice import Dice, KeyedDice
from engine.games.aubaine.party import is_left_behind, open_camp, rejoin, stage_started
from engine.games.aubaine.rest import scheduled_rest
from engine.games.aubaine.rewards import stage_rewards
from engine.kernel.evolve import evolves
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.state import Character, State
from engine.mechanics.opening import enter, start_fight
from engine.story import Seen, tells
from engine.words import clock
from events.command import Command
from events.event import Event
from events.kinds.campaign import StageStarted, Waited
from events.kinds.table import Exited, SessionDecided, TurnStarted

RULE = "aubaine.stages"


def _next_fight(state: State) -> int | None:
    stages = state.rules.stages
    return next((n + 1 for n in range(state.stage, len(stages)) if stages[n].fight), None)


def _result(state: State) -> str | None:
    return None if state.drawn_fights else state.rules.party


def _go_on(state: State, dice: KeyedDice) -> Iterator[Event]:
    if state.phase != "camp":
        yield from _after_fight(state, dice)
    while state.phase == "camp" and not state.by_hand:
        waiting = (
            state.order[state.order.index(state.active) + 1 :] if state.active else state.order
        )
        for name in waiting:
            if not state.characters[name].down:
                yield TurnStarted(name, 0, state.turn + 1, 0)
                return
        if state.stage == len(state.rules.stages):
            yield from _finish(state, _result(state))
        elif state.rules.stages[state.stage].fight:
            yield from _fight(state, dice)
            return
        else:
            yield from _pause(state, dice)


def _after_fight(state: State, dice: KeyedDice) -> Iterator[Event]:
    party, winner = state.rules.party, state.fight_winner
    anyone_up = any(not member.down for member in state.members(party))
    if winner not in (party, None) or not anyone_up:
        yield from _finish(state, None if winner == party else winner)
        return
    for character in state.characters.values():
        if character.team != party and character.at is not None:
            yield Exited(character.name, RULE)
    if not state.by_hand and winner == party:
        yield from stage_rewards(state, state.rules.stages[state.stage - 1])
    if state.by_hand and _next_fight(state) is None:
        yield SessionDecided(_result(state), False, RULE)
    yield open_camp(state, dice)


def _finish(state: State, winner: str | None) -> Iterator[Event]:
    yield stage_started(state, state.stage + 1, "end")
    yield SessionDecided(winner, True, RULE)


def _pause(state: State, dice: KeyedDice) -> Iterator[Event]:
    stage = state.rules.stages[state.stage]
    yield stage_started(state, state.stage + 1, stage.what)
    if stage.rest in ("short", "long"):
        yield from scheduled_rest(state, stage.rest, stage.interrupted)
    elif stage.wait is not None:
        yield Waited(stage.wait, state.minutes + stage.wait, RULE)
    yield from stage_rewards(state, stage)
    yield open_camp(state, dice)


def _has_come(state: State, member: Character) -> bool:
    """Whether a member was in an earlier fight. One who was left for dead may have been raised."""
    rules = state.rules
    if rules.resolver is None or member.sheet.arrives is not None or not state.fights:
        return False
    earlier = (name for cast in rules.casts[: state.stage - 1] for name in cast)
    return member.sheet.team == rules.party and (
        member.name not in rules.staged or member.name in earlier
    )


def _fight(state: State, dice: KeyedDice) -> Iterator[Event]:
    rules, number = state.rules, _next_fight(state)
    assert number is not None
    yield stage_started(state, number, "fight")
    yield from rejoin(state)
    party = [m for m in state.members(rules.party) if m.at is not None or _has_come(state, m)]
    cast = [name for name in rules.casts[number - 1] if name not in (m.name for m in party)]
    if state.fights:
        yield from (Exited(m.name, RULE) for m in party if m.at and is_left_behind(state, m))
        returning = [
            m.name for m in party if m.name not in state.placed and "dead" not in m.statuses
        ]
        yield from enter(state, dice, returning)
    else:
        cast += [
            n
            for n, sheet in rules.sheets.items()
            if sheet.team != rules.party and n not in rules.staged
        ]
    veterans = {name for earlier in rules.casts[: number - 1] for name in earlier}
    yield from enter(state, dice, [n for n in cast if n not in veterans and n not in state.placed])
    yield from enter(state, dice, [n for n in cast if n in veterans], fresh=True)
    yield from start_fight(state, dice)


@condition(firm=True)
def _between_fights(state: State, actor: Character, command: Command) -> Verdict:
    if state.phase != "camp":
        return RULE, False, f"A fight is on, and '{command.action}' must come between fights."
    if not state.by_hand:
        return RULE, False, "This session follows the scenario's stages by itself."
    return None


@condition(firm=True)
def _fight_left(state: State, actor: Character, command: Command) -> Verdict:
    if (number := _next_fight(state)) is None:
        return RULE, False, "The scenario has no fight left."
    return RULE, True, f"The next fight is stage {number}."


@condition(firm=True)
def _some_minutes(state: State, actor: Character, command: Command) -> Verdict:
    text = command.using[0] if len(command.using) == 1 else ""
    if text.isascii() and text.isdecimal() and len(text) < 9 and int(text) <= limits.NUMBER:
        return None
    return RULE, False, f"'wait' needs a whole number of minutes, up to {limits.NUMBER:,}."


def _wait(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    minutes = int(command.using[0])
    return [Waited(minutes, state.minutes + minutes, RULE)]


@evolves(StageStarted)
def _stage_started(state: State, event: StageStarted) -> None:
    state.stage = event.number
    state.rest_offered = event.what == "offer"
    state.active = None


@evolves(Waited)
def _waited(state: State, event: Waited) -> None:
    state.minutes = event.minutes
    if event.amount:
        state.just_rested = False


_STAGES = {
    "fight": "a fight",
    "short": "a Short Rest",
    "long": "a Long Rest",
    "offer": "the chance of a Short Rest",
    "wait": "a wait",
    "reward": "a reward",
}


@tells(StageStarted)
def _tell_stage_started(state: State, seen: Seen) -> str | None:
    return f"Stage {seen.number} is {_STAGES[seen.what]}." if seen.what in _STAGES else None


@tells(Waited)
def _tell_waited(state: State, seen: Seen) -> str:
    return f"The party waits {clock(seen.amount)}; the clock reads {clock(seen.minutes)}."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "A campaign takes the players' team through its stages in order, keeping HP, Energy, "
            "uses and rewards, until it loses a fight or none are left. A drawn fight pays no "
            "reward, and makes the whole campaign a draw at best. Between fights members take "
            "turns by initiative, and heal one another freely, at any distance. Each fight puts "
            "them back on their starting spots, those who fled among them. Under data rules the "
            "dead are left behind: they take no part in later fights, and are granted nothing.",
        ),
    ),
    actions=(
        Action(
            name="fight",
            phrase=("start the next fight",),
            told_by_outcome=True,
            rule=RULE,
            by_gm=True,
            cost=0,
            conditions=(_between_fights, _fight_left),
            resolve=lambda state, actor, command, dice: [],
            then=_fight,
        ),
        Action(
            name="wait",
            phrase=("let time pass",),
            told_by_outcome=True,
            rule=RULE,
            by_gm=True,
            cost=0,
            conditions=(_between_fights, _some_minutes),
            resolve=_wait,
            words=None,
            counts="minutes",
        ),
    ),
    between_fights=_go_on,
)
