"""The recover action: when it is allowed, and what it does for fatigue."""

from functools import partial

from engine.dice import SUM, Dice
from engine.games.ruins.doubles import attempt
from engine.games.ruins.engagement import ENGAGED_WITHIN, engaging, nearest_in_sight, unengaged
from engine.games.ruins.text import disputed, reading
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.numbers import regain
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.abilities import sighting
from engine.mechanics.space import distance, facing
from engine.story import declare_purpose
from engine.words import counted
from events.command import Command
from events.event import Event, Point

RESOURCES = ("fatigue", "mp", "psp")
POOL_OF = {"psionist": "psp", "preserver": "mp", "defiler": "mp"}

declare_purpose("gain", "for the amount")


def too_near(state: State, actor: Character, spot: Point) -> Character | None:
    near = state.rules.options["ruins.near_within"]
    other = nearest_in_sight(state, actor, spot, near)
    if other and reading(state.rules, "ruins.near") == "exclusive":
        ends = facing(state, actor, other, spot)
        return other if state.rules.board.closer_than(*ends, near) else None
    return other


def undisturbed(state: State, actor: Character, spot: Point) -> bool:
    """Whether the character could recover on that spot."""
    return not (too_near(state, actor, spot) or engaging(state, actor, spot))


def roll_gain(actor: Character, dice: Dice, events: list[Event], rule: str) -> int:
    events.append(rolled := dice.roll(actor.name, "gain", (("double 6", 1),), SUM, rule))
    return rolled.amount


@condition(Rank.REPEATS)
def _not_a_third_time(state: State, actor: Character, command: Command) -> Verdict:
    if state.phase != "fight":
        return None
    times, most = state.taken.count("recover"), state.rules.options["ruins.recoveries"]
    return "ruins.recover_twice", times < most, partial(_how_often, actor, times, most)


def _how_often(actor: Character, times: int, most: int) -> str:
    return f"{actor.name} has recovered {counted(times, 'time')} this turn; the limit is {most}."


@condition(firm=True)
def _one_resource(state: State, actor: Character, command: Command) -> Verdict:
    if len(command.using) != 1 or command.using[0] not in RESOURCES:
        return "ruins.recover_twice", False, "A recover action is for one of fatigue, mp and psp."
    if (resource := command.using[0]) == "fatigue":
        return None
    holds = POOL_OF.get(actor.sheet.source or "") == resource
    return "ruins.recover_source", holds, partial(_what_source, actor, resource, holds)


def _what_source(actor: Character, resource: str, holds: bool) -> str:
    source = actor.sheet.source
    return (
        f"{actor.name} is {f'a {source}' if source else 'no caster'}, "
        f"and has {'' if holds else 'no '}{resource.upper()} to recover."
    )


@condition(spatial=True)
def _not_engaged(state: State, actor: Character, command: Command) -> Verdict:
    return unengaged(state, actor, actor.spot, "ruins.recover_engaged")


@condition(spatial=True)
def _nobody_near(state: State, actor: Character, command: Command) -> Verdict:
    near = too_near(state, actor, actor.spot)
    return "ruins.recover_near", near is None, partial(_who_is_nearest, state, actor, near)


def _who_is_nearest(state: State, actor: Character, near: Character | None) -> str:
    rules = state.rules
    limit = rules.board.measure(rules.options["ruins.near_within"])
    needs = "more than" if reading(rules, "ruins.near") == "inclusive" else "at least"
    standing = [other for other in state.opponents(actor) if other.hostile]
    standing.sort(key=lambda other: distance(state, actor, other))
    if not standing:
        return "No opponent is still fighting."
    nearest = sighting(state, actor, near or standing[0])
    return f"{nearest}; one in sight needs to be {needs} {limit} away."


def _recover(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    """MP and PSP come from the riders of their own mechanics."""
    events: list[Event] = []
    if command.using == ("fatigue",):
        rule = "ruins.recover_fatigue"
        double = attempt(state, dice, events, actor, command, "aptitude", rule)
        gain = state.rules.options["ruins.fatigue_gain"] if double else 0
        if double == 6:
            gain = roll_gain(actor, dice, events, rule)
        events.append(regain(actor, actor, "hp", gain, actor.max_hp, rule))
    return events


MECHANIC = Mechanic(
    rules=(
        Rule("ruins.recover", "book", "An action can win back fatigue, MP or PSP."),
        Rule(
            "ruins.recover_twice",
            "book, ruling",
            "A turn has room for two recover actions, of whatever kinds. One action is for one "
            "resource.",
            (Option("ruins.recoveries", 2, "recover actions in a turn"),),
        ),
        Rule("ruins.recover_engaged", "book", "The engaged cannot recover.", (ENGAGED_WITHIN,)),
        Rule(
            "ruins.recover_near",
            "book",
            "Nobody can recover while they can see a standing opponent within 10 cm.",
            (
                Option("ruins.near_within", 10, "the distance that counts as near"),
                disputed("ruins.near", "whether exactly that distance is near"),
            ),
        ),
        Rule(
            "ruins.recover_fatigue",
            "book",
            "Fatigue is recovered by testing aptitude: a d6 of it for a double 6, and 1 for any "
            "other double.",
            (Option("ruins.fatigue_gain", 1, "fatigue from a double under 6"),),
        ),
        Rule(
            "ruins.recover_cap",
            "book, ruling",
            "Recovery stops at the starting score, for fatigue and MP. We take that to be the "
            "number on the sheet, since a defiler starts with none. One may try even when full.",
        ),
        Rule(
            "ruins.recover_source",
            "book",
            "PSP is for psionists, and MP for preservers and defilers. Those who pray have none.",
        ),
    ),
    actions=(
        Action(
            name="recover",
            phrase=("take a recover action", "for {resource}"),
            rule="ruins.recover",
            conditions=(_one_resource, _not_engaged, _nobody_near),
            resolve=_recover,
            restores=True,
            propose=lambda state, actor: (
                Command(actor.name, "recover", using=(resource,)) for resource in RESOURCES
            ),
            words=lambda rules: RESOURCES,
        ),
    ),
    guards=((named("recover"), _not_a_third_time),),
)
