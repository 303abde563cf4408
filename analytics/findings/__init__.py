"""What a playtest turned up: a short ranked list, from general measures over its logs.

Each kind of finding is a module, with its queries in .sql files beside it.
"""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import asdict

from analytics.database import Database
from analytics.findings import (
    actions,
    deaths,
    dormant,
    endless,
    first_mover,
    forfeits,
    futile,
    idleness,
    ineffective,
    loops,
    notable,
    resources,
    stalemates,
    unused,
    worth,
)
from analytics.findings.findings_cache import FILE
from analytics.findings.inquiry import Finding, Inquiry
from engine.kernel.rulebook import Rulebook

_KINDS: tuple[Callable[[Inquiry], Iterable[Finding]], ...] = (
    forfeits.find,
    endless.find,
    stalemates.find,
    loops.find,
    deaths.find,
    resources.find,
    first_mover.find,
    actions.find,
    futile.find,
    ineffective.find,
    idleness.find,
    dormant.find,
    unused.find,
    worth.find,
    notable.find,
)


def findings(database: Database, run: str, rules: Rulebook) -> list[dict[str, Any]]:
    """The weightiest first. They depend only on the run, and on stored comparisons with it."""
    inquiry = Inquiry(database, database.store.run(run), rules)
    if not inquiry.run.stored:
        return []
    with database.store.cache.working_on(inquiry.run.id, FILE):
        found = [finding for find in _KINDS for finding in find(inquiry)]
        inquiry.cache.save()
    return [asdict(finding) for finding in sorted(found, key=lambda finding: -finding.weight)]
