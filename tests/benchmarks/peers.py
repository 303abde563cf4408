"""The libraries that Turnwright is measured against. Rates are per second of CPU time."""

from pathlib import Path
from tempfile import TemporaryDirectory

import catanatron
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from tests.benchmarks.measuring import timed

BOUTS, EVENTS_IN_A_BOUT = 40, 200


def catanatron_decisions():
    """Ten whole games between four random players, with no stored log."""

    def play_games():
        decisions = 0
        for seed in range(1, 11):
            game = catanatron.Game([*map(catanatron.RandomPlayer, catanatron.Color)], seed=seed)
            game.play()
            decisions += len(game.state.actions)
        return decisions

    seconds, decisions = timed(play_games)
    return decisions / seconds


class Bout(Aggregate):
    def __init__(self):
        self.dealt = 0

    @event("Struck")
    def strike(self, actor, target, roll, damage):
        self.dealt += damage


def eventsourcing_figures():
    """Events written a second, events replayed a second, and bytes for each, on SQLite."""
    count = BOUTS * EVENTS_IN_A_BOUT
    with TemporaryDirectory() as folder:
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/db"}
        application = Application(env=settings)

        def write():
            bouts = [Bout() for _ in range(BOUTS)]
            for bout in bouts:
                for n in range(1, EVENTS_IN_A_BOUT):
                    bout.strike(f"hero-{n % 4}", f"orc-{n % 4}", n % 20 + 1, n % 9)
                application.save(bout)
            return {bout.id: bout.dealt for bout in bouts}

        writing, written = timed(write)
        reading, read = timed(
            lambda: {key: application.repository.get(key).dealt for key in written}
        )
        application.close()
        assert read == written
        size = sum(file.stat().st_size for file in Path(folder).iterdir())
    return count / writing, count / reading, size / count
