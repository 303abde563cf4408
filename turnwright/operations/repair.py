"""Rebuilds a store's catalog, and says what came back and what did not."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec

from engine.dice import session_seed
from engine.records.campaign import part_of
from events.store import Entry, Run, Store
from events.store import repair as store_repair
from events.store.records import UNKNOWN
from turnwright.operations.playtest import DRAWN_SEEDS, Progress
from turnwright.operations.records.stored import RECORD

# What each source keeps beside its log, which a segment cannot give back.
_KEPT_OUTSIDE = {
    "playtest": ["sessions planned", "experiment"],
    "whatif": ["chances"],
    "import": ["file"],
    RECORD: ["file", "what was skipped", "merged names"],
    "recovered": ["source", "violations"],
}


def repair(
    store: Store, undelete: Sequence[str] = (), progress: Progress = lambda done, planned: None
) -> dict[str, Any]:
    """`whole` says that no session is known to be lost, and that no segment was set aside."""
    wanted = [name.strip().lower() for name in undelete]
    found = store_repair.repair(store, identify, wanted, progress)
    runs = store.runs()
    return {
        "catalog": found.catalog,
        "changed": found.changed or found.catalog != "readable" or bool(found.set_aside),
        "whole": not found.lost and not found.unusable,
        "runs": len(runs),
        "sessions": sum(run.stored for run in runs),
        "restored": [
            {
                "run": run.id,
                "scenario": run.scenario,
                "source": run.source,
                "sessions": found.restored[run.id],
                "unknown": run.details.get(UNKNOWN, []),
            }
            for run in runs
            if run.id in found.restored
        ],
        "lost": [
            {"run": run_id, "sessions": count, "listed": any(run.id == run_id for run in runs)}
            for run_id, count in found.lost.items()
        ],
        "not_found": found.not_found,
        "deleted": found.deleted,
        "set_aside": [str(path) for path in found.set_aside],
    }


def identify(run_id: str, entry: Entry, indices: Collection[int], written: datetime) -> Run:
    """A run as far as its sessions prove it. Its details name what they do not."""
    header = entry.log.header()
    is_import = run_id == f"i{entry.log.receipt[:7]}"
    part = part_of(header)
    seed = None if is_import or part or entry.parent else _run_seed(header.seed, entry.index)
    if part:
        source = RECORD
    elif seed is not None or any(indices):
        source = "playtest"
    else:
        source = "import" if is_import else "whatif" if entry.parent else "recovered"
    unknown = ["name", "time", *_KEPT_OUTSIDE[source]]
    details: dict[str, Any] = {UNKNOWN: unknown}
    if part:
        details |= {"format": part.format, "files": [], "skipped": {}}
    if source == "playtest":
        unknown += ["seed"] if seed is None else []
        details |= {"scenario": header.scenario, "rules_version": header.rules_version}
        # No other run has this version, so none is taken to have been played alike.
        details |= {"until": None, "code_version": f"unknown ({run_id})"}
    planned, text = max(indices) + 1, msgspec.json.encode(details).decode()
    has_no_gaps = len(indices) == planned
    return Run(run_id, source, "(unknown)", written, seed, planned, has_no_gaps, len(indices), text)


def _run_seed(seed: str, index: int) -> str | None:
    """A session's seed is a hash of its run's, so a number that gives it is that seed."""
    with suppress(ValueError):
        seeds = _session_seeds(index)
        number = seeds.index(bytes.fromhex(seed)) * DRAWN_SEEDS // len(seeds)
        if session_seed(number, index).hex() == seed:
            return str(number)
    return None


@lru_cache(maxsize=2)
def _session_seeds(index: int) -> bytes:
    """End to end, for every seed that a playtest may draw. It takes about a second."""
    return b"".join(session_seed(number, index) for number in range(DRAWN_SEEDS))
