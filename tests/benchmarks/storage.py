"""Writing and replaying the events of real sessions, against `eventsourcing` on SQLite."""

from statistics import median

import attrs

from engine.kernel.replay import Replay, outcome_of
from engine.scenario.load import load
from events.log import record
from events.store import Entry, build_segment
from tests.benchmarks.measuring import REPEATS, report, scratch_store, timed
from tests.benchmarks.peers import eventsourcing_figures
from tests.support import play_session

SESSIONS = 250


def ours(rules, seed):
    games = [play_session(rules, seed, index) for index in range(SESSIONS)]
    recipes = [[(type(e), attrs.astuple(e, recurse=False)) for e in game.events] for game in games]
    count = sum(map(len, recipes))

    def entries():
        for index, (game, recipe) in enumerate(zip(games, recipes, strict=True)):
            events = [kind(*values) for kind, values in recipe]
            yield Entry(index, record(game.header(), events), outcome_of(game.state))

    with scratch_store() as store:

        def write():
            run = store.create_run("playtest", rules.name, planned=SESSIONS)
            store.publish(build_segment(run.id, entries()))
            return run

        writing, run = timed(write)
        reading, states = timed(lambda: [Replay(s.log).state() for s in store.sessions(run.id)])
        assert states == [game.state for game in games]
        size = sum(file.stat().st_size for file in store.path.rglob("*") if file.is_file())
    return count / writing, count / reading, size / count


def main():
    rules = load("rings-mirror")
    rounds = [(*ours(rules, seed), *eventsourcing_figures()) for seed in range(REPEATS)]
    write, read, size, peer_write, peer_read, peer_size = map(median, zip(*rounds, strict=True))
    detail = f"{write:,.0f} events/s against {peer_write:,.0f}."
    report("Create, encode, hash and store", write / peer_write, least=5, detail=detail)
    detail = f"{read:,.0f} events/s against {peer_read:,.0f}."
    report("Load and replay", read / peer_read, least=8, detail=detail)
    report("On disk, an event", size, most=12, unit=" bytes", detail=f"Against {peer_size:.0f}.")
