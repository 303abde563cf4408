"""Whether logs are intact, and whether the rules give the same events again."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import define, field

from engine.game import Game
from engine.replay import Replay, fold, outcome_of
from engine.reproduce import Divergence, contrast, reproduce
from engine.rulebook import Rulebook
from engine.scenario.load import load_data
from events.command import GM
from events.errors import LogError, TurnwrightError
from events.kinds.combat import Rolled
from events.kinds.table import Asked
from events.log import Log, Outcome, block_ends, check_log, first_link, next_link
from events.store import Damage, Store, StoredSession
from events.store.records import DamageError
from turnwright.operations.exchange import open_file, require_bounded


def verify(
    store: Store,
    target: str | None = None,
    *,
    overrides: Sequence[str] = (),
    receipt: str | None = None,
    progress: Callable[[int, int], None] = lambda done, planned: None,
) -> dict[str, Any]:
    """`target` is a run, a session or the path of a file; None is the whole store.

    With `overrides` the faults are the sessions that such a change of the rules would alter.
    """
    if target and (Path(target).is_file() or any(mark in target for mark in "./\\")):
        return verify_file(Path(target), target, overrides=overrides, receipt=receipt)
    return verify_stored(store, target, overrides=overrides, receipt=receipt, progress=progress)


def verify_stored(
    store: Store,
    target: str | None = None,
    *,
    overrides: Sequence[str] = (),
    receipt: str | None = None,
    progress: Callable[[int, int], None] = lambda done, planned: None,
) -> dict[str, Any]:
    """As `verify`, but `target` is never taken for a path."""
    report = _Report(overrides, receipt)
    planned, sessions = _find(store, target, report)
    for session in sessions:
        report.check(session.id, session.log, session.run.details, session.outcome)
        progress(report.sessions, planned)
    return report.close()


def verify_file(
    source: Path | bytes, name: str, *, overrides: Sequence[str] = (), receipt: str | None = None
) -> dict[str, Any]:
    report, file = _Report(overrides, receipt), open_file(source, name)
    for line, seq, message in filter(None, [*file.faults, file.warning]):
        report.fault(name, seq, message, "intact", line=line)
    if file.faults:
        report.sessions, report.reproduced = 1, False
        report.notes["A damaged log cannot be reproduced as a whole."] = None
    else:
        report.check(name, file.log, {**file.about, "cut": file.warning is not None})
    if file.warning and not file.faults:
        good = f"The session is not finished: only its first {len(file.log.lines)} events are here."
        report.notes[good] = None
    return report.close()


@define
class _Report:
    overrides: Sequence[str]
    kept_receipt: str | None
    sessions: int = 0
    intact: bool = True
    reproduced: bool = True
    faults: list[dict[str, Any]] = field(factory=list)
    notes: dict[str, None] = field(factory=dict)
    derived_rolls: int = 0
    typed_rolls: int = 0
    last_receipt: str | None = None
    receipt_match: dict[str, Any] | None = None
    _changed_rules: dict[Rulebook, Rulebook] = field(factory=dict)

    def fault(self, session: str, seq: int, message: str, check: str, **place: int) -> None:
        """`check` is "intact" or "reproduced", whichever has failed."""
        setattr(self, check, False)
        self.faults.append(
            {"session": session, "seq": seq, "message": message, "check": check, **place}
        )

    def damage(self, damage: Damage) -> None:
        self.sessions += len(damage.sessions)
        self.reproduced = False
        self.fault(damage.sessions[0], 0, damage.message, "intact")

    def check(
        self, name: str, log: Log, details: dict[str, Any], outcome: Outcome | None = None
    ) -> None:
        self.sessions += 1
        self.last_receipt = log.receipt
        for seq, message in check_log(log):
            self.fault(name, seq, message, "intact")
        if self.kept_receipt and not self.receipt_match:
            if events := _events_covered(log, self.kept_receipt):
                self.receipt_match = {"session": name, "events": events, "of": len(log.lines)}
        try:
            self._play_again(name, log, details, outcome)
        except LogError as error:
            self.fault(name, 0, str(error), "reproduced")

    def _play_again(
        self, name: str, log: Log, details: dict[str, Any], outcome: Outcome | None
    ) -> None:
        played = Replay(log)
        require_bounded(played)
        seed = Game.resume(played.header, ()).seed
        if details.get("seed_commitment", promise := sha256(seed).hexdigest()) != promise:
            self.fault(name, 0, "the seed is not the one announced at the start", "intact")
        logged, today = played.header.rules_version, played.rules.ruleset.version
        if logged != today:
            versions = f"version {logged} of the rules, and this is version {today}"
            self.notes[f"Some of this was played under {versions}."] = None
        self._count_rolls(played)

        game = Game(self._rules_for(played.rules), seed)
        divergence = reproduce(game, played.events)
        if divergence and details.get("cut") and divergence.seq == len(played.events):
            return
        if divergence:
            self._diverged(name, played, divergence)
        elif outcome and not self.overrides and not details.get("cut"):
            if outcome != outcome_of(game.state):
                message = "the stored result is not the one that the events give"
                self.fault(name, len(played.events) - 1, message, "reproduced")

    def _rules_for(self, rules: Rulebook) -> Rulebook:
        if self.overrides and rules not in self._changed_rules:
            changed = load_data(rules.resolved, "the session's scenario", self.overrides)
            self._changed_rules = {rules: changed}
        return self._changed_rules.get(rules, rules)

    def _diverged(self, name: str, played: Replay, divergence: Divergence) -> None:
        state = fold(played.rules, played.events[: divergence.seq])
        message = contrast(state, divergence, GM)
        self.fault(name, divergence.seq, message, "reproduced", round=state.round, turn=state.turn)

    def _count_rolls(self, played: Replay) -> None:
        typed = False
        for event in played.events:
            if type(event) is Rolled and event.faces:
                self.typed_rolls += typed
                self.derived_rolls += not typed
            elif isinstance(event, Asked):
                typed = event.details is not None and event.details.dice is not None

    def close(self) -> dict[str, Any]:
        if self.kept_receipt is not None and not self.receipt_match:
            self.intact = False
            message = "the receipt that was kept fits no point of what was checked"
            self.faults.append(
                {"session": None, "seq": None, "message": message, "check": "intact"}
            )
        return {
            "sessions": self.sessions,
            "intact": self.intact,
            "reproduced": self.reproduced,
            "faults": self.faults,
            "notes": list(self.notes),
            "rolls": {"derived": self.derived_rolls, "typed": self.typed_rolls},
            "receipt": self.last_receipt if self.sessions == 1 else None,
            "receipt_match": self.receipt_match,
        }


def _find(store: Store, target: str | None, report: _Report) -> tuple[int, Iterator[StoredSession]]:
    """How many sessions there are to check, and the sessions."""
    if target is None:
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


def _events_covered(log: Log, receipt: str) -> int | None:
    """How many events a receipt vouches for. One kept during play covers those up to then."""
    try:
        wanted = bytes.fromhex(receipt)
    except ValueError:
        raise TurnwrightError("A receipt is 32 digits and letters from a to f.") from None
    link = first_link(log.header_line)
    for block, end in zip(log.blocks, block_ends(log.blocks, len(log.lines)), strict=True):
        for stop in range(end, block.first, -1):
            if next_link(link, log.lines[block.first : stop]) == wanted:
                return stop
        link = next_link(link, log.lines[block.first : end])
    return None
