"""Greedy on one worker, with every event stored, against Catanatron's random players."""

from typing import NamedTuple

from engine.scenario.load import load
from tests.benchmarks.measuring import interleaved, play, report, scratch_store, timed
from tests.benchmarks.peers import catanatron_decisions
from turnwright.operations.results import digest

# Sessions in a repeat, the target, and the digest of seed 1: speed must not change results.
WORKLOADS = {
    "rings-mirror": (400, 1.0, "db9dcaaff2173b17a79add744b8a4422"),
    "ruins-oasis": (300, 0.7, "300f356ab303de9d61b852dce85f9730"),
    "caravan": (120, 0.7, "05b50d83496e8f86d28cdeaebf37546b"),
}


class Played(NamedTuple):
    rate: float
    digest: str
    decisions: int
    events: int


def play_once(rules, sessions, seed):
    with scratch_store() as store:
        seconds, run = timed(lambda: play(store, rules, sessions, seed=seed))
        summaries = list(store.summaries(run.id))
        decisions = sum(summary.outcome.decisions for summary in summaries)
        events = sum(summary.events for summary in summaries)
        return Played(decisions / seconds, digest(store, run.id), decisions, events)


def measure(name, sessions, target, expected):
    rules, runs = load(name), []

    def ours():
        # A new seed each time, so that no repeat finds its own events in a cache.
        runs.append(play_once(rules, sessions, seed=len(runs) + 1))
        return runs[-1].rate

    rate, peer = interleaved(ours, catanatron_decisions)
    _, found, decisions, events = runs[0]
    detail = (
        f"{rate:,.0f} decisions/s against {peer:,.0f}; {rate * events / decisions:,.0f} events/s, "
        f"{rate * sessions / decisions:,.0f} sessions/s."
    )
    report(name, rate / peer, least=target, detail=detail)
    return found == expected or print(f"  Results changed: the digest is now {found}.")


def main():
    unchanged = [measure(name, *workload) for name, workload in WORKLOADS.items()]
    if not all(unchanged):
        raise SystemExit("A digest changed. If that was meant, put the new one in WORKLOADS.")
