"""Answers about a run that are slow to work out, kept in the store's cache between visits.

Only measurements are kept. The findings are drawn from them afresh, so that a comparison stored
later can still settle a suspicion.
"""

from collections.abc import Callable
from hashlib import blake2b
from typing import TypeVar

import duckdb
import msgspec
from attrs import frozen

from analytics.database import Database
from engine.kernel.rulebook import Rulebook
from events.fingerprint import fingerprint
from events.store import Run

FILE = "findings.json"

Answer = TypeVar("Answer")

_MEASURING_CODE = duckdb.__version__, fingerprint("events", "engine", "analytics")


@frozen
class _Kept:
    """`seal` covers the answers and all that they came from, so it shows both age and damage."""

    seal: str
    answers: dict[str, msgspec.Raw]


class FindingsCache:
    def __init__(self, database: Database, run: Run, rules: Rulebook) -> None:
        self._cache = database.store.cache
        self._run = run.id
        sessions = [(each.start, each.stop) for each in database.indices(run.id)]
        self._origin = [run.id, run.created, sessions, rules.ruleset.version, _MEASURING_CODE]
        self._answers = self._read()
        self._has_news = False

    def recall(self, question: object, shape: type[Answer], work: Callable[[], Answer]) -> Answer:
        """What `work` gives. `question` is JSON, and holds all that it needs besides the run."""
        key = _digest(question)
        if key not in self._answers:
            self._answers[key], self._has_news = msgspec.Raw(msgspec.json.encode(work())), True
        # A new answer goes through JSON too, so that it cannot differ from a kept one.
        return msgspec.json.decode(self._answers[key], type=shape)

    def save(self) -> None:
        if self._has_news:
            kept = _Kept(self._seal(self._answers), self._answers)
            self._cache.write(self._run, FILE, msgspec.json.encode(kept))

    def _read(self) -> dict[str, msgspec.Raw]:
        try:
            kept = msgspec.json.decode(self._cache.read(self._run, FILE), type=_Kept)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return {}
        return kept.answers if kept.seal == self._seal(kept.answers) else {}

    def _seal(self, answers: dict[str, msgspec.Raw]) -> str:
        return _digest([self._origin, answers])


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=16).hexdigest()
