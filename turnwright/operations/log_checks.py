"""The checks that `verify` makes of each log, and the tally of what they find."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

from attrs import define, field

from engine.dice import dice_in
from engine.kernel.game import Game
from engine.kernel.replay import Replay, fold, outcome_of
from engine.kernel.rulebook import Rulebook
from engine.records.campaign import part_of, require_sound
from engine.reproduce import Divergence, contrast, reproduce
from engine.scenario.load import dropped_options, load_data
from events.command import GM
from events.errors import LogError, TurnwrightError
from events.kinds.combat import Rolled
from events.kinds.table import Asked
from events.log import Log, Outcome, check_log, receipts
from events.store import SegmentDamage
from turnwright.operations.exchange import require_bounded

_EARLIER = (
    "Some of this was played under revision {0} of the rules, and is held to that. "
    "--set options.core.revision={1} shows what the corrections since would change."
)
_OBSERVED = "A real table's own log has no rules to play again, so it is only checked for damage."


@define
class Report:
    """What checking some logs has found. It pickles, so that workers can each make one."""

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

    def fault(
        self, session: str | None, seq: int | None, message: str, check: str, **place: int
    ) -> None:
        """`check` is "intact" or "reproduced", whichever has failed."""
        setattr(self, check, False)
        self.faults.append(
            {"session": session, "seq": seq, "message": message, "check": check, **place}
        )

    def damage(self, damage: SegmentDamage) -> None:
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
            if part_of(log.header()):
                require_sound(log)
                self.notes[_OBSERVED] = None
            else:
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
        revisions = played.rules.ruleset.options().get("core.revision")
        if revisions and played.rules.revision < revisions.most:
            self.notes[_EARLIER.format(played.rules.revision, revisions.most)] = None
        for option in dropped_options(played.header.scenario):
            note = f"Today's rules do not take the logged value of {option}, so it was left out."
            self.notes[note] = None
        self._count_rolls(played)

        game = Game(_changed(played.rules, tuple(self.overrides)), seed)
        divergence = reproduce(game, played.events)
        if divergence and details.get("cut") and divergence.seq == len(played.events):
            return
        if divergence:
            self._diverged(name, played, divergence)
        elif outcome and not self.overrides and not details.get("cut"):
            if outcome != outcome_of(game.state):
                message = "the stored result is not the one that the events give"
                self.fault(name, len(played.events) - 1, message, "reproduced")

    def _diverged(self, name: str, played: Replay, divergence: Divergence) -> None:
        state = fold(played.rules, played.events[: divergence.seq])
        message = contrast(state, divergence, GM)
        self.fault(name, divergence.seq, message, "reproduced", round=state.round, turn=state.turn)

    def _count_rolls(self, played: Replay) -> None:
        all_typed, thrown, earlier = False, set[tuple[str, str, int]](), Counter[tuple[str, str]]()
        for event in played.events:
            if type(event) is Rolled:
                series = event.actor, event.purpose
                typed = all_typed or (*series, earlier[series]) in thrown
                earlier[series] += 1
                if dice_in(event.pool):
                    self.typed_rolls += typed
                    self.derived_rolls += not typed
            elif isinstance(event, Asked):
                all_typed = event.details is not None and event.details.dice is not None
                if event.details and event.details.thrown:
                    thrown.update((t.roller, t.purpose, t.number) for t in event.details.thrown)

    def add(self, other: "Report") -> None:
        self.sessions += other.sessions
        self.intact &= other.intact
        self.reproduced &= other.reproduced
        self.faults += other.faults
        self.notes |= other.notes
        self.derived_rolls += other.derived_rolls
        self.typed_rolls += other.typed_rolls
        self.last_receipt = other.last_receipt
        self.receipt_match = self.receipt_match or other.receipt_match

    def close(self) -> dict[str, Any]:
        if self.kept_receipt is not None and not self.receipt_match:
            message = "the receipt that was kept fits no point of what was checked"
            self.fault(None, None, message, "intact")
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


@lru_cache(maxsize=8)
def _changed(rules: Rulebook, overrides: tuple[str, ...]) -> Rulebook:
    return load_data(rules.resolved, "the session's scenario", overrides) if overrides else rules


def _events_covered(log: Log, receipt: str) -> int | None:
    """How many events a receipt vouches for. One kept during play covers those up to then."""
    try:
        wanted = bytes.fromhex(receipt)
    except ValueError:
        raise TurnwrightError("A receipt is 32 digits and letters from a to f.") from None
    covered = (count for count, link in enumerate(receipts(log), 1) if link == wanted)
    return next(covered, None)
