"""The cost of a decision with ten times the characters, and ten times the board."""

from itertools import count
from pathlib import Path

from engine.scenario.load import load
from tests.benchmarks.measuring import interleaved, play, report, scratch_store, timed

BRAWL = Path(__file__).with_name("brawl.toml")
PLACES = {"red-archer": 0, "red-guard": 13, "blue-guard": 51, "blue-archer": 63}
LARGE_BOARD = [
    "board.size=[76, 51]",
    "board.walls=[[35, 6, 40, 18], [35, 32, 40, 44]]",
    *(f"character.{name}.at=[{x}, 0, {x + 12}, 50]" for name, x in PLACES.items()),
]


def copies(each):
    return [f"character.{name}.count={each}" for name in PLACES]


def decision_seconds(overrides, sessions):
    rules, seeds = load(BRAWL, overrides), count()

    def measure():
        with scratch_store() as store:
            seconds, run = timed(lambda: play(store, rules, sessions, next(seeds)))
            return seconds / sum(each.outcome.decisions for each in store.summaries(run.id))

    return measure


def main():
    usual, crowd, wide, both = interleaved(
        decision_seconds([], 100),
        decision_seconds(copies(20), 6),
        decision_seconds(LARGE_BOARD, 60),
        decision_seconds(LARGE_BOARD + copies(20), 4),
        repeats=3,
    )
    for what, seconds in (
        ("80 characters against 8", crowd),
        ("Ten times the area", wide),
        ("Both at once", both),
    ):
        detail = f"{seconds * 1e6:.0f} µs a decision against {usual * 1e6:.0f}."
        report(what, seconds / usual, most=10, detail=detail)
