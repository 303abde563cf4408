"""Rules as data against the same rules in Python, on one worker, with every event stored.

Under a list of tactics both play the same commands, so that only the rules differ. Greedy does more
for rules that are data: it rehearses them, and so may choose otherwise.
"""

import os
import sys
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from engine.registry import use_rules
from engine.scenario.load import load
from events.kinds.combat import Attempted, Damage, Moved
from tests.benchmarks.measuring import (
    events_of_each,
    interleaved,
    play,
    report,
    scratch_store,
    timed,
)

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
DUEL = EXAMPLES / "duel"
TARGET = 1.3
ATTACK, USE = 'action = "attack"', 'action = "use"'
LANCE, KNIFE = 'using = "lance"', 'using = "knife"'
OTHERWISE = '{ action = "move", towards = "nearest" }, { action = "end" }'


class Version(NamedTuple):
    scenario: str | Path
    overrides: list[str]
    # For each team, the keys of the line of tactics by which it attacks.
    attacks: dict[str, str]

    def played_by(self, policy):
        seats = [f"team.{team}.policy={policy}" for team in self.attacks]
        for team, attack in self.attacks.items() if policy == "tactics" else ():
            seats.append(f'team.{team}.tactics=[{{ {attack}, target = "weakest" }}, {OTHERWISE}]')
        return load(self.scenario, [*self.overrides, *seats])


# Sessions in a repeat, and the rules as data and in Python.
WORKLOADS = {
    "RINGS with flanking": (
        60,
        Version("rings-mirror", [f"use={HERE / 'flanking.toml'}"], {"red": ATTACK, "blue": ATTACK}),
        Version("rings-mirror", ["rules=flanking"], {"red": ATTACK, "blue": ATTACK}),
    ),
    "Duel": (
        300,
        Version(DUEL / "duel.toml", [], {"crown": f"{USE}, {LANCE}", "guild": f"{USE}, {KNIFE}"}),
        Version(
            DUEL / "arena.toml",
            [],
            {"crown": f"{ATTACK}, {LANCE}", "guild": f"{ATTACK}, {KNIFE}"},
        ),
    ),
}


def outcomes_in(events):
    """Every move, verdict and blow, without the names of the rules that made them."""
    return [
        (e.actor, e.to) if type(e) is Moved else (e.actor, e.target, e.amount)
        for e in events
        if type(e) in (Moved, Attempted, Damage)
    ]


class Side:
    """Each call plays on a new seed, and gives the CPU seconds of a session."""

    def __init__(self, rules, sessions):
        self._rules, self._sessions, self._seed = rules, sessions, 0
        self.outcomes = []

    def __call__(self):
        self._seed += 1
        with scratch_store() as store:
            seconds, run = timed(lambda: play(store, self._rules, self._sessions, self._seed))
            self.outcomes += (hash(tuple(outcomes_in(e))) for e in events_of_each(store, run))
        return seconds / self._sessions


def measure(name, policy, sessions, *versions):
    """Whether all sessions came out alike."""
    data, python = (Side(each.played_by(policy), sessions) for each in versions)
    as_data, in_python = interleaved(data, python)
    alike = sum(a == b for a, b in zip(data.outcomes, python.outcomes, strict=True))
    detail = (
        f"{1000 * as_data:.1f} ms a session against {1000 * in_python:.1f}; "
        f"{alike} of {len(data.outcomes)} sessions came out alike."
    )
    report(f"{name}, played by {policy}", as_data / in_python, most=TARGET, detail=detail)
    return alike == len(data.outcomes)


def main():
    with patch.dict(os.environ), patch.object(sys, "path", [*sys.path, str(DUEL)]):
        use_rules(EXAMPLES / "one_file" / "flanking.py")
        use_rules(DUEL / "duel" / "__init__.py")
        for name, workload in WORKLOADS.items():
            if not measure(name, "tactics", *workload):
                raise SystemExit("The same tactics led to other outcomes, so the rules differ.")
            measure(name, "greedy", *workload)
