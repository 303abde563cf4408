"""Why a live table turns a request down. None of these messages holds a token or a secret."""

from events.errors import TurnwrightError


class WrongTokenError(TurnwrightError):
    """The token is missing, or is none of this table's."""


class NotYoursError(TurnwrightError):
    """The token is good, but not for this."""


class OverLimitError(TurnwrightError):
    """One of `actors.live.limits` has been reached. The same request may work later."""


class StaleError(TurnwrightError):
    """The table is no longer where the command expected it to be, but at `seq`."""

    def __init__(self, message: str, seq: int) -> None:
        super().__init__(message)
        self.seq = seq


class RefusedError(TurnwrightError):
    """The command breaks `rule`. The table is now at `seq`."""

    def __init__(self, message: str, rule: str, seq: int) -> None:
        super().__init__(message)
        self.rule = rule
        self.seq = seq
