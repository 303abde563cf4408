"""How often `search` beats `greedy`, and what a session costs.

Each seed is played twice, with the seats swapped, so that a lopsided scenario favours neither.

    python -m tests.benchmarks.search_strength [SCENARIO ...] [-n 400] [--policy search:2000]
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
def seated(scenario, policy, seat):
    rules = load(scenario)
    teams = list(rules.scenario.team)
    named = [f"{team}={policy if team == teams[seat] else 'greedy'}" for team in teams]
    return with_policies(rules, named), teams[seat]


def play(scenario, policy, seed, number):
    rules, team = seated(scenario, policy, number % 2)
    started = time.process_time()
    game = play_session(rules, seed, number // 2)
    seconds = time.process_time() - started
    assert not any(type(event) is Forfeited for event in game.events)
    winner = game.state.winner
    return team, "drawn" if winner is None else "won" if winner == team else "lost", seconds


def report(scenario, policy, played):
    outcomes = Counter(outcome for _, outcome, _ in played)
    decided = outcomes["won"] + outcomes["lost"]
    rate = wilson(outcomes["won"], decided)
    seats = Counter(team for team, outcome, _ in played if outcome == "won")
    print(
        f"{scenario}: {policy} won {outcomes['won']} of {decided} decided sessions, "
        f"{rate.mean:.1%} (95% interval {rate.low:.1%} to {rate.high:.1%}); "
        f"{outcomes['drawn']} drawn; wins by seat {dict(seats)}; "
        f"{sum(seconds for *_, seconds in played) / len(played):.2f} CPU seconds a session",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=["rings-mirror", "ruins-oasis"])
    parser.add_argument("-n", "--sessions", type=int, default=400)
    parser.add_argument("--policy", default="search")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    with ProcessPoolExecutor(asked.workers) as pool:
        for scenario in asked.scenarios:
            one = partial(play, scenario, asked.policy, asked.seed)
            report(scenario, asked.policy, list(pool.map(one, range(asked.sessions))))


if __name__ == "__main__":
    main()
