"""Two workers against one, and how soon the command answers. Both by the wall clock."""

import time

from engine.scenario.load import load
from tests.benchmarks.measuring import interleaved, play, report, scratch_store, timed, wall_seconds

SESSIONS = 2_000


def main():
    rules = load("rings-mirror")

    def seconds_with(workers):
        with scratch_store() as store:
            return timed(lambda: play(store, rules, SESSIONS, workers=workers), time.monotonic)[0]

    one, two = interleaved(lambda: seconds_with(1), lambda: seconds_with(2), repeats=3)
    detail = f"{SESSIONS / two:.0f} sessions/s against {SESSIONS / one:.0f}, start-up included."
    report("Two workers against one", one / two, least=1.7, detail=detail)

    asking, importing = interleaved(
        lambda: wall_seconds("-m", "turnwright", "--help"),
        lambda: wall_seconds("-c", "import duckdb, trio"),
    )
    detail = f"{asking:.2f} s against {importing:.2f} s."
    report("--help against importing duckdb and trio", asking / importing, most=1, detail=detail)
