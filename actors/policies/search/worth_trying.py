"""The few commands that are worth trying out: greedy's, and some of every other kind."""

from collections.abc import Iterator
from itertools import islice, zip_longest

from actors.view import View
from engine.board.base import square_distance
from engine.board.bodies import doubled_centre
from engine.dice import Stream
from engine.kernel.candidates import proposals
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from engine.mechanics import space
from engine.mechanics.abilities import ACTION_FOR
from events.command import Command
from events.event import Point

_NEAREST = 4
# Large enough for whole numbers to tell far spots apart on the finest board.
_NEARNESS = 10**12


def options_for(
    view: View, world: State, usual: Command, chance: Stream, most: int | None
) -> list[Command]:
    """`usual` comes first. The actions then take turns, so that none crowds the others out."""
    if world.offer:
        return [usual, *(answer for answer in answers_to(world.offer) if answer != usual)]
    kinds = []
    for action in view.open_actions():
        if action == "end":
            continue
        worth_trying, me = view.advice_on(action).worth_trying, world.characters[view.name]
        offered = [c for c in proposals(world, view.name, action) if worth_trying(world, me, c)]
        if offered and offered[0].to is not None and action != "use":
            kinds.append(_moves(view, world, offered))
        else:
            kinds.append(_deeds(view, world, offered, chance))
    if usual.to is not None:
        kinds.append(iter([Command(view.name, "end")]))
    mixed = (command for row in zip_longest(*kinds) for command in row if command)
    others = dict.fromkeys(command for command in mixed if command != usual)
    return [usual, *islice(others, None if most is None else max(most - 1, 1))]


def _deeds(view: View, world: State, offered: list[Command], chance: Stream) -> Iterator[Command]:
    sensible = [command for command in offered if _makes_sense(world, command)]
    sensible.sort(key=lambda command: view.lots[command.targets, command.using])
    while sensible:
        command = sensible.pop(chance.below(len(sensible)))
        if view.is_legal(command):
            yield command


def _makes_sense(world: State, command: Command) -> bool:
    """Harm is for foes, and help for friends who need it."""
    me = world.characters[command.actor]
    targets = [world.characters[name] for name in command.targets if name in world.characters]
    if command.action not in ACTION_FOR.values() or not command.using:
        return True
    ability = world.rules.abilities.get(command.using[0])
    if ability and ability.kind == "scripted" and not ability.harmful:
        # Only a trial can tell whom a status is good for.
        return True
    if ability is None or ability.harmful:
        return all(target.team != me.team and target.hostile for target in targets)
    return all(t.team == me.team and (t.hp < t.max_hp or ability.temp_hp) for t in targets)


def _moves(view: View, world: State, offered: list[Command]) -> Iterator[Command]:
    """The best spot for each aim: to get away, to hide, to join friends, and to close in."""
    board, me = world.rules.board, world.characters[view.name]
    foes = [other.spot for other in world.opponents(me) if other.hostile]
    foes = view.lots.sorted(foes, lambda spot: square_distance(spot, me.spot))[:_NEAREST]
    by_spot = {command.to: command for command in offered if command.to and command.to != me.at}
    if not foes:
        return
    gaps = {spot: min(square_distance(spot, foe) for foe in foes) for spot in by_spot}
    away = view.lots.sorted(by_spot, lambda spot: -gaps[spot])
    aims: list[list[Point]] = [
        away,
        sorted(away, key=lambda spot: sum(board.sees(spot, foe) for foe in foes)),
    ]
    friends = [other.spot for other in world.members(me.team) if other.at and other is not me]
    if friends:
        aims.append(sorted(away, key=lambda spot: sum(square_distance(spot, f) for f in friends)))
    aims += [sorted(away, key=lambda spot: square_distance(spot, foe)) for foe in foes[:2]]
    for spots in aims:
        legal = (by_spot[spot] for spot in spots[:8] if view.is_legal(by_spot[spot]))
        yield from islice(legal, 1)


def striking_spots(view: View, world: State) -> Iterator[Command]:
    """For each of the nearest foes, the spot with the most room from which to reach them."""
    me = world.characters[view.name]
    reach = max((view.ranges[name] for name in me.usable if name in world.rules.harmful), default=0)
    foes = [other for other in world.opponents(me) if other.hostile]
    by_spot = {each.to: each for each in view.proposals("move") if each.to and each.to != me.at}
    centres = [doubled_centre(foe.spot, foe.sheet.size) for foe in foes]

    def crowding(spot: Point) -> int:
        here = doubled_centre(spot, me.sheet.size)
        return sum(_NEARNESS // (square_distance(here, centre) + 1) for centre in centres)

    roomy = view.lots.sorted(by_spot, crowding)
    foes.sort(key=lambda foe: (space.distance(world, me, foe), view.lots[foe.name]))
    for foe in foes[:_NEAREST]:
        spots = (spot for spot in roomy if space.reaches_from(world, me, spot, foe, reach))
        legal = (by_spot[spot] for spot in islice(spots, 8) if view.is_legal(by_spot[spot]))
        yield from islice(legal, 1)
