"""A runner keeps its actors and policies from session to session, and no result shows it."""

import gc

import pytest
from attrs import evolve

from actors.policies.bots import read_bots
from actors.workers.batch_runner import BatchRunner
from tests.running import batch_of, duel
from turnwright.operations.playtest import with_policies

FIRST_CHOICE_ONLY = """
class Bot:
    fresh = True

    def choose(self, view):
        fresh, self.fresh = self.fresh, False
        if fresh:
            raise ValueError("my first choice")
        return view.greedy
"""


def receipts_of(batch):
    runner = BatchRunner(batch)
    answer = runner.answer(runner.play())
    assert answer.error is None
    return [summary.receipt for summary in answer.value.summaries]


@pytest.fixture(autouse=True)
def _never_enough(monkeypatch):
    monkeypatch.setattr("actors.workers.batch_runner._ENOUGH", ())


def test_a_bot_starts_each_session_afresh(tmp_path):
    (tmp_path / "bot.py").write_text(FIRST_CHOICE_ONLY)
    seat = [f"red={tmp_path}/bot.py:Bot"]
    batch = evolve(batch_of(with_policies(duel(), seat), range(3)), bots=tuple(read_bots(seat)))
    assert receipts_of(batch) == [
        receipts_of(evolve(batch, indices=range(n, n + 1)))[0] for n in range(3)
    ]


@pytest.mark.parametrize("youngest", [0, 700, 10**6])
def test_the_garbage_collector_is_left_as_it_was_found(youngest):
    before = gc.get_threshold()
    try:
        gc.set_threshold(youngest, 7, 9)
        chosen = gc.get_threshold()
        receipts_of(batch_of(duel(), range(1)))
        assert gc.get_threshold() == chosen
    finally:
        gc.set_threshold(*before)
