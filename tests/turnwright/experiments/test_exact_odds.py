"""A duel whose win chance is known exactly: the played rate agrees, and the intervals cover it.

Ash strikes first and kills with three hits of three dice, 1 time in 8. Birch then kills with one
die, 1 time in 2. So Ash wins (1/8) / (1 - 7/16) = 2/9 of the time.
"""

import math
from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest

from actors.workers import Workers
from analytics.statistics.rates import wilson
from engine.dice import KeyedDice, Reading, session_seed
from events.log import Outcome
from events.store import Store, Summary
from tests.running import SOAK, duel, start_playtest
from turnwright.operations.experiments.compare import compare
from turnwright.operations.playtest import PlaySettings, Playtest
from turnwright.operations.results import results

RULES = [
    "options.rings.actions=1",
    "team.red.policy=tactics",
    "team.blue.policy=tactics",
    'team.red.tactics=[{action = "attack", target = "nearest"}]',
    'team.blue.tactics=[{action = "attack", target = "nearest"}]',
    "character.Ash.initiative=1",
    "character.Ash.hp=1",
    "character.Birch.hp=1",
    "character.Birch.defence=3",
    "character.Birch.stats.might=1",
]
CHANCE = 2 / 9
REPEATS = 1000
HITS = Reading("hits", lambda faces: sum(face >= 4 for face in faces))


@cache
def winner_by_the_dice(seed, index):
    """The session's own dice, thrown without a table round them: fifty times as quick."""
    dice = KeyedDice(session_seed(seed, index))
    while True:
        if dice.roll("Ash", "attack", (("might", 3),), HITS, "").amount == 3:
            return "red"
        if dice.roll("Birch", "attack", (("might", 1),), HITS, "").amount == 1:
            return "blue"


class DiceOnly:
    """Stands in for both the workers and the store, around a real `Playtest`."""

    def __init__(self, seed, sessions, until):
        self.record = SimpleNamespace(
            id="run",
            seed=seed,
            planned=sessions,
            stored=0,
            finished=False,
            details={"until": until},
        )

    def play(self, batches):
        for batch in batches:
            winners = {index: winner_by_the_dice(batch.seed, index) for index in batch.indices}
            summaries = [
                Summary(i, Outcome(team, 1, 1, True), "", 0) for i, team in winners.items()
            ]
            yield SimpleNamespace(summaries=summaries)

    def publish(self, segment):
        self.record.stored += len(segment.summaries)

    def summaries(self, run):
        return []

    def run(self, run):
        return self.record

    finish_run = run


def test_played_sessions_go_as_their_dice_say_and_agree_with_the_exact_chance(tmp_path):
    store = Store(tmp_path)
    with Workers(1) as workers:
        run = start_playtest(store, duel(*RULES), sessions=1000, seed=0).play(workers)
    winners = [summary.outcome.winner for summary in store.summaries(run.id)]
    assert winners == [winner_by_the_dice(0, index) for index in range(1000)]
    rate = results(store, run.id)["teams"]["red"]["rate"]
    assert rate == pytest.approx(CHANCE, abs=3 * math.sqrt(CHANCE * (1 - CHANCE) / 1000))


def test_a_comparison_finds_the_exact_difference(tmp_path):
    # Needing two hits, Ash kills 1 time in 2, and wins (1/2) / (1 - 1/4) = 2/3 of the time.
    easier = duel(*RULES, "character.Birch.defence=2")
    with Workers(1) as workers:
        settings = PlaySettings(Store(tmp_path), workers, sessions=300, seed=0)
        found = compare(settings, duel(*RULES), [("easier", easier)])
    change = found["variants"][0]["difference"]["red"]
    assert change["low"] < 2 / 3 - CHANCE < change["high"] < change["low"] + 0.12
    # On the same dice, an easier target never turns a win into a loss.
    assert change["lost"] == 0


@pytest.mark.soak
@pytest.mark.parametrize(("sessions", "until"), [(200, None), (10_000, 0.057)])
def test_the_intervals_cover_the_chance_in_93_to_98_percent_of_repeats(tmp_path, sessions, until):
    """The soak plays every session at a table, and stores it."""
    rules, covered, stops = duel(*RULES), 0, Counter()
    with Workers(1) as real_workers:
        for seed in range(REPEATS):
            if SOAK:
                store, workers = Store(tmp_path / str(seed)), real_workers
                test = start_playtest(store, rules, sessions=sessions, seed=seed, until=until)
            else:
                store = workers = DiceOnly(seed, sessions, until)
                test = Playtest(store, store.record, rules)
            test.play(workers)
            covered += CHANCE in wilson(test.wins["red"], test.stored)
            stops[test.stored] += 1
    print(f"covered {covered} of {REPEATS}; stopped at {dict(stops)}")
    assert 0.93 <= covered / REPEATS <= 0.98
    if until:
        # Where it stops really does depend on the results so far.
        assert min(stops[200], stops[300]) > 200
