"""Finds the stored runs whose sessions another run would only play again."""

from collections import defaultdict

import msgspec

from engine.registry import BUNDLED, is_ruleset
from events.store import Run, Store
from events.store.records import UNKNOWN, StoreError


class Twins:
    """The playtests that a store held at one moment, but for those of one experiment."""

    def __init__(self, store: Store, group: str) -> None:
        self._runs = [run for run in store.runs() if run.source == "playtest" and run.stored]
        self._group = group
        self._by_seed: dict[str | None, dict[bytes | None, list[str]]] = {}

    def of(self, run: Run) -> list[str]:
        """Oldest first. It is what they are that counts, and never how their sessions went."""
        if (makings := _makings(run)) is None:
            return []
        if run.seed not in self._by_seed:
            self._by_seed[run.seed] = self._with_seed(run.seed)
        return self._by_seed[run.seed].get(makings, [])

    def _with_seed(self, seed: str | None) -> dict[bytes | None, list[str]]:
        found = defaultdict(list)
        for run in self._runs:
            try:
                if run.seed == seed and run.details.get("group", run.id) != self._group:
                    found[_makings(run)].append(run.id)
            except StoreError:
                continue  # Its details are damaged, which is no reason not to play.
        return found


def _makings(run: Run) -> bytes | None:
    """All that decides a run's sessions besides its seed, or None if that cannot be known.

    The scenario is spelt out, with its policies and all that it took from rule files. But a bot or
    a Python ruleset from outside may import or read anything, and that may have changed.
    """
    details = run.details
    if UNKNOWN in details or details.get("bots") or "scenario" not in details:
        return None
    ruleset = details["scenario"]["rules"]
    if isinstance(ruleset, str) and ruleset not in BUNDLED and is_ruleset(ruleset):
        return None
    # As bytes, since the order of its keys is part of each log.
    return msgspec.json.encode(
        [details.get(key) for key in ("scenario", "rules_version", "code_version")]
    )
