"""How many fewer sessions shared dice need, to measure one more point of damage.

The saving is the variance of a difference between independent runs over that between paired ones.
"""

import sys
from math import ceil

from actors.workers import Workers
from tests.benchmarks.measuring import scratch_store
from turnwright.operations.experiments.compare import compare
from turnwright.operations.experiments.variants import Subject
from turnwright.operations.playtest import PlaySettings

SESSIONS = 1_000
# In the mirror only red's guard gets the sharper sword, or both teams would gain alike.
CHANGES = {
    "rings-mirror": (
        'ability.keen={kind = "attack", roll = ["might", "melee"], damage = 3}',
        'character.Rowan.abilities=["keen", "cleave"]',
    ),
    "rings-ambush": ("ability.club.damage=2",),
    "ruins-oasis": ("ability.maul.damage=3",),
}


def main():
    sessions = int(sys.argv[1]) if sys.argv[1:] else SESSIONS
    for scenario, changes in CHANGES.items():
        subject = Subject(scenario)
        with scratch_store() as store, Workers() as workers:
            settings = PlaySettings(store, workers, sessions=sessions, seed=1)
            found = compare(settings, subject.rules(), [("+1 damage", subject.rules(changes))])
        [variant], team = found["variants"], found["team"]
        wins, rounds = variant["difference"][team], variant["measures"]["rounds"]
        rates = [run["teams"][team]["rate"] for run in (found["baseline"], variant)]
        apart = ceil(sum(rate * (1 - rate) for rate in rates) * (1.96 / 0.01) ** 2)
        print(
            f"{scenario}, {sessions:,} pairs: {100 * wins['mean']:+.1f} points for {team}. "
            f"To know that to ±1 point takes {ceil(apart / wins['pairing_gain']):,} sessions a "
            f"variant paired, and {apart:,} apart: {wins['pairing_gain']:.1f}x fewer "
            f"({rounds['pairing_gain']:.1f}x for length).",
            flush=True,
        )


if __name__ == "__main__":
    main()
