"""Being locked in close combat."""

from functools import partial

from engine.board.base import square_distance
from engine.kernel.mechanic import Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.space import facing
from events.command import Command
from events.event import Point

RULE = "ruins.engaged"
ENGAGED_WITHIN = Option("ruins.engaged_within", 3, "the distance at which opponents are engaged")


def nearest_in_sight(state: State, actor: Character, spot: Point, within: int) -> Character | None:
    """The nearest opponent who is still fighting, and can see `spot` from that close."""
    if state.rules.has_big_creatures:
        return _nearest_body(state, actor, spot, within)
    board, team, nearest = state.rules.board, actor.team, None
    left, right = spot[0] - within, spot[0] + within
    for other in state.on_board:
        # Most are too far to one side to be worth measuring.
        if other.team != team and left <= other.spot[0] <= right:
            if board.reaches(spot, other.spot, within) and other.hostile:
                if nearest is None or board.nearer(spot, other.spot, nearest.spot):
                    nearest = other
    return nearest


def _nearest_body(state: State, actor: Character, spot: Point, within: int) -> Character | None:
    gaps = {
        other.name: (state.rules.board.distance(*ends), square_distance(*ends))
        for other in state.opponents(actor)
        if other.hostile and state.rules.board.sees(*(ends := facing(state, actor, other, spot)))
    }
    name = min(gaps, key=gaps.__getitem__, default=None)
    return state.characters[name] if name and gaps[name][0] <= within else None


def engaging(state: State, actor: Character, spot: Point) -> Character | None:
    return nearest_in_sight(state, actor, spot, state.rules.options["ruins.engaged_within"])


def unengaged(state: State, actor: Character, spot: Point, rule: str) -> Verdict:
    other = engaging(state, actor, spot)
    return rule, other is None, partial(_who_engages, state, actor, spot, other)


def _who_engages(state: State, actor: Character, spot: Point, other: Character | None) -> str:
    board, here = state.rules.board, spot == actor.at
    within = board.measure(state.rules.options["ruins.engaged_within"])
    if other is None:
        return f"No opponent is within {within} and in sight{'' if here else ' there'}."
    gap = board.gap(*facing(state, actor, other, spot))
    return (
        f"{other.name} {'is' if here else 'would be'} {gap} away and "
        f"in sight, and within {within} {actor.name} is engaged."
    )


def _is_an_attack_as_data(state: State, command: Command) -> bool:
    ability = state.rules.abilities.get(command.using[0]) if command.using else None
    rolls_to_hit = bool(ability and ability.script and ability.script.rolls_to_hit)
    return rolls_to_hit and state.phase == "fight" and state.rules.revision >= 3


@condition(Rank.ACTOR, spatial=True)
def _free_to_act(state: State, actor: Character, command: Command) -> Verdict:
    if command.action == "use" and not _is_an_attack_as_data(state, command):
        return None
    if command.action in ("attack", "use"):
        reach = state.rules.ranges.get(command.using[0], 0) if command.using else 0
        if reach <= state.rules.options["ruins.engaged_within"]:
            return None
    return unengaged(state, actor, actor.spot, RULE)


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "An opponent who is up, in sight and no more than 3 cm off engages a character, who "
            "then cannot move, sprint, or use an attack of longer range than that.",
            (ENGAGED_WITHIN,),
        ),
    ),
    guards=((named("move", "sprint", "attack", "use"), _free_to_act),),
)
