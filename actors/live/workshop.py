"""Worker processes for whatever is slow, since Trio cannot interrupt a busy loop."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from actors.memory import Memory
from actors.policies.registry import make_policy
from actors.view import View
from engine.game import Game
from events.codec import decode
from events.command import Command
from events.header import decode_header

Result = TypeVar("Result")


class Workshop:
    """No process is started until there is work, and `close` ends them even in the midst of it."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Any, ...] = ()

    def submit(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(self._workers, context, _hold, self._lifeline[:1])
        try:
            return self._pool.submit(work, *arguments)
        except BrokenExecutor:
            self.close()
            return self.submit(work, *arguments)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
        for end in self._lifeline:
            end.close()


def _hold(lifeline: Any) -> None:
    """A worker leaves Ctrl-C to the service, and ends as soon as that stops or is killed."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def next_choice(header_line: bytes, lines: list[bytes], name: str) -> Command:
    """What the policy of the character `name` does after those events."""
    game = Game.resume(decode_header(header_line), [decode(line) for line in lines])
    policy = make_policy(game.rules, name, game.rules.policy_of(name))
    choice = policy.choose(View(game.state, name, Memory(game, name)))
    assert isinstance(choice, Command), "a bundled policy does not wait"
    return choice
