"""Trivial Python bots in one team's seats, against greedy in the same seats.

The time is a worker's CPU, from the first command to the Parquet. A bot that plays otherwise than
greedy has fights of another length, so it is given for a decision, of any team, and for a session.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from actors.policies.bots import read_bots
from actors.workers import Batch
from actors.workers.batch_runner import BatchRunner
from tests.benchmarks.measuring import REPEATS, report, timed
from turnwright.operations.playtest import prepare

# The bot's team, and the sessions in a repeat.
WORKLOADS = {"rings-mirror": ("red", 100), "caravan": ("guards", 30)}
CHOICES = ("view.greedy", "view.candidates[0]", "view.random.choice(view.candidates)")
BOT = "class Bot:\n    def choose(self, view):\n        return {}\n"


def play_once(scenario, seat, sessions, seed):
    """Milliseconds for a session, and for a decision."""
    rules = prepare(scenario, (), [seat])
    runner = BatchRunner(Batch("bench", rules.resolved, seed, range(sessions), read_bots([seat])))
    seconds, answer = timed(lambda: runner.answer(runner.play()))
    assert answer.error is None, answer.error
    outcomes = [summary.outcome for summary in answer.value.summaries]
    return 1000 * seconds / len(outcomes), 1000 * seconds / sum(o.decisions for o in outcomes)


def measure(scenario, team, sessions, bots):
    seats = [f"{team}={policy}" for policy in ("greedy", *bots.values())]
    # The policies take turns, so that a slow spell of the machine hits all alike.
    repeats = [
        [play_once(scenario, seat, sessions, seed) for seat in seats] for seed in range(REPEATS)
    ]
    greedy, *others = (
        [median(column) for column in zip(*times, strict=True)]
        for times in zip(*repeats, strict=True)
    )
    for choice, times in zip(bots, others, strict=True):
        for unit, ours, theirs in zip(("session", "decision"), times, greedy, strict=True):
            detail = f"{ours:.3g} ms against {theirs:.3g}."
            report(f"{scenario}, {choice}, a {unit}", ours / theirs, most=1.5, detail=detail)


def main():
    with TemporaryDirectory() as folder:
        bots = {}
        for number, choice in enumerate(CHOICES):
            file = Path(folder, f"bot{number}.py")
            file.write_text(BOT.format(choice))
            bots[choice] = f"{file}:Bot"
        for scenario, (team, sessions) in WORKLOADS.items():
            measure(scenario, team, sessions, bots)


if __name__ == "__main__":
    main()
