"""The errors that are shown to users as a message, never as a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class TurnwrightError(Exception):
    """Something the user can put right. The message gives the file, the place and the cause."""


class LogError(TurnwrightError):
    """A log cannot be read: it is damaged, or it was written by a newer version."""


class Mistakes:
    """Gathers a user's mistakes, so that one message has them all."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    def add(self, message: str) -> None:
        self._lines += message.splitlines()

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except TurnwrightError as error:
            self.add(str(error))

    def refuse(self) -> None:
        if self._lines:
            raise TurnwrightError("\n".join(dict.fromkeys(self._lines)))


def suggestion(word: str, choices: Iterable[str], most: int = 12) -> str:
    """A sentence that names the nearest choice, or lists a few when none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    cutoff = 0.6 if len(word) > 2 else 0.5  # One wrong letter is half of 'hp'.
    nearest = get_close_matches(word[:80].casefold(), by_folded, n=1, cutoff=cutoff)
    if nearest:
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    if not by_folded:
        return "There are none to choose from."
    listed = list(by_folded.values())
    others = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return f"Choose from: {', '.join(listed[:most])}{others}."
