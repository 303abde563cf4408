"""How a game tells the built-in policies to play its rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar

from engine.kernel.state import Character, State
from events.command import Command

if TYPE_CHECKING:
    from engine.planning.clues import Clues
    from engine.planning.kit import Kit, Tool
    from engine.planning.situation import Plan, Situation
    from engine.planning.viewpoint import Sighting, Viewpoint


class Advice:
    """Override what you need; most advice is `plays` and `weigh`.

    One is made for each kit, and lasts from session to session. So it may remember its sums, but
    nothing that has happened. Commands that it gives need not be legal: those are passed over.
    Where the order matters, advice that is later in the ruleset comes first.
    """

    # The rules of the actions that it speaks for. If none of those can be taken, it is left out.
    plays: ClassVar[tuple[str, ...]] = ()
    # Whether it is of any use to this kit.
    applies = True
    # Whether its plans need no foe, and are open to someone who has given up the fight.
    peaceful = False
    # Whether a roll decides its actions.
    rolled = False
    # Whether it reads `now.lessons`, which are empty unless some advice does.
    learns = False

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self.kit = kit

    def weigh(self, now: Situation) -> None:
        """Offer plans to `now.consider`."""

    def at_once(self, view: Viewpoint, me: Character) -> Command | None:
        """A command that follows from the last with no weighing, even if no action is left."""
        return None

    def survey(self, now: Situation) -> None:
        """Before anything is weighed: note in `now` what hampers the character."""

    def price(self, view: Viewpoint, tool: Tool) -> int:
        """What to take off a plan's worth for using something that runs out."""
        return 0

    def prepare(self, now: Situation, plan: Plan) -> Command | None:
        """A command to give just before the best plan's own."""
        return None

    def approach(self, now: Situation, plan: Plan) -> Iterable[Command] | None:
        """What to do in place of an ordinary move towards the best plan. Nothing gives it up."""
        return None

    def reconsiders(self, view: Viewpoint, me: Character, foe: Sighting) -> bool:
        """Whether to weigh everything anew, and not simply attack that foe again."""
        return False

    def spare(self, now: Situation) -> Iterable[Command]:
        """Something small, for an action that would otherwise be lost."""
        return ()

    def between_fights(self, view: Viewpoint, me: Character) -> Iterable[Command]:
        return ()

    # For `search`, and the worlds that it and bots are given.

    @staticmethod
    def worth_trying(world: State, me: Character, command: Command) -> bool:
        """For a command of one of its own actions."""
        return True

    @staticmethod
    def guess(view: Viewpoint, stranger: Character, clues: Clues) -> None:
        """Correct the guess at someone whose sheet is hidden."""

    # For `tactics`.

    # More ways to choose a target: each says which of the opponents it means.
    target_choices: ClassVar[Mapping[str, Callable[[Character, str], bool]]] = {}
    # By action: the choice for a line that names none.
    usual_targets: ClassVar[Mapping[str, str]] = {}
    # The actions of which no `using` is better than another, so that lots decide.
    using_by_lot: ClassVar[tuple[str, ...]] = ()
