"""Four level-5 heroes against two owlbears, with every event stored, against Catanatron."""

import time

from tests.benchmarks.decisions import play_once
from tests.benchmarks.measuring import interleaved, play, report, scratch_store, timed, wall_seconds
from tests.benchmarks.peers import catanatron_decisions
from turnwright.operations.encounters.encounter import USUAL_SESSIONS, Request

FOES, LEVEL = "2 owlbear", 5
TARGET = 0.3
# Greedy keeps its forecasts, so a worker's first fights are its slowest. They are measured apart.
FIRST_FIGHTS, FIGHTS = 20, 50
# Of the first fights, on seed 1: speed must not change results.
DIGEST = "76b3a5fd55315908bcf3ebfd8eb0703d"
MANY = 1_000


def request():
    return Request.read([FOES], party=None, level=LEVEL, feet=None, surprised=None)


def on_one_core(rules):
    first, runs = play_once(rules, FIRST_FIGHTS, seed=1), []
    print(f"A worker's first {FIRST_FIGHTS} fights: {first.rate:,.0f} decisions/s.", flush=True)

    def ours():
        runs.append(play_once(rules, FIGHTS, seed=len(runs) + 2))
        return runs[-1].rate

    rate, peer = interleaved(ours, catanatron_decisions)
    in_a_fight = sum(run.decisions for run in runs) / (len(runs) * FIGHTS)
    detail = (
        f"{rate:,.0f} decisions/s against {peer:,.0f}, which is {rate / peer:.4f}x; "
        f"a fight has {in_a_fight:.0f} and takes {1e3 * in_a_fight / rate:.0f} ms."
    )
    report("The fights after those", rate / peer, least=TARGET, detail=detail)
    return first.digest


def on_two_cores(rules):
    """By the wall clock, in processes that start with no forecast."""
    with scratch_store() as store:
        seconds, _ = timed(lambda: play(store, rules, MANY, workers=2), time.monotonic)
        print(f"{MANY:,} fights on two workers: {seconds:.0f} s.", flush=True)
    with scratch_store() as store:
        words = ["encounter", FOES, "--level", LEVEL, "--seed", 1, "--store", store.path]
        seconds = wall_seconds("-m", "turnwright", *map(str, words), "--workers", "2")
        played = f"{USUAL_SESSIONS} competent fights and {USUAL_SESSIONS} careless ones"
        print(f"The whole `encounter` command, of {played}: {seconds:.1f} s.", flush=True)


def main():
    rules = request().rules()
    found = on_one_core(rules)
    on_two_cores(rules)
    if found != DIGEST:
        raise SystemExit(f"The digest is now {found}. If that was meant, put it in DIGEST.")
