"""Spells: boosted, then paid for or prayed for."""

from collections.abc import Iterator
from functools import partial

from engine.dice import Dice
from engine.games.ruins.doubles import attempt
from engine.games.ruins.recover import POOL_OF
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.numbers import pay
from engine.kernel.options import Option
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ability_of, declare, take_effect, usable, uses_of
from engine.scenario.faults import Fault
from engine.words import counted, listed
from events.command import Command
from events.event import Event

RULE = "ruins.cast"
BOOSTS = ("range", "power", "duration")
PRAYING = ("druid", "priest", "templar")


def cost_of(rules: Rulebook, using: tuple[str, ...]) -> int:
    """For a spell, followed by its boosts."""
    boost_cost: int = rules.options["ruins.boost_cost"]
    return rules.abilities[using[0]].cost + boost_cost * (len(using) - 1)


def pool_of(caster: Character) -> str:
    return POOL_OF.get(caster.sheet.source or "", "mp")


def _boost(state: State, command: Command, boost: str) -> int:
    if boost not in command.using:
        return 0
    each: int = state.rules.options[f"ruins.{boost}_boost"]
    return each * command.using[1:].count(boost)


@condition(firm=True)
def _castable(state: State, actor: Character, command: Command) -> Verdict:
    for boost in command.using[1:]:
        if boost not in BOOSTS:
            return RULE, False, f"After the spell come its boosts: {listed(BOOSTS, 'or')}."
    if state.phase != "fight" and ability_of(state, command).harmful:
        return "core.fight_end", False, "No fight is on, and a harmful spell needs one."
    return None


@condition(Rank.PRICE)
def _affordable(state: State, actor: Character, command: Command) -> Verdict:
    cost = cost_of(state.rules, command.using)
    if actor.sheet.source in PRAYING:
        return "ruins.prayer", True, partial(_what_to_roll, command, cost)
    pool = pool_of(actor)
    holds = cost <= getattr(actor, pool)
    return "core.cost", holds, partial(_what_to_pay, command, cost, actor, pool)


def _boosted(command: Command) -> str:
    spell, *boosts = command.using
    return f"{spell} with {counted(len(boosts), 'boost')}" if boosts else spell


def _what_to_roll(command: Command, cost: int) -> str:
    needs = f"a double {max(cost, 1)} or better"
    return f"{_boosted(command)} costs {cost}, so the prayer needs {needs}."


def _what_to_pay(command: Command, cost: int, actor: Character, pool: str) -> str:
    has = getattr(actor, pool)
    return f"{_boosted(command)} costs {cost} {pool.upper()}, and {actor.name} has {has}."


def _cast(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    events, cost = declare(state, actor, command), cost_of(state.rules, command.using)
    if actor.sheet.source in PRAYING:
        if not attempt(state, dice, events, actor, command, "power", "ruins.prayer", max(cost, 1)):
            return events
    elif cost:
        events.append(pay(actor, pool_of(actor), cost, "core.cost"))
    power, longer = _boost(state, command, "power"), _boost(state, command, "duration")
    return events + take_effect(state, actor, command, RULE, power, longer)


def _propose(state: State, actor: Character) -> Iterator[Command]:
    for command in uses_of(state, actor, "cast"):
        lasts = [("duration",)] if ability_of(state, command).inflicts else []
        for boosts in [(), ("power",), ("power",) * 3, ("range",), ("range", "power"), *lasts]:
            yield command._replace(using=(*command.using, *boosts))


def _beyond_their_means(rules: Rulebook) -> Iterator[Fault]:
    for name, sheet in rules.scenario.character.items():
        for held in sheet.held:
            cost, path = rules.abilities[held].cost, ("character", name)
            if sheet.source in PRAYING and cost > 6:
                yield Fault(path, f"cannot use {held}: no double meets a cost over 6")
            # PSP has no ceiling.
            elif sheet.source not in (*PRAYING, "psionist") and cost > sheet.mp:
                why = f"it costs {cost} MP, and the sheet has {sheet.mp}"
                yield Fault(path, f"cannot use {held}: {why}")


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, house",
            "Before any dice, a caster may boost a spell's `range` by 10 cm, its `power` by 1 or "
            "its `duration` by 1 action. Every boost adds 1 to the `cost` and can be taken again; "
            "power adds to damage, healing or temporary HP. Those with MP or PSP simply pay, and "
            "no spell can be defended against.",
            (
                Option("ruins.range_boost", 10, "range that a boost adds"),
                Option("ruins.power_boost", 1, "points that a boost adds"),
                Option("ruins.duration_boost", 1, "actions that a boost adds"),
                Option("ruins.boost_cost", 1, "what each boost costs"),
            ),
        ),
        Rule(
            "ruins.prayer",
            "book",
            "A druid, priest or templar tests power in place of paying, and gets the spell when "
            "the double shows its cost or more. A cost over 6 is never met.",
        ),
    ),
    actions=(
        Action(
            name="cast",
            phrase=("cast", "{first}", "on {targets}", ", boosting {repeated}"),
            rule=RULE,
            between_fights=True,
            conditions=(
                *usable(lambda state, command: _boost(state, command, "range")),
                _castable,
                _affordable,
            ),
            resolve=_cast,
            propose=_propose,
            words=lambda rules: [*rules.abilities, *BOOSTS],
        ),
    ),
    warnings=_beyond_their_means,
    reads=("source", "mp", "psp"),
)
