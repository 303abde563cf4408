"""Winning a captive over."""

from collections.abc import Iterable, Iterator

from engine.dice import Dice
from engine.games.rings.roll import CONTEST, contest, try_again
from engine.games.rings.surrender import score_names
from engine.kernel.attributes import Status
from engine.kernel.evolve import end_status, evolves
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.state import Character, State
from engine.mechanics.commands import one_target, target_standing
from engine.story import Seen, tells
from events.command import Command
from events.event import Event
from events.kinds.combat import Rolled
from events.kinds.rings import Left, SideChanged

RULE = "rings.convince"


@condition()
def _a_captive(state: State, actor: Character, command: Command) -> Verdict:
    target = state.characters[command.targets[0]]
    if "surrendered" not in target.statuses:
        return RULE, False, f"{target.name} is not surrendered."
    if not target.surrender_pair:
        return RULE, False, f"{target.name} gave up without losing a surrender roll."
    lost = f"{target.name} lost a surrender roll to {target.captors[0]}"
    return RULE, target.is_captive_of(actor.team), f"{lost}, and {actor.name} is of {actor.team}."


@condition()
def _same_pair(state: State, actor: Character, command: Command) -> Verdict:
    pair = state.characters[command.targets[0]].surrender_pair
    if not pair:
        return None
    used = command.using or pair
    why = f"The surrender was won with {'+'.join(pair)}, and this roll uses {'+'.join(used)}."
    return "rings.convince_roll", sorted(used) == sorted(pair), why


def _convince(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    pair = command.using or state.characters[command.targets[0]].surrender_pair
    events, won = contest(state, dice, actor, command, pair, RULE)
    return [*events, _convert(state, actor, command)] if won else events


def _convince_again(
    state: State, actor: Character, command: Command, again: Rolled, first_try: list[Event]
) -> list[Event]:
    attempt = try_again(again, first_try)
    return [attempt, _convert(state, actor, command)] if attempt.success else [attempt]


def _convert(state: State, actor: Character, command: Command) -> Event:
    target = state.characters[command.targets[0]]
    return SideChanged(actor.name, target.name, actor.team, target.home, "rings.convinced")


def _betrayed(state: State, attacker: Character, target: Character) -> Iterable[Event]:
    if target.team != target.home and attacker.team == target.team and attacker is not target:
        return [
            SideChanged(attacker.name, target.name, target.home, target.home, "rings.convinced")
        ]
    return ()


def _part_ways(state: State, winner: str | None) -> Iterator[Event]:
    rule = "rings.convert_leaves"
    for convert in state.characters.values():
        if convert.team != convert.home:
            team = convert.team if convert.sheet.joins else convert.home
            yield SideChanged(None, convert.name, team, team, rule)
            if not convert.sheet.joins and convert.at is not None:
                yield Left(convert.name, rule)


@evolves(SideChanged)
def _side_changed(state: State, event: SideChanged) -> None:
    target = state.characters[event.target]
    target.team, target.home = event.team, event.home
    for status in event.ends:
        end_status(state, target, status)
    target.statuses.update(dict.fromkeys(event.statuses))


def _ruled(character: Character, convinced: bool) -> list[Event] | None:
    home = character.home
    return None if convinced else [SideChanged(None, character.name, home, home, "core.ruling")]


@tells(SideChanged)
def _tell_side_changed(state: State, seen: Seen) -> str:
    if seen.team != seen.home:
        return f"{seen.target} is convinced, and now fights for {seen.team}."
    if seen.team == state.characters[seen.target].team:
        return f"{seen.target} joins {seen.team} for good."
    return f"{seen.target} goes back to {seen.team}."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling",
            "An opponent who lost a surrender roll, and has stayed surrendered since, can be won "
            "over by a second contest, on that turn or any later one. It is open to each captor, "
            "who rolls their own pool, and a failure changes nothing.",
            told=CONTEST,
        ),
        Rule(
            "rings.convince_roll",
            "book, ruling",
            "The contest repeats the surrender's stat and skill. The page speaks of a tactic "
            "here and a skill there, and we take them as the same thing.",
        ),
        Rule(
            "rings.convinced",
            "book, ruling",
            "For the rest of the fight the convinced belong to their new team in every way, "
            "unless it attacks them: then they go back, ready to fight. Being knocked out does "
            "not change their side.",
        ),
        Rule(
            "rings.convert_leaves",
            "book",
            "After the fight the convinced go their own way, but for those with `joins = true`.",
        ),
    ),
    actions=(
        Action(
            name="convince",
            phrase=("urge", "{targets}", "to change sides", "with {using}"),
            rule=RULE,
            conditions=(one_target, target_standing, _a_captive, _same_pair),
            resolve=_convince,
            retry=_convince_again,
            propose=lambda state, actor: (
                Command(actor.name, "convince", (other.name,)) for other in state.opponents(actor)
            ),
            words=score_names,
        ),
    ),
    on_attacked=_betrayed,
    on_fight_end=_part_ways,
    statuses=(Status("convinced", inflictable=False, ruled=_ruled),),
    reads=("joins",),
)
