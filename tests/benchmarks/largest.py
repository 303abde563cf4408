"""One session at the limits of a scenario, counted in sessions of rings-mirror."""

from random import Random

from engine import limits
from engine.scenario.load import load, load_text
from tests.benchmarks.measuring import play, report, scratch_store, timed


def archers(game, size, walls, wall_length, each_side, reach):
    """Two bands of archers, with walls scattered over the ground between them."""
    (width, height), chance = size, Random(1)
    edge = width // 6
    tops = [
        (chance.randrange(edge + 1, width - edge - 1), chance.randrange(height - wall_length))
        for _ in range(walls)
    ]
    sheet = f'count = {each_side}, hp = 14, stats.might = 3, abilities = ["bow"]'
    text = f"""
        rules = "{game}"
        board.size = {list(size)}
        board.walls = {[[x, y, x, y + wall_length - 1] for x, y in tops]}
        team = {{ west = {{}}, east = {{}} }}
        ability.bow = {{ kind = "attack", roll = ["might"], damage = 2, range = {reach} }}
        [character]
        W = {{ team = "west", at = {[0, 0, edge, height - 1]}, {sheet} }}
        E = {{ team = "east", at = {[width - edge - 1, 0, width - 1, height - 1]}, {sheet} }}
    """
    return load_text(text, "archers")


def session_seconds(rules, sessions=1):
    with scratch_store() as store:
        return timed(lambda: play(store, rules, sessions))[0] / sessions


def main():
    grid = "rings", (limits.GRID_SIDE, limits.GRID_SIDE), limits.GRID_WALLS, 4
    table = "ruins", (300, 200), limits.PLANE_WALLS, 20
    mirror, half = load("rings-mirror"), limits.CHARACTERS // 2
    session_seconds(mirror, 10)
    for what, rules, most in (
        ("8 archers who reach across the grid", archers(*grid, 4, limits.GRID_SIDE), 500),
        ("200 archers on a table", archers(*table, half, 7), 500),
        ("200 archers on the grid", archers(*grid, half, 30), 3000),
    ):
        usual, seconds = session_seconds(mirror, 200), session_seconds(rules)
        report(what, seconds / usual, most=most, unit=" sessions", detail=f"{seconds:.1f} s.")
