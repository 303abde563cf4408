"""The two tables of docs/fifth-edition-measured.md.

python -m tests.benchmarks.fifth_edition budgets [-n 10]
python -m tests.benchmarks.fifth_edition challenge [-n 5]
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from statistics import mean, median, stdev

from analytics.statistics.rates import wilson
from engine.games.fifth.encounters.budget import LABELS, budgets_for
from engine.scenario.contents import Contents
from engine.scenario.library import library_of
from engine.scenario.load import load_data
from events.kinds.combat import Damage
from events.kinds.table import Forfeited
from tests.support import only, play_session
from turnwright.operations.encounters.encounter import Request

LIBRARY = library_of("5e")
SEED = 2026
# For each level and label: one or two strong foes, and a pack. Each nearly fills its budget.
FOES = {
    1: [
        ("dire wolf", "4 goblin warrior"),
        ("bugbear warrior, 2 wolf", "6 skeleton"),
        ("2 ghoul", "4 gnoll warrior"),
    ],
    5: [("troll", "4 ogre"), ("young black dragon", "4 owlbear"), ("frost giant, ogre", "6 wight")],
    10: [
        ("young red dragon", "3 hill giant, ogre"),
        ("erinyes", "4 wyvern"),
        ("adult black dragon", "3 frost giant"),
    ],
}
RATINGS = range(1, 11)
ROUNDS = 6
ENDS = 8


def played(rules, sessions, seed=SEED):
    games = [play_session(rules, seed, index) for index in range(sessions)]
    assert not any(only(Forfeited, game.events) for game in games)
    return games


def risks(sessions, cell):
    """For competent and for careless play: whether each fight had a drop, a death and a loss."""
    level, label, foes = cell
    request = Request.read([foes], party=None, level=level, feet=None, surprised=None)
    xp, most = request.encounter.budget(request.rules())["xp"], budgets_for([level] * 4)[label]
    assert 0.9 * most <= xp <= most, cell
    found = []
    for policy in ("greedy", "novice"):
        found.append([])
        for game in played(request.rules(f"team.party.policy={policy}"), sessions):
            party = {each.name: each for each in game.state.members("party")}
            drops = any(e.target in party and not e.hp for e in only(Damage, game.events))
            is_lost = game.state.winner == "foes"
            is_fatal = is_lost or any("dead" in each.statuses for each in party.values())
            found[-1].append((drops, is_fatal, is_lost, game.state.winner is None))
    return found


def percent(happened):
    rate = wilson(sum(happened), len(happened))
    return f"{rate.mean:.0%} ({100 * rate.low:.0f}–{100 * rate.high:.0f})"


def budgets(pool, sessions):
    rows = [(level, *row) for level in FOES for row in zip(LABELS, FOES[level], strict=True)]
    cells = [(level, label, foes) for level, label, pair in rows for foes in pair]
    found = pool.map(partial(risks, sessions), cells)
    for level, label, pair in rows:
        competent, careless = (
            one + other for one, other in zip(next(found), next(found), strict=True)
        )
        *shown, draws = zip(*competent, strict=True)
        figures = [*map(percent, shown), percent([each[2] for each in careless])]
        print("|", " | ".join([str(level), label, "; ".join(pair), *figures]), "|", flush=True)
        if drawn := sum(draws) + sum(each[3] for each in careless):
            print(f"({drawn} drawn)")


def tolls(sessions, seed, name):
    """The HP that it takes in each fight from two fighters who cannot fall."""
    level = int(LIBRARY.entry("creature", name)["about"]["cr"])
    fighters = {"like": f"fighter {level}", "team": "party", "count": 2, "hp": 1000}
    data = {
        "rules": "5e",
        "options": {"core": {"round_cap": ROUNDS}},
        "board": {"size": [20, 12]},
        "team": {"party": {"players": True}, "foes": {}},
        "character": {
            "Fighter": fighters | {"at": [5, 4, 5, 7]},
            "Foe": {"like": name, "team": "foes", "at": [11, 5]},
        },
    }
    blows = (only(Damage, game.events) for game in played(load_data(data, name), sessions, seed))
    return [sum(e.amount for e in own if e.target.startswith("Fighter")) for own in blows]


def challenge(pool, sessions):
    about = {name: LIBRARY.entry("creature", name)["about"] for name in LIBRARY.names("creature")}
    ratings = {name: Fraction(each["cr"]) for name, each in about.items() if "kind" not in each}
    whole = (name for name in ratings if not Contents(LIBRARY).missing("creature", name))
    names = [name for name in whole if ratings[name] in RATINGS]
    first = dict(
        zip(names, map(mean, pool.map(partial(tolls, sessions, SEED), names)), strict=True)
    )
    peers = defaultdict(list)
    for name, taken in first.items():
        peers[ratings[name]].append(taken)
    usual = {rating: median(peers[rating]) for rating in sorted(peers)}
    for rating, taken in usual.items():
        print(f"Rating {rating}: a median of {taken:.0f} HP among {len(peers[rating])} creatures")
    # Those at either end were partly picked by luck, so they are measured again on fresh dice.
    names.sort(key=lambda name: -first[name] / usual[ratings[name]])
    ends = names[:ENDS] + names[-ENDS:]
    again = dict(zip(ends, pool.map(partial(tolls, 4 * sessions, SEED + 1), ends), strict=True))
    for name in sorted(ends, key=lambda name: -mean(again[name]) / usual[ratings[name]]):
        taken, rating = again[name], ratings[name]
        spread = 2 * stdev(taken) / len(taken) ** 0.5
        row = f"{name} | {rating} | {mean(taken):.0f} ± {spread:.0f} | {usual[rating]:.0f}"
        print(f"| {row} | {mean(taken) / usual[rating]:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", choices=["budgets", "challenge"])
    parser.add_argument("-n", "--sessions", type=int)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    measure, usual = {"budgets": (budgets, 10), "challenge": (challenge, 5)}[asked.table]
    with ProcessPoolExecutor(asked.workers) as pool:
        measure(pool, asked.sessions or usual)


if __name__ == "__main__":
    main()
