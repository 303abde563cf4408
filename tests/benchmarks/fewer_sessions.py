"""The sessions that a 20-variant sweep and a tune take, beside those of release 1.0's methods.

These are counts, so they do not depend on the machine. In 1.0 every variant of a sweep played until
the last was precise, and a tune halved its range, playing every value in full.

Each question is first asked of an empty store. Its peers then copy the sessions that they share
with it, and count those as played, since they would have played the very same.
"""

from attrs import evolve

from actors.workers import Workers
from analytics.comparisons.tuning import nearest
from analytics.statistics.stopping import checkpoints
from tests.benchmarks.measuring import report, scratch_store
from tests.halving import halving_search
from turnwright.operations.experiments.experiment import Experiment
from turnwright.operations.experiments.sweep import sweep
from turnwright.operations.experiments.tune import tune
from turnwright.operations.experiments.variants import Subject
from turnwright.operations.playtest import MOST_UNTIL, PlaySettings

SCENARIO, PATH = "rings-ambush", "character.Chief.hp"
SWEPT, UNTIL = range(6, 46, 2), 0.05
TUNED, TARGET, SESSIONS = range(10, 61), 0.7, 400


def widest(found):
    changes = (change for each in found["variants"] for change in each["difference"].values())
    return max(change["high"] - change["low"] for change in changes) / 2


def sweeps(settings, subject):
    def play(**how):
        return sweep(evolve(settings, **how), subject, [(PATH, SWEPT)])

    decided, precise = play(until=UNTIL, stop_early=True), play(until=UNTIL)
    # At no sooner count were they all precise.
    counts = (n for n in checkpoints(MOST_UNTIL) if n >= precise["baseline"]["sessions"])
    peer = next(found for count in counts if widest(found := play(sessions=count)) <= UNTIL)
    for what, found in ("--until", precise), ("--until and --stop-early", decided):
        rough = sum(each["decided"] for each in found["variants"])
        detail = (
            f"{found['sessions']:,} sessions against {peer['sessions']:,}. {len(SWEPT) - rough} "
            f"changes in wins are known to ±{UNTIL:.0%}, and the roughest to ±{widest(found):.1%}."
        )
        share = found["sessions"] / peer["sessions"]
        report(f"Sweep with {what}, empty store", share, most=0.5, detail=detail)
    print_reuse("that sweep again, without --stop-early", precise)


def tunes(settings, subject):
    settings = evolve(settings, sessions=SESSIONS)
    vary = f"{PATH}={TUNED[0]}..{TUNED[-1]}"
    found = tune(evolve(settings, stop_early=True), subject, vary, TARGET)
    other = tune(evolve(settings, stop_early=True), subject, vary, TARGET + 0.05)

    def wins_at(place, sessions):
        runs = [("value", subject.rules([f"{PATH}={TUNED[place]}"]), {})]
        experiment = Experiment.start(settings, "compare", runs, {}, ())
        experiment.play()
        return experiment.tests[0].wins[found["team"]]

    rates = halving_search(len(TUNED), TARGET, SESSIONS, wins_at)
    # With its baseline and its confirming run.
    peer = (len(rates) + 2) * SESSIONS
    detail = (
        f"{found['sessions']:,} sessions against {peer:,}. It chose {found['tuning']['value']} "
        f"and halving {TUNED[nearest(rates, TARGET)]}; both confirm with {SESSIONS:,}."
    )
    report("Tune with --stop-early, empty store", found["sessions"] / peer, most=0.5, detail=detail)
    print_reuse(f"that tune again, for {TARGET + 0.05:.0%}", other)


def print_reuse(what, found):
    print(f"By reuse, {what}: {found['reused']:,} of {found['sessions']:,} were not played.")


def main():
    for measure in sweeps, tunes:
        with scratch_store() as store, Workers() as workers:
            measure(PlaySettings(store, workers, seed=1, reuse=True), Subject(SCENARIO))


if __name__ == "__main__":
    main()
