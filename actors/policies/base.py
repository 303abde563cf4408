"""What a policy is."""

from collections.abc import Awaitable
from typing import Protocol

from actors.view import View
from events.command import Command


class Policy(Protocol):
    def choose(self, view: View) -> Command | Awaitable[Command]:
        """The next command. It must follow from the view alone, or branches would not repeat."""
        ...
