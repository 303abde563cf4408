"""The time limit holds when the built-in policies play in the command's own process."""

import threading

import pytest

from actors.workers import batch_runner as batch_runner
from events.store import Store
from tests.turnwright.experiments.kinds import KINDS


@pytest.mark.parametrize("words", [["playtest"], *KINDS.values()], ids=lambda words: words[0])
def test_one_worker_gives_up_and_keeps_the_sessions_before(desk, monkeypatch, words):
    freed, seed_of = threading.Event(), batch_runner.session_seed

    def stuck_in_the_third(seed, index):
        if index == 2:
            freed.wait()
        return seed_of(seed, index)

    monkeypatch.setattr(batch_runner, "session_seed", stuck_in_the_third)
    options = "--workers", 1, "--time-limit", 0.5
    try:
        _, err = desk.run(words[0], "duel.toml", *words[1:], *options, status=2)
    finally:
        freed.set()
    first = Store(desk.store_path).runs()[0]
    assert f"session {first.id}-2: no command came for 0.5 seconds" in err
    assert f"turnwright playtest --resume {first.id}" in err
    assert first.stored == 2
