"""The policies at one table. The quick ones choose in the service, and the others in a worker."""

import time
from concurrent.futures import Future
from functools import lru_cache

from actors.memory import Memory
from actors.policies.base import Policy
from actors.policies.registry import make_policy
from actors.view import View
from actors.workers.local import QUICK_POLICIES
from actors.workers.pool import WorkerPool
from engine.kernel.game import Game
from engine.kernel.rulebook import Rulebook
from events.codec import decode
from events.command import Command
from events.header import decode_header
from events.store.journal import Journal

# A policy counts as quick until one choice takes this much CPU.
_SLOW_SECONDS = 0.1


class Policies:
    def __init__(self, rules: Rulebook, pool: WorkerPool) -> None:
        self._rules = rules
        self._pool = pool
        self._slow: set[str] = set()

    def is_quick(self, name: str) -> bool:
        return name not in self._slow and self._rules.policy_of(name) in QUICK_POLICIES

    def choose_here(self, view: View) -> Command:
        started = time.thread_time()
        choice = _choice(self._rules, view)
        if time.thread_time() - started > _SLOW_SECONDS:
            self._slow.add(view.name)
        return choice

    def ask_a_worker(self, journal: Journal, name: str) -> Future[Command]:
        """The journal must hold every event so far."""
        return self._pool.submit(_choice_after, journal.header_line, [*journal.lines], name)


def _choice_after(header_line: bytes, lines: list[bytes], name: str) -> Command:
    game = Game.resume(decode_header(header_line), [decode(line) for line in lines])
    return _choice(game.rules, View(game.state, name, Memory(game, name)))


def _choice(rules: Rulebook, view: View) -> Command:
    choice = _policy_of(rules, view.name).choose(view)
    assert isinstance(choice, Command), "a bundled policy does not wait"
    return choice


@lru_cache(maxsize=256)
def _policy_of(rules: Rulebook, name: str) -> Policy:
    """A choice follows from the view alone, so tables of one scenario share what is worked out."""
    return make_policy(rules, name, rules.policy_of(name))
