"""Seats a user's bot at the table, and checks what it hands back."""

import sys
from contextlib import redirect_stdout
from numbers import Integral
from typing import Any

from actors.policies.bots.files import Bot
from actors.policies.bots.view import BotView
from actors.policies.greedy import GreedyPolicy
from actors.view import View
from engine import limits
from events.command import Command
from events.errors import TurnwrightError


class BotError(Exception):
    """The bot did something that costs it the turn."""


class BotPolicy:
    """The bot's prints go to stderr, since stdout may be carrying JSON."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._greedy = GreedyPolicy()
        self.renew()

    def renew(self) -> None:
        """A new instance of the bot, for a new session. Greedy keeps what it has worked out."""
        bot = self._bot
        kind = bot.find_class()
        try:
            with redirect_stdout(sys.stderr):
                self._player = kind()
        except (Exception, SystemExit) as error:
            raise TurnwrightError(f"The bot could not be made. {bot.code.blame(error)}") from None

    def choose(self, view: View) -> Command:
        shown = BotView(view, self._greedy)
        try:
            with redirect_stdout(sys.stderr):
                return well_formed(self._player.choose(shown))
        except SystemExit:
            raise BotError("the bot called exit()") from None


def well_formed(choice: Any) -> Command:
    """The same command in plain types. Lists may stand for tuples, and NumPy's numbers for ours."""
    if not isinstance(choice, Command):
        raise BotError(f"choose() must return a Command, not {type(choice).__name__}")
    if choice.details is not None:
        raise BotError("a bot cannot set details: the table rolls the dice")
    return Command(
        _word(choice.actor, "actor"),
        _word(choice.action, "action"),
        _words(choice.targets, "targets", limits.CHARACTERS),
        _words(choice.using, "using", limits.COMMAND_WORDS),
        None if choice.to is None else _spot(choice.to),
    )


def _word(value: Any, field: str) -> str:
    if not (
        isinstance(value, str) and len(value) <= 2 * limits.NAME_LENGTH and value.isprintable()
    ):
        raise BotError(f"{field} must hold short, printable text")
    return str(value)


def _words(values: Any, field: str, most: int) -> tuple[str, ...]:
    if not isinstance(values, tuple | list) or len(values) > most:
        raise BotError(f"{field} must be a tuple or a list of at most {most} names")
    return tuple(_word(value, field) for value in values)


def _spot(value: Any) -> tuple[int, int]:
    if isinstance(value, tuple | list) and len(value) == 2:
        if all(isinstance(n, Integral) and abs(int(n)) <= limits.NUMBER for n in value):
            return int(value[0]), int(value[1])
    raise BotError("to must be two whole numbers, (x, y)")
