"""Whether logs are intact, and whether the rules give the same events again."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from actors.workers.pool import WorkerPool
from events.errors import TurnwrightError
from events.log import Log, Outcome
from events.store import Store, StoredSession
from events.store.records import DamageError
from turnwright.operations.exchange import open_file
from turnwright.operations.log_checks import Report
from turnwright.operations.playtest import Progress

# Fewer sessions than this are checked before worker processes would have started.
_WORTH_WORKERS = 200
_BATCH = 25
# The arguments of `Report.check`.
Case = tuple[str, Log, dict[str, Any], Outcome]


def verify(
    store: Store,
    target: str | None = None,
    *,
    overrides: Sequence[str] = (),
    receipt: str | None = None,
    workers: int = 1,
    progress: Progress = lambda done, planned: None,
) -> dict[str, Any]:
    """`target` is a run, a session or the path of a file; None is the whole store.

    With `overrides` the faults are the sessions that such a change of the rules would alter.
    """
    if target and (Path(target).is_file() or any(mark in target for mark in "./\\")):
        return verify_file(Path(target), target, overrides=overrides, receipt=receipt)
    report = Report(overrides, receipt)
    planned, sessions = _find(store, target, report)
    cases = map(_case, sessions)
    batches = iter(lambda: list(islice(cases, _BATCH)), [])
    check = partial(_check_batch, overrides, receipt)
    in_parallel = workers > 1 and planned >= _WORTH_WORKERS
    for part in _share(check, batches, workers) if in_parallel else map(check, batches):
        report.add(part)
        progress(report.sessions, planned)
    return report.close()


def verify_file(
    source: Path | bytes, name: str, *, overrides: Sequence[str] = (), receipt: str | None = None
) -> dict[str, Any]:
    report, file = Report(overrides, receipt), open_file(source, name)
    report.notes |= dict.fromkeys(file.notes)
    is_cut = file.warning is not None or file.about.get("cut") is True
    for line, seq, message in filter(None, [*file.faults, file.warning]):
        report.fault(name, seq, message, "intact", line=line)
    if file.faults:
        report.sessions, report.reproduced = 1, False
        report.notes["A damaged log cannot be reproduced as a whole."] = None
    else:
        report.check(name, file.log, {**file.about, "cut": is_cut})
    if is_cut and not file.faults:
        good = f"The session is not finished: only its first {len(file.log.lines)} events are here."
        report.notes[good] = None
    return report.close()


def _find(store: Store, target: str | None, report: Report) -> tuple[int, Iterator[StoredSession]]:
    """How many sessions there are to check, and the sessions."""
    if target is None:
        if not store.path.exists():
            raise TurnwrightError(f"Nothing is stored in {store.path}: there is no such folder.")
        if not (runs := store.runs()):
            report.notes[f"Nothing is stored in {store.path}."] = None
        return sum(run.stored for run in runs), store.sessions(on_damage=report.damage)
    if "-" not in target:
        run = store.run(target)
        return run.stored, store.sessions(run.id, on_damage=report.damage)
    try:
        return 1, iter([store.load(target)])
    except DamageError as error:
        report.sessions, report.reproduced = 1, False
        report.fault(target, 0, str(error), "intact")
        return 1, iter(())


def _case(session: StoredSession) -> Case:
    details = session.run.details
    kept = {key: value for key, value in details.items() if key in ("seed_commitment", "cut")}
    return session.id, session.log, kept, session.outcome


def _check_batch(overrides: Sequence[str], receipt: str | None, cases: list[Case]) -> Report:
    report = Report(overrides, receipt)
    for case in cases:
        report.check(*case)
    return report


def _share(
    check: Callable[[list[Case]], Report], batches: Iterator[list[Case]], workers: int
) -> Iterator[Report]:
    """In order, and with only a few batches in memory at a time."""
    running: deque[Future[Report]] = deque()
    try:
        with closing(WorkerPool(workers)) as pool:
            for batch in batches:
                running.append(pool.submit(check, batch))
                if len(running) > workers:
                    yield running.popleft().result()
            yield from (future.result() for future in running)
    except BrokenExecutor:
        raise TurnwrightError("A worker died while verifying. Try --workers 1.") from None
