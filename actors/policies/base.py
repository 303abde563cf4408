"""What a policy is."""

from collections.abc import Awaitable, Iterator
from typing import Protocol

from actors.view import View
from events.command import Command


class Policy(Protocol):
    def choose(self, view: View) -> Command | Awaitable[Command]:
        """The next command. It must follow from the view alone, or branches would not repeat."""
        ...


class RankingPolicy:
    """One that leaves it to `decide` to say what is legal, so that nothing is checked twice."""

    def preferences(self, view: View) -> Iterator[Command]:
        """Commands, the best first. The first legal one is played; with none, the default."""
        raise NotImplementedError

    def choose(self, view: View) -> Command:
        return next(filter(view.is_legal, self.preferences(view)), view.default())
