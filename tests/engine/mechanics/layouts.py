"""Random positions on a small board, and the same ones mirrored or turned."""

from functools import cache
from typing import NamedTuple

from attrs import evolve
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from engine.board.bodies import squares_of
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.scenario.model import BoardPlan, Ground, Hazard, Sheet
from tests.engine.board.geometry import SIZE, in_wall, spots, walls
from tests.support import rulebook

NAMES = "ABCDEF"
_base = cache(rulebook)
seeded = settings(
    derandomize=True, deadline=None, max_examples=50, suppress_health_check=[HealthCheck.too_slow]
)


class Layout(NamedTuple):
    """`bodies` are each an `at` and a size, in turn order. The two teams take turns."""

    bodies: list
    walls: list = ()
    # Each an area and its cost.
    rough: list = ()
    hazards: list = ()
    size: tuple = SIZE
    scenario: str = "squares"

    def state(self):
        base = _base(self.scenario)
        teams = list(base.scenario.team)
        sheets = {
            name: Sheet(team=teams[place % 2], at=at, hp=5, size=size)
            for place, (name, (at, size)) in enumerate(zip(NAMES, self.bodies, strict=False))
        }
        board = BoardPlan(
            size=self.size,
            walls=tuple(self.walls),
            ground={f"g{n}": Ground(area=a, cost=cost) for n, (a, cost) in enumerate(self.rough)},
            hazard={f"h{n}": Hazard(area=area) for n, area in enumerate(self.hazards)},
        )
        # The file's order is not the turn order.
        scenario = evolve(base.scenario, board=board, character=dict(reversed(sheets.items())))
        state = State.opening(Rulebook(scenario, base.ruleset))
        for character in state.characters.values():
            character.at, character.down = character.sheet.at, False
        state.count_heads()
        state.order, state.phase = tuple(sheets), "fight"
        return state

    def seen_in(self, mirror):
        def area(of):
            (x1, y1), (x2, y2) = mirror(of[:2]), mirror(of[2:])
            return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)

        return self._replace(
            bodies=[(mirror(at, size), size) for at, size in self.bodies],
            walls=[*map(area, self.walls)],
            rough=[(area(each), cost) for each, cost in self.rough],
            hazards=[*map(area, self.hazards)],
            size=self.size[::-1] if mirror.turned else self.size,
        )


class Mirror(NamedTuple):
    across: bool
    down: bool
    turned: bool

    def __call__(self, at, size=1):
        x = SIZE[0] - size - at[0] if self.across else at[0]
        y = SIZE[1] - size - at[1] if self.down else at[1]
        return (y, x) if self.turned else (x, y)


mirrors = st.builds(Mirror, st.booleans(), st.booleans(), st.booleans())


def fits(at, size, areas, taken=()):
    return all(
        0 <= x < SIZE[0] and 0 <= y < SIZE[1] and not in_wall((x, y), areas) and (x, y) not in taken
        for x, y in squares_of(at, size)
    )


@st.composite
def layouts(draw, scenarios=("squares", "sands")):
    scenario, areas = draw(st.sampled_from(scenarios)), draw(walls)
    on_squares = scenario == "squares"
    sizes = st.sampled_from([1, 1, 2, 3] if on_squares else [1])
    bodies, taken = [], set()
    for at, size in draw(st.lists(st.tuples(spots, sizes), min_size=len(NAMES), max_size=12)):
        if len(bodies) < len(NAMES) and fits(at, size, areas, taken):
            bodies.append((at, size))
            taken.update(squares_of(at, size))
    if len(bodies) < 2:
        bodies, areas = [((1, 1), 1), ((8, 5), 1)], []
    rough = [(area, draw(st.integers(1, 4))) for area in draw(walls)] if on_squares else []
    return Layout(bodies, areas, rough, draw(walls)[:2], SIZE, scenario)
