"""Writes an encounter as a scenario, with comments."""

from collections.abc import Iterator, Sequence

from engine.games.fifth.encounters.casting import Placed, cast_of
from engine.games.fifth.encounters.encounter import Encounter
from engine.scenario.writing import spelt, spelt_key

_BOARD = """
[board]
size = {size}  # squares of 5 feet
# walls = [[8, 1, 8, 3]]  # each is x1, y1, x2, y2
# ground.brambles = {{ area = [7, 0, 8, 2], cost = 2 }}  # difficult ground

[team]
party = {{ players = true }}  # they make death saves; add policy = "novice" for careless play
foes = {{}}

# `like` names an entry of `turnwright library`. Any other key, such as hp or defence (AC),
# overrides the entry's. `at` is the corner with the least x and y."""


def scenario_lines(encounter: Encounter, uses: Sequence[str]) -> Iterator[str]:
    cast = cast_of(encounter.contents, encounter.party, encounter.fights, encounter.feet)
    yield f"rules = {spelt(encounter.GAME)}"
    if uses:
        yield f"use = {spelt(uses)}"
    yield f"description = {spelt(encounter.title[0].upper() + encounter.title[1:] + '.')}"
    yield _BOARD.format(size=spelt(cast.size))
    for member in cast.party:
        yield from _sheet(encounter, member, encounter.PARTY, is_first=True)
    yield "\n# `count` makes numbered copies. An `at` of four numbers is an area."
    for fight in cast.fights:
        for foe in fight:
            yield from _sheet(encounter, foe, encounter.FOES, is_first=fight is cast.fights[0])
    if encounter.steps.count("long") > 1:
        yield "\n[options.aubaine]\nlong_rest_gap = 0  # the hours between them go untold"
    if encounter.steps[1:]:
        yield '\n# The day. A rest is "short", "long", or "offer" for the party to choose.'
        fights = iter(cast.fights)
        for step in encounter.steps:
            yield "\n[[stage]]"
            if isinstance(step, str):
                yield f"rest = {spelt(step)}"
            else:
                yield f"fight = {spelt([foe.name for foe in next(fights)])}"


def _sheet(encounter: Encounter, placed: Placed, team: str, *, is_first: bool) -> Iterator[str]:
    group = placed.group
    yield f"\n[{spelt_key(('character', placed.name))}]"
    yield f"team = {spelt(team)}\nlike = {spelt(group.name)}"
    if group.count > 1:
        yield f"count = {group.count}"
    if group.hp:
        yield f"hp = {group.hp}"
    yield f"at = {spelt(placed.at)}"
    if is_first and encounter.surprised == team:
        yield 'start.statuses = ["surprised"]'
