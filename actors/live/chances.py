"""What a command is likely to do, for the player who is about to give it.

It is tried on made-up dice in the world that a policy would guess, so that neither the seed nor a
hidden sheet has any bearing on the answer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import trio

from actors.memory import Memory
from actors.view import View
from engine.dice import Dice, KeyedDice, UnknownOddsError
from engine.dice.outcomes import outcomes_of
from engine.effects.resolving import aiming
from engine.effects.resolving.frames import Emit, Judge, Pending, from_text
from engine.kernel.decide import is_legal, resolve
from engine.kernel.evolve import evolve_all
from engine.kernel.game import Game
from engine.kernel.knowledge import knows_sheets
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from engine.mechanics import areas
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted, Damage, Paid, Recover
from events.kinds.effects import Offered

# A command with many events gets fewer trials, so that a preview stays quick.
MOST_TRIALS, LEAST_TRIALS, _EVENTS = 400, 50, 8_000
_MOST_ANSWERS = 20
# Whom it is about, what is counted, and any more that it takes to say which.
Tally = Counter[tuple[str, str, str]]


async def chances_of(
    state: State, past: Sequence[Event], command: Command
) -> dict[str, Any] | None:
    """For a legal command. An answer is played to the end of the command that it broke into."""
    if state.offer and _puts_off_a_secret(state, state.offer):
        return None
    game = Game(state.rules, b"no seed", state)
    game.events = list(past)
    world = View(state, command.actor, Memory(game, command.actor)).guess()
    knows = knows_sheets(state, command.actor)
    hidden = {name for name in world.characters if not knows(name)}
    if not is_legal(world, command):
        return None
    outcomes, trials = await _outcomes(world, command)
    whole, tally = sum(weight for _, weight in outcomes), Tally()
    for events, weight in outcomes:
        tally.update({key: n * weight for key, n in _tally(world, events).items()})
    means = {key: total / whole for key, total in tally.items() if total or key[1] == "succeeds"}
    names = list(dict.fromkeys(name for name, _, _ in means))
    team = world.characters[command.actor].team
    named = {*names, *command.targets, *(other for _, _, other in means)}
    return {
        "trials": trials,
        "guessed": sorted(hidden & named),
        "characters": [
            {
                "name": name,
                "own_side": world.characters[name].team == team,
                **_figures(world, name, means, is_hidden=name in hidden),
            }
            for name in names
        ],
    }


def _puts_off_a_secret(state: State, offer: Offered) -> bool:
    """What waits may come from a hidden sheet, or from dice that the log does not show yet."""
    return state.rules.hides_sheets or any(
        isinstance(frame, Emit | Pending) or (isinstance(frame, Judge) and frame.act)
        for frame in from_text(offer.stack)
    )


async def _outcomes(
    world: State, command: Command
) -> tuple[list[tuple[list[Event], int]], int | None]:
    """With their weights, and the number of trials unless they are exact."""
    play = partial(_play, world, command)
    if not world.rules.resolver:
        # A rule may read the faces, which exact odds do not have.
        with suppress(UnknownOddsError, TypeError):
            return outcomes_of(play), None
    outcomes: list[tuple[list[Event], int]] = []
    events = 0
    while len(outcomes) < (LEAST_TRIALS if events > _EVENTS else MOST_TRIALS):
        outcomes.append((played := play(KeyedDice(b"trial %d" % len(outcomes))), 1))
        if not any(event.kind == "roll" for event in played):
            return outcomes, None
        events += len(played)
        await trio.lowlevel.checkpoint()
    return outcomes, len(outcomes)


def _play(world: State, command: Command, dice: Dice) -> list[Event]:
    """Whoever is asked gives the usual answer, so nobody reacts."""
    events = last = resolve(world, command, dice)
    for _ in range(_MOST_ANSWERS):
        if last[-1].kind != "offer" or not isinstance(dice, KeyedDice):
            break
        evolve_all(world := world.copy(), last)
        dice.count(last)
        assert world.offer
        last = resolve(world, answers_to(world.offer)[0], dice)
        events = events + last
    return events


def _tally(world: State, events: list[Event]) -> Tally:
    tally = Tally()
    for event in events:
        if type(event) is Attempted:
            other = event.target if event.target not in (None, event.actor) else ""
            tally[event.actor, "succeeds", other or ""] |= event.success
        elif type(event) is Damage and (amount := event.amount + event.absorbed):
            tally[event.target, "damage", ""] += amount
            tally[event.target, "hurt", ""] = 1
            tally[event.target, "falls", ""] |= event.hp == 0
        elif type(event) is Recover:
            tally[event.target, "regains", event.resource] += event.amount
        elif type(event) is Paid:
            tally[event.target, "pays", event.resource] += event.amount
    evolve_all(after := world.copy(), events)
    for name, character in after.characters.items():
        for status in character.statuses.keys() - world.characters[name].statuses.keys():
            if status not in world.rules.declared.fallen:
                tally[name, "becomes", status] = 1
    return tally


def _figures(
    world: State, name: str, means: dict[tuple[str, str, str], float], *, is_hidden: bool
) -> dict[str, Any]:
    def of(what: str) -> Iterator[tuple[str, float]]:
        return ((key[2], round(mean, 4)) for key, mean in means.items() if key[:2] == (name, what))

    label = world.rules.label
    return {
        # By whom it is against, or "" for nobody.
        "succeeds": dict(of("succeeds")),
        "hurt": dict(of("hurt")).get("", 0),
        "damage": dict(of("damage")).get("", 0),
        # Hidden HP are too wild a guess to say.
        "falls": None if is_hidden else dict(of("falls")).get("", 0),
        "regains": {label(pool): mean for pool, mean in of("regains")},
        "pays": {label(pool): mean for pool, mean in of("pays")},
        "becomes": {label(status): share for status, share in sorted(of("becomes"))},
    }


def area_of(state: State, command: Command) -> dict[str, Any] | None:
    """The outline of the area that a legal command covers."""
    ability = state.rules.abilities.get(command.using[0]) if command.action == "use" else None
    if not (ability and ability.script and ability.script.area):
        return None
    user = state.characters[command.actor]
    return areas.outline(state, user, ability.script.area, aiming.aim_of(state, command))
