"""Some sessions of a run, as a worker is given them, and the ways in which playing them fails."""

from typing import Any

from attrs import frozen

from actors.policies.bots import Bot
from engine.scenario.load import load_logged
from engine.user_code import UserCode
from events.errors import TurnwrightError
from events.store import session_id

# How long a policy may take over one choice, unless the user says otherwise.
TIME_LIMIT_SECONDS = 20.0
MOST_TIME_LIMIT_SECONDS = 86_400
# How often play is looked at, to see whether it has moved.
TICK_SECONDS = 0.25


class SessionError(TurnwrightError):
    """A session cannot be played to its end."""


class StuckError(SessionError):
    """A policy has run out of time."""


@frozen
class PlayPosition:
    """Where a worker has got to. `character` is the one who is choosing, if that is known."""

    index: int
    character: str | None = None


@frozen
class Batch:
    """All that a worker needs; it shares no disk with whoever sent it."""

    run: str
    scenario: dict[str, Any]
    seed: int
    indices: range
    # The code that the user asked to run. A bot that the scenario alone names is refused.
    bots: tuple[Bot, ...] = ()
    # Batches of different steps are never joined, so that several runs can take turns.
    step: int = 0
    time_limit: float = TIME_LIMIT_SECONDS
    # Whether to tell of every choice before it is made, to find out what kills a worker.
    traced: bool = False
    # The file that defines the scenario's ruleset, for a worker that cannot read it from disk.
    rules_file: UserCode | None = None

    def describe(self, position: PlayPosition) -> str:
        session = f"session {session_id(self.run, position.index)}"
        if position.character is None:
            bots = ", ".join(bot.name for bot in self.bots)
            return f"{session}, as it was being set up with {bots}" if bots else session
        policy = load_logged(self.scenario).policy_of(position.character)
        return f"{session}, in the turn of {position.character} (policy '{policy}')"

    def stuck_at(self, position: PlayPosition) -> StuckError:
        return StuckError(
            f"Play was stopped in {self.describe(position)}: no command came for "
            f"{self.time_limit:g} seconds. If the policy is slow and not stuck in a loop, "
            "raise --time-limit."
        )
