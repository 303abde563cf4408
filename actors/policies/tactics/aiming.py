"""Where a line that says `use` aims an area, or which spot it takes."""

from actors.policies.tactics.facts import Combatant
from actors.view import View
from engine.board.base import square_distance
from engine.effects.resolving.aiming import is_meant_for, is_round_its_user
from engine.kernel.state import Character, State
from engine.mechanics import areas
from events.command import Command
from events.event import Point


def caught_by(state: State, user: Character, name: str, aim: Point | None) -> list[Character]:
    """Whom an area would reach, going only by what anyone can see."""
    ability = state.rules.abilities[name]
    assert ability.script and ability.script.area
    # A blast that is thrown too near catches its own maker.
    spares_nobody = ability.aimed_at == "any" and not is_round_its_user(ability)
    return [
        each
        for each in areas.covered(state, user, ability.script.area, aim)
        if is_meant_for(state, user, each, ability) or (each is user and spares_nobody)
    ]


def area_uses(view: View, name: str, figures: list[Combatant]) -> list[Command]:
    """For each figure, the aims that catch them: most of their side, fewest of the other."""
    using, team = (name,), view.me.team
    aims = [command.to for command in view.proposals("use") if command.using == using]
    if not is_round_its_user(view.abilities[name]):
        aims += (figure.at for figure in figures)
    caught = {aim: view.ask(caught_by, name, aim) for aim in aims}
    commands = []
    for figure in figures:
        ranked = []
        for aim, group in caught.items():
            is_ally = {each.name: each.team == team for each in group}
            if figure.name in is_ally:
                wanted = [*is_ally.values()].count(is_ally[figure.name])
                unwanted = len(group) - wanted
                off_centre = square_distance(aim or figure.at, figure.at)
                ranked.append((unwanted - wanted, unwanted, off_centre, view.lots[aim or ()], aim))
        commands += [Command(view.name, "use", (), using, rank[-1]) for rank in sorted(ranked)]
    return commands


def spot_uses(view: View, name: str, other: Point) -> list[Command]:
    """Spots in range that nobody stands on, the nearest to `other` first."""
    here, taken = view.me.spot, view.ask(lambda state, me: state.taken_spots())
    offered = [each.to for each in view.proposals("use") if each.using == (name,) and each.to]
    spots = {*offered, *view.board.destinations(here, view.ranges[name], taken)} - {*taken}

    def rank(spot: Point) -> tuple[int, int, bytes]:
        return square_distance(spot, other), square_distance(spot, here), view.lots[spot]

    return [Command(view.name, "use", (), (name,), spot) for spot in sorted(spots, key=rank)]
