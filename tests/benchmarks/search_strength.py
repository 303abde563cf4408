"""How often one policy beats another, by default `search` and `greedy`, and what a session costs.

Each seed is played twice, with the seats swapped, so that a lopsided scenario favours neither.

    python -m tests.benchmarks.search_strength [SCENARIO ...] [-n 400] [--policy search:2000]
    python -m tests.benchmarks.search_strength rings-boss --policy greedy --against novice
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from analytics.statistics.rates import wilson
from engine.scenario.load import load
from events.kinds.table import Forfeited
from tests.support import play_session
from turnwright.operations.playtest import with_policies


@cache
def seated(scenario, policy, against, seat):
    rules = load(scenario)
    teams = list(rules.scenario.team)
    named = [f"{team}={policy if team == teams[seat] else against}" for team in teams]
    return with_policies(rules, named), teams[seat]


def play(scenario, policy, against, seed, number):
    rules, team = seated(scenario, policy, against, number % 2)
    started = time.process_time()
    game = play_session(rules, seed, number // 2)
    seconds = time.process_time() - started
    assert not any(type(event) is Forfeited for event in game.events)
    winner = game.state.winner
    return team, "drawn" if winner is None else "won" if winner == team else "lost", seconds


def record(played):
    outcomes = Counter(outcome for _, outcome, _ in played)
    decided = outcomes["won"] + outcomes["lost"]
    rate = wilson(outcomes["won"], decided)
    return (
        f"won {outcomes['won']} of {decided} decided sessions, "
        f"{rate.mean:.1%} (95% interval {rate.low:.1%} to {rate.high:.1%}); "
        f"{outcomes['drawn']} drawn; "
        f"{sum(seconds for *_, seconds in played) / len(played):.2f} CPU seconds a session"
    )


def report(scenario, policy, against, played):
    print(f"{scenario}: {policy} against {against} {record(played)}")
    for seat in dict.fromkeys(team for team, _, _ in played):
        print(f"  as {seat}: {record([each for each in played if each[0] == seat])}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=["rings-mirror", "ruins-oasis"])
    parser.add_argument("-n", "--sessions", type=int, default=400)
    parser.add_argument("--policy", default="search")
    parser.add_argument("--against", default="greedy")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    with ProcessPoolExecutor(asked.workers) as pool:
        for scenario in asked.scenarios:
            one = partial(play, scenario, asked.policy, asked.against, asked.seed)
            played = list(pool.map(one, range(asked.sessions)))
            report(scenario, asked.policy, asked.against, played)


if __name__ == "__main__":
    main()
