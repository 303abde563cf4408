"""Short and Long Rests."""

from collections.abc import Iterator
from fractions import Fraction

from engine import limits
from engine.dice import Dice, KeyedDice
from engine.games.aubaine.party import open_camp, rejoin, with_the_party
from engine.kernel.evolve import evolves, reset
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.numbers import change
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.story import Seen, tells
from engine.words import clock, counted
from events.command import Command
from events.event import Event
from events.kinds.campaign import PartyRested, Rest
from events.kinds.table import FightStarted

RULE = "aubaine.rest"
_FORMS = [(length, *how) for length in ("short", "long") for how in ((), ("interrupted",))]


def _allowance(state: State, length: str) -> tuple[str, bool, str]:
    options = state.rules.options
    if length == "short":
        most, taken = options["aubaine.short_rests"], state.short_rests
        had = counted(taken, "Short Rest")
        words = f"The party has had {had} since a Long Rest; the limit is {most}."
        return "aubaine.two_short_rests", taken < most, words
    if state.long_rest_ended is None:
        return "aubaine.long_rest_gap", True, "This is the party's first Long Rest."
    since, gap = state.minutes - state.long_rest_ended, options["aubaine.long_rest_gap"]
    words = f"The last Long Rest ended {counted(since, 'minute')} ago; it must be at least {gap}."
    return "aubaine.long_rest_gap", since >= gap, words


def _rest(state: State, length: str, interrupted: bool) -> list[Event]:
    if interrupted:
        return [PartyRested(length, "interrupted", state.minutes, state.short_rests, RULE)]
    options, rule = state.rules.options, f"aubaine.{length}_rest"
    minutes = state.minutes + options[f"aubaine.{length}_rest_minutes"]
    short_rests = state.short_rests + 1 if length == "short" else 0
    share, game = options[f"aubaine.{length}_rest_share"], state.rules.scenario.game
    events = [PartyRested(length, "taken", minutes, short_rests, rule), *rejoin(state)]
    for member in with_the_party(state):
        hp = restored(member.hp, member.max_hp, share)
        energy = restored(member.energy, member.max_energy, share)
        events.append(Rest(member.name, length, *hp, *energy, rule))
        if length == "long" or not (game and game.temp_hp_until == "long_rest"):
            events += change(member, "temp_hp", 0, "aubaine.temp_hp")
        for hook in state.rules.on_rest:
            events += hook(state, member, length)
    return events


def restored(now: int, most: int, share: Fraction) -> tuple[int, int, int]:
    """What is gained, what is wasted, and the value that it leaves."""
    offered = most * share.numerator // share.denominator
    gained = max(min(offered, most - now), 0)
    return gained, offered - gained, now + gained


def scheduled_rest(state: State, length: str, interrupted: bool) -> list[Event]:
    """A stage's rest is subject to the same limits as one that the party asks for."""
    rule, allowed, _ = _allowance(state, length)
    if not allowed:
        return [PartyRested(length, "not allowed", state.minutes, state.short_rests, rule)]
    return _rest(state, length, interrupted)


@condition(Rank.ACTOR, firm=True)
def _time_to_rest(state: State, actor: Character, command: Command) -> Verdict:
    if state.phase != "camp":
        return RULE, False, "A fight is on, and rests come between fights."
    if command.using not in _FORMS:
        return RULE, False, "A rest is short or long, with +interrupted if it was broken off."
    if not state.by_hand and not (state.rest_offered and command.using == ("short",)):
        return RULE, False, "The party can take a Short Rest when a stage offers one."
    return RULE, True, "No fight is on."


@condition()
def _allowed(state: State, actor: Character, command: Command) -> Verdict:
    return _allowance(state, command.using[0])


def _take_rest(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    staged = not state.by_hand and state.rules.stages[state.stage - 1].interrupted
    return _rest(state, command.using[0], staged or "interrupted" in command.using)


def _gather_again(state: State, dice: KeyedDice) -> Iterator[Event]:
    """Everyone gets a new turn after the rest, in which to swap skills."""
    if not state.by_hand:
        yield open_camp(state, dice)
        for procedure in state.rules.between_fights:
            yield from procedure(state, dice)


@evolves(PartyRested)
def _party_rested(state: State, event: PartyRested) -> None:
    state.minutes = event.minutes
    state.short_rests = event.short_rests
    state.rest_offered = False
    state.just_rested = event.outcome == "taken"
    if state.just_rested and event.length == "long":
        state.long_rest_ended = event.minutes


@evolves(Rest)
def _rested(state: State, event: Rest) -> None:
    member = state.characters[event.actor]
    member.hp = event.hp
    member.energy = event.energy
    reset(state, "short_rest", [member])
    if event.length == "long":
        reset(state, "long_rest", [member])


@evolves(FightStarted)
def _rest_is_over(state: State, event: FightStarted) -> None:
    state.just_rested = False


@tells(PartyRested)
def _tell_party_rested(state: State, seen: Seen) -> str:
    rest = f"{seen.length.capitalize()} Rest"
    if seen.outcome == "taken":
        return f"The party takes a {rest}; the clock reads {clock(seen.minutes)}."
    return f"The party's {rest} is {seen.outcome}, and gives nothing."


@tells(Rest)
def _tell_rest(state: State, seen: Seen) -> str:
    has_energy = seen.energy or any(sheet.energy for sheet in state.rules.sheets.values())
    if seen.amount is None or not (seen.amount or has_energy):
        return f"{seen.actor} rests."
    hp = state.rules.label("hp")
    if not has_energy:
        return f"{seen.actor} regains {seen.amount} {hp}, and has {seen.hp}."
    return (
        f"{seen.actor} regains {seen.amount} {hp} and {seen.energy_gained} Energy, "
        f"and has {seen.hp} {hp} and {seen.energy} Energy."
    )


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling",
            "A rest comes between fights, and does its good at the end. The whole party takes it "
            "at once, and one that is broken off is as if it had never begun.",
        ),
        Rule(
            "aubaine.short_rest",
            "book",
            "Ten minutes give back HP and Energy equal to half of their maximums, rounding down "
            "and never passing them, and renew what is limited per Short Rest.",
            (
                Option("aubaine.short_rest_minutes", 10, "how long it takes", most=limits.NUMBER),
                Option(
                    "aubaine.short_rest_share", 0.5, "the share of each maximum restored", "share"
                ),
            ),
        ),
        Rule(
            "aubaine.two_short_rests",
            "book",
            "After two Short Rests, the next must be a long one.",
            (Option("aubaine.short_rests", 2, "Short Rests between Long Rests"),),
        ),
        Rule(
            "aubaine.long_rest",
            "book",
            "Eight hours fill HP and Energy, and renew what is limited per rest of either kind.",
            (
                Option("aubaine.long_rest_minutes", 480, "how long it takes", most=limits.NUMBER),
                Option("aubaine.long_rest_share", 1, "the share of each maximum restored", "share"),
            ),
        ),
        Rule(
            "aubaine.long_rest_gap",
            "book, ruling",
            "Sixteen hours must separate Long Rests. They run from waking to lying down again, "
            "and the first Long Rest needs no wait.",
            (Option("aubaine.long_rest_gap", 960, "minutes between them", most=limits.NUMBER),),
        ),
        Rule(
            "aubaine.temp_hp", "book", "Temporary HP cannot be healed, and does not outlast a rest."
        ),
        Rule(
            "aubaine.rhythm",
            "book",
            "A yardstick, and not a rule: from one Long Rest to the next the game expects five or "
            "six real encounters and two Short Rests, which gives each character about double "
            "their maximum Energy to spend.",
        ),
    ),
    actions=(
        Action(
            name="rest",
            phrase=("call for a", "{first}", "rest"),
            rule=RULE,
            cost=0,
            between_fights=True,
            conditions=(_time_to_rest, _allowed),
            resolve=_take_rest,
            propose=lambda state, actor: (
                Command(actor.name, "rest", using=form) for form in _FORMS[::2]
            ),
            words=lambda rules: ["short", "long", "interrupted"],
            then=_gather_again,
        ),
    ),
)
