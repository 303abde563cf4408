"""A worker's job: play some sessions of a run, and hand back their Parquet."""

import time
from typing import Any

import trio
from attrs import frozen

from actors.diagnostics import logger
from actors.policies.registry import make_policies
from actors.table import Table
from engine.dice import session_seed
from engine.game import Game
from engine.replay import outcome_of
from engine.scenario.load import load_logged
from events.store import Entry, Segment, build_segment, session_id

# A batch hands back what it has after this long, so that progress shows and little can be lost.
SECONDS = 2.0


@frozen
class Batch:
    """All that a worker needs; it shares no disk with whoever sent it."""

    run: str
    scenario: dict[str, Any]
    seed: int
    indices: range


def play_batch(batch: Batch) -> Segment:
    """At least one session, and as many of the next ones as there is time for."""
    return build_segment(batch.run, trio.run(_play, batch))


async def _play(batch: Batch) -> list[Entry]:
    rules, log = load_logged(batch.scenario), logger(run=batch.run)
    deadline = time.monotonic() + SECONDS
    entries = []
    for index in batch.indices:
        game = Game(rules, session_seed(batch.seed, index)).begin()
        session_log = log.bind(session=session_id(batch.run, index))
        await Table(game, make_policies(rules), log=session_log).play()
        session_log.debug("session played", winner=game.state.winner, events=len(game.events))
        entries.append(Entry(index, game.log(), outcome_of(game.state)))
        if time.monotonic() > deadline:
            break
    return entries
