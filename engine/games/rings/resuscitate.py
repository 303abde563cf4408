"""Being knocked out, and being brought round."""

from collections.abc import Iterable, Iterator

from engine.dice import Dice
from engine.kernel.attributes import Attribute, Status
from engine.kernel.evolve import evolves
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.commands import one_target
from engine.mechanics.health import drops, revive
from engine.mechanics.space import facing
from engine.words import counted
from events.command import Command
from events.event import Event
from events.kinds.combat import Fell, Revived

RULE = "rings.resuscitate"


@condition(firm=True)
def _knocked_out(state: State, actor: Character, command: Command) -> Verdict:
    target = state.characters[command.targets[0]]
    holds = "knocked_out" in target.statuses
    return RULE, holds, lambda: f"{target.name} is {'' if holds else 'not '}knocked out."


@condition(spatial=True)
def _adjacent(state: State, actor: Character, command: Command) -> Verdict:
    if state.phase != "fight":
        return None
    board, target = state.rules.board, state.characters[command.targets[0]]
    start, end = facing(state, actor, target)
    holds = board.reaches(start, end, board.melee_reach)

    def words() -> str:
        wall = "" if board.sees(start, end) else " behind a wall"
        return f"{target.name} is {board.gap(start, end)} away{wall}, and must be adjacent."

    return RULE, holds, words


@condition(Rank.PRICE)
def _revivals_left(state: State, actor: Character, command: Command) -> Verdict:
    if (most := state.rules.options["rings.revivals"]) is None:
        return None
    name, times = command.targets[0], state.characters[command.targets[0]].revivals
    why = f"{name} has been resuscitated {counted(times, 'time')} this fight; the limit is {most}."
    return RULE, times < most, why


def _get_up(state: State, actor: str | None, fallen: Character, rule: str) -> Event:
    hp = min(state.rules.options["rings.revival_hp"], fallen.max_hp)
    cleared = [status for status in fallen.statuses if status != "convinced"]
    return revive(state, actor, fallen, hp, cleared, rule)


def _resuscitate(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    return [_get_up(state, actor.name, state.characters[command.targets[0]], RULE)]


def _raise_team(state: State, team: str) -> Iterator[Event]:
    members = state.members(team)
    if state.rules.is_players(team) and any(not m.down or "left" in m.statuses for m in members):
        for member in members:
            if "knocked_out" in member.statuses:
                yield _get_up(state, None, member, "rings.after_fight")


def _after_fight(state: State, winner: str | None) -> Iterator[Event]:
    for team in state.rules.scenario.team:
        yield from _raise_team(state, team)


def _fall(state: State, character: Character, cause: Event) -> Iterable[Event]:
    if character.hp and state.phase != "camp":
        return ()
    return _fall_or_be_raised(state, character, cause)


def _fall_or_be_raised(state: State, character: Character, cause: Event) -> Iterator[Event]:
    if drops(character, cause):
        yield Fell(
            getattr(cause, "actor", None), character.name, "knocked_out", "rings.knocked_out"
        )
    if state.phase == "camp":
        yield from _raise_team(state, character.team)


@evolves(Revived)
def _count_revivals(state: State, event: Revived) -> None:
    if event.actor is not None:
        state.characters[event.target].revivals += 1


MECHANIC = Mechanic(
    rules=(
        Rule("rings.knocked_out", "house", "Whoever reaches 0 HP is knocked out."),
        Rule(
            RULE,
            "book, ruling, house",
            "An action brings round anyone adjacent who is knocked out, friend or not, with 1 HP "
            "and free of statuses; it cannot fail. They act when their place next comes. If their "
            "square is taken, they get up on the nearest free one.",
            (
                Option(
                    "rings.revivals",
                    None,
                    "times that one character can be resuscitated in a fight",
                ),
                Option("rings.revival_hp", 1, "HP on getting up", least=1),
            ),
        ),
        Rule(
            "rings.after_fight",
            "book",
            "Once a fight is over, won or lost, and at any time between fights, one member of a "
            "players' team who is up is enough to bring all the rest round.",
        ),
    ),
    actions=(
        Action(
            name="resuscitate",
            phrase=("resuscitate", "{targets}"),
            told_by_outcome=True,
            rule=RULE,
            between_fights=True,
            conditions=(one_target, _knocked_out, _adjacent, _revivals_left),
            resolve=_resuscitate,
            propose=lambda state, actor: (
                Command(actor.name, "resuscitate", (other.name,))
                for other in state.characters.values()
                if "knocked_out" in other.statuses
            ),
        ),
    ),
    on_hp_change=_fall,
    on_fight_end=_after_fight,
    attributes=(Attribute("revivals", seen_by="everyone", resets="fight", internal=True),),
    statuses=(Status("knocked_out", inflictable=False, fallen=True),),
)
